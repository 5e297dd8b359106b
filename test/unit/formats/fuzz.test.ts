import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractChoice, extractValue } from '../../../src/core/grading/extract.ts';
import { numericValue } from '../../../src/core/grading/written-number.ts';
import { diagnose } from '../../../src/core/language/diagnose.ts';
import { printMath } from '../../../src/core/language/math.ts';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { plainText } from '../../../src/core/language/typeset.ts';
import { formalizeClauses } from '../../../src/core/parsers/clauses/formalize.ts';
import { writeClauses } from '../../../src/core/parsers/clauses/write.ts';
import { preformalize } from '../../../src/core/parsers/text/preformalize.ts';
import { literalTexts } from '../../../src/core/problem/formalization.ts';
import { similarity } from '../../../src/core/similarity/similarity.ts';
import { figureOf } from '../../support/figures.ts';

const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 300), seed: Number(process.env.FUZZ_SEED ?? 1) };

const PIECES = [
  ...'(){}[],.^_$%#&\\/*+-=°√π\n\0\ud800',
  '\\input',
  '\\frac',
  '\\sqrt',
  '1e999',
  '9'.repeat(30),
  '__proto__',
  ' A',
];
const TRIANGLE = figureOf(['PointLiesOnLine(D,Line(A,B))'], { A: [0, 0], B: [80, 0], C: [0, 60], D: [40, 0] }, [
  'AB',
  'AC',
  'BC',
]);

/** A good input with a few stretches cut, replaced or repeated, which reaches deeper than random text does. */
function damaged(...examples: string[]): fc.Arbitrary<string> {
  const edit = fc.record({
    at: fc.nat(200),
    length: fc.nat(8),
    put: fc.oneof(
      fc.constantFrom('', ...PIECES, ...examples),
      fc.string({ unit: 'binary', maxLength: 3 }),
      fc.constantFrom(2, 12, 45, 300),
    ),
  });
  return fc.tuple(fc.constantFrom(...examples), fc.array(edit, { maxLength: 4 })).map(([example, edits]) =>
    edits.reduce((text, { at, length, put }) => {
      const from = at % (text.length + 1);
      const middle = typeof put === 'number' ? text.slice(from, from + length).repeat(put) : put;
      return text.slice(0, from) + middle + text.slice(from + length);
    }, example),
  );
}

const unparsed = (literals: string[]): string[] => literals.filter((text) => !parseLiteral(text).term);

test('literals', async () => {
  const literals = damaged(
    'Equals(MeasureOf(Angle(A,B,C)),3x^{2}-6\\frac{1}{2})',
    'Similar(Triangle(A,B,C),Triangle(D,E,F))',
    'Find(RatioOf(AreaOf(Circle(O,radius_0_0)),(y+1)^3))',
    'UseTheorem(Law_of_Sines)',
    'Parallel(Line(l),Line(A,B)) // given',
  );
  const property = fc.property(literals, (text) => {
    diagnose(text, new Set('ABC'));
    const figure = figureOf([text], {}, []);
    expect(similarity(figure, figure, 'canonical').jaccard).toBe(1);
    const { term } = parseLiteral(text);
    // What the user typed must not become a command, a comment or the formula's end.
    if (term) expect(printMath(term).latex).not.toMatch(/\\input|(?<!\\)[%$#&]/);
  });
  await fc.assert(property, RUNS);
});

test('expressions', async () => {
  const expressions = damaged(
    '\\frac { 5 \\sqrt { 3 } } { 2 }',
    '2^{10}(3+4)\\pi',
    '12.5 cm^2',
    '\\sin 30^\\circ',
    '3:4',
  );
  await fc.assert(
    fc.property(expressions, (text) => Number.isFinite(numericValue(text) ?? 0)),
    RUNS,
  );
});

test('clauses', async () => {
  const structure = damaged('line A B C', 'line k lieson A B', '\\odot O lieson A B C');
  const semantics = damaged('AB = CD = 3x+1', 'm \\angle ABC = m major \\widehat AB = 30', 'AB \\perp line k on E');
  const property = fc.property(structure, semantics, (first, second) => {
    const clauses = { structure: [first], semantics: [second] };
    const { formalization } = formalizeClauses(clauses);
    expect(unparsed(literalTexts(formalization))).toEqual([]);
    writeClauses(formalization, clauses);
  });
  await fc.assert(property, RUNS);
});

test('questions', async () => {
  const questions = damaged(
    'In $\\triangle ABC$, D is the midpoint of AB, AC = 2x + 1 and m \\angle C = 30°. Find the area of the triangle.',
    'AB is tangent to \\odot O at B, and CD \\parallel EF. If the radius is \\frac{3}{4} cm, what is the ratio of AB to CD?',
    'The perimeter of the rhombus is twice the sum of AB, BC and CD. Find x.',
  );
  const property = fc.property(questions, (text) => {
    plainText(text);
    expect(unparsed(literalTexts(preformalize(text, TRIANGLE)))).toEqual([]);
  });
  await fc.assert(property, RUNS);
});

test('answers', async () => {
  const replies = damaged(
    'So x = 12, and the answer is \\boxed{\\frac{5\\sqrt{2}}{2}}.',
    '<answer>(C) 16</answer>',
    'Final Answer: **1,250.5** cm^2',
  );
  const property = fc.property(replies, (reply) => {
    extractChoice(reply, ['7', '11', '16', '5\\sqrt{2}']);
    return Number.isFinite(extractValue(reply)?.value ?? 0);
  });
  await fc.assert(property, RUNS);
});
