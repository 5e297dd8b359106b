import * as fc from 'fast-check';
import katex from 'katex';
import { describe, expect, test } from 'vitest';
import { numericValue } from '../../../src/core/grading/written-number.ts';
import { diagnose, slotAt } from '../../../src/core/language/diagnose.ts';
import { printMath } from '../../../src/core/language/math.ts';
import { splitPointNames } from '../../../src/core/language/names.ts';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { partsOfLiteral } from '../../../src/core/language/parts.ts';
import { PREDICATE_NAMES, PREDICATES } from '../../../src/core/language/predicates.ts';
import { printLiteral } from '../../../src/core/language/print.ts';
import { walk } from '../../../src/core/language/term.ts';

const termOf = (text) => parseLiteral(text).term;

describe('dialects', () => {
  test.each([
    ['Equals(Angle(A,B,C),54)', 'Equals(MeasureOf(Angle(A, B, C)), 54)'],
    ['Equals(Line(A,B),line(C,D))', 'Equals(LengthOf(Line(A, B)), LengthOf(Line(C, D)))'],
    ['Determine(MeasureOf(angle 4))', 'Find(MeasureOf(Angle(4)))'],
    ['Find(MeasureOf(Angle(1,4)))', 'Find(MeasureOf(Angle(14)))'],
    ['Find(RatioOf(SinOf(Angle(B))))', 'Find(SinOf(MeasureOf(Angle(B))))'],
    ['Find(LengthOf(x))', 'Find(x)'],
    ['Equals(RS, Mul(2,SY))', 'Equals(LengthOf(Line(R, S)), Mul(2, LengthOf(Line(S, Y))))'],
    ['Equals(m major \\widehat DA, e)', 'Equals(MeasureOf(Major(Arc(D, A))), e)'],
    ['Equals(x, 6\\frac{1}{2})', 'Equals(x, 6+1/2)'],
    ['Equals(x, 2*SqrtOf(3))', 'Equals(x, 2\\sqrt{3})'],
    ['Equals(x, 2(y+1)-7)', 'Equals(x, 2(y+1)-7)'],
    ['Equals(x, 40°) // from the text', 'Equals(x, 40)'],
    ['Equals(x, 16π cm^2)', 'Equals(x, 16\\pi)'],
    ['Equals(x, 5m)', 'Equals(x, 5m)'],
    ['Equals(x, 5 m)', 'Equals(x, 5)'],
    ['Equals(Equals(x, 6) // AB , 6)', 'Equals(x, 6)'],
    ["PointLiesOnCircle(B', null)", "PointLiesOnCircle(B', Circle(null))"],
    ['Equals(Line(A,B),HypotenuseOf(Triangle(A,B,C)))', 'IsHypotenuseOf(Line(A, B), Triangle(A, B, C))'],
    ['Parallel(Line(l),Line(BE))', 'Parallel(Line(l), Line(B, E))'],
    ['Find(AreaOf(Shaded(Shape($1))))', 'Find(AreaOf(Shaded(Shape($1))))'],
  ])('%s reads as %s', (written, plain) => expect(printLiteral(termOf(written))).toBe(plain));

  test('spans point into the text as typed', () => {
    const text = 'Equals( LengthOf(Line(A ,point_26)), 3x )';
    const leaves = [...walk(termOf(text))].filter(({ kind }) => kind !== 'call');
    expect(leaves.map(({ span }) => text.slice(span.from, span.to))).toEqual(['A', 'point_26', '3', 'x']);
  });

  test.each(['', '  ', '// a remark'])('%j is no literal and no error', (text) => {
    expect(parseLiteral(text)).toEqual({ term: null, diagnostics: [] });
  });
});

describe('malformed literals', () => {
  test.each([
    ['Cirle(A)', 'Cirle', 'Circle(A)'],
    ['Find(LengthOf(Line(A,B', '(', 'Find(LengthOf(Line(A,B)))'],
    ['Find(x))', ')', 'Find(x)'],
    ['Parallel(Line(A,B) Line(C,D))', 'Line', 'Parallel(Line(A,B), Line(C,D))'],
    ['Pentagon(A,B,C,D,E,F)', 'Pentagon(A,B,C,D,E,F)', 'Hexagon(A,B,C,D,E,F)'],
    ['AreaOf(Circle(O))', 'AreaOf(Circle(O))', 'Find(AreaOf(Circle(O)))'],
    ['Equals(x,)', ')', undefined],
    ['Circle(O). Find(x)', '. Find(x)', undefined],
    ['Parallel(Circle(O),Line(A,B))', 'Circle(O)', undefined],
    ['constructor(A)', 'constructor', undefined],
  ])('%s is faulted at %s', (text, place, fix) => {
    const { term, diagnostics } = parseLiteral(text);
    expect(term).toBeNull();
    expect(text.slice(diagnostics[0].span.from, diagnostics[0].span.to)).toBe(place);
    expect(diagnostics[0].fix).toBe(fix);
  });

  test('an unknown point is a warning, with a fix if only its case is wrong', () => {
    expect(diagnose('Line(A,b)', new Set(['A', 'B']))).toMatchObject([{ severity: 'warning', fix: 'Line(A,B)' }]);
    expect(diagnose('Line(A,Z)', new Set())).toEqual([]);
  });

  test('length and depth are capped', () => {
    expect(parseLiteral(`Find(${'1+'.repeat(5000)}1)`).diagnostics[0].message).toMatch(/2000 characters/);
    expect(parseLiteral(`Find(${'('.repeat(900)}x`).diagnostics[0].message).toMatch(/nests/);
  });

  test('any text parses or is refused, and what parses prints as valid LaTeX and parses again', async () => {
    const piece = fc.constantFrom(
      ...'()(),,+-*/^{}$= ',
      'Equals(',
      'Find(',
      'Line(',
      'A',
      'BC',
      'x',
      '2',
      '0.5',
      '\\frac',
      '\\sqrt',
      '\\pi',
      'toString',
      'angle ',
      '//',
      'é',
    );
    const text = fc.array(piece, { maxLength: 7 }).map((pieces) => `Find(${pieces.join('')})`);
    let parsed = 0;
    await fc.assert(
      fc.property(fc.oneof(text, text, fc.string({ unit: 'binary' })), (literal) => {
        const { term, diagnostics } = parseLiteral(literal);
        for (const { fix } of diagnostics) if (fix !== undefined) expect(termOf(fix)).not.toBeNull();
        if (!term) return;
        parsed++;
        katex.renderToString(printMath(term).latex, { strict: 'ignore' });
        expect(termOf(printLiteral(term))).not.toBeNull();
      }),
      { seed: 1, numRuns: 20_000 },
    );
    expect(parsed).toBeGreaterThan(300);
  });
});

describe('mathematics', () => {
  test.each([
    ['Perpendicular(Line(A,B),Line(C,D))', 'AB ⊥ CD'],
    ['Equals(MeasureOf(Angle(A,B,C)),2(x-1))', 'm∠ABC = 2(x − 1)'],
    ['Similar(Triangle(A,B,C),Triangle(D,E,F))', '△ABC ∼ △DEF'],
    ['Equals(x^{2},Div(Add(y,1),3\\sqrt{2}))', 'x² = (y + 1)/(3√2)'],
    ['Find(AreaOf(Circle(O,radius_0_0)))', 'find area of ⊙O'],
  ])('%s reads %s', (text, reading) => expect(printMath(termOf(text)).text).toBe(reading));

  const EXAMPLES = {
    point: 'P',
    line: 'Line(A,B)',
    angle: 'Angle(A,B,C)',
    arc: 'Arc(A,B)',
    circle: 'Circle(O)',
    polygon: 'Triangle(A,B,C)',
    number: 'x',
    label: 'k',
    statement: 'Parallel(Line(A,B),Line(C,D))',
  };
  test.each(PREDICATE_NAMES)('%s parses and typesets in its usual form', (name) => {
    const { forms, yields } = PREDICATES[name];
    const call = `${name}(${forms[0].map((slot) => EXAMPLES[slot[0]]).join(',')})`;
    const term = termOf(yields[0] === 'number' ? `Find(${call})` : call);
    expect([...walk(term)].map((each) => each.name)).toContain(name);
    expect(katex.renderToString(printMath(term).latex, { strict: 'ignore' })).toContain('katex');
  });

  test.each([
    ['3 \\sqrt { 2 }', 3 * Math.SQRT2],
    ['$40^\\circ$', 40],
    ['\\frac { 1 } { 2 } \\pi', Math.PI / 2],
    ['1,200 cm', 1200],
    ['1:2', 0.5],
    ['- 3', -3],
    ['cannot be determined', null],
    ['1/0', null],
  ])('the choice %s is %s', (choice, value) => expect(numericValue(choice)).toBe(value));
});

test('joined names are split, known names first', () => {
  expect(splitPointNames("W'C")).toEqual(["W'", 'C']);
  expect(splitPointNames('Epoint_26')).toEqual(['E', 'point_26']);
  expect(splitPointNames('CDd', ['Dd', 'C'], 2)).toEqual(['C', 'Dd']);
  expect(splitPointNames('A?')).toBeNull();
});

test('a numbered angle lights up where another literal places it', () => {
  const others = ['Equals(MeasureOf(Angle(A,B,C)),MeasureOf(angle 1))', 'Equals(MeasureOf(Angle(D,E,F)),1)'];
  expect(partsOfLiteral('Find(MeasureOf(Angle(1)))', others).angles).toEqual([['A', 'B', 'C']]);
});

test('completion knows what may stand at the cursor', () => {
  expect(slotAt('')).toBeUndefined();
  expect(slotAt('PointLiesOnLine(A, ')).toEqual(['line']);
  expect(slotAt('Equals(LengthOf(Line(A, ')).toEqual(['point']);
  expect(slotAt('Equals(LengthOf(Line(A, B)), ')).toEqual(['number']);
});
