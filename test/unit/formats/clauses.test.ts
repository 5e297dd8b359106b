import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseLiteral } from '../../../src/core/language/parse.ts';
import { renumberExpression } from '../../../src/core/parsers/clauses/expression.ts';
import { formalizeClauses } from '../../../src/core/parsers/clauses/formalize.ts';
import { writeClauses } from '../../../src/core/parsers/clauses/write.ts';
import { emptyFormalization, literalTexts } from '../../../src/core/problem/formalization.ts';
import { withOrigin } from '../../../src/engine/datasets/formats/figure-fields.ts';

const FIGURE = ['line k lieson A E B', 'line C E D'];
const written = (...texts: string[]) =>
  writeClauses({ ...emptyFormalization(), literals: withOrigin('diagram', texts) });

describe('clauses and literals', () => {
  test.each([
    ['AB = CD = 3x+1', ['Equals(LengthOf(Line(A, B)), LengthOf(Line(C, D)))', 'Equals(LengthOf(Line(C, D)), 3x+1)']],
    ['m \\angle AEC = m \\angle 12', ['Equals(MeasureOf(Angle(A, E, C)), MeasureOf(Angle(12)))']],
    ["m \\widehat AB' = 40", ["Equals(MeasureOf(Arc(A, B')), 40)"]],
    ['m major \\widehat AB = 200', ['Equals(MeasureOf(Major(Arc(A, B))), 200)']],
    ['l \\widehat AB = 3\\pi', ['Equals(LengthOf(Arc(A, B)), 3\\pi)']],
    ['AC = \\frac{a}{2}', ['Equals(LengthOf(Line(A, C)), \\frac{a}{2})']],
    ['line k \\perp CD on E', ['Perpendicular(Line(A, B), Line(C, D))']],
    ['AH \\parallel CD \\parallel FG', ['Parallel(Line(A, H), Line(C, D))', 'Parallel(Line(C, D), Line(F, G))']],
  ])('%s reads and writes back', (clause, literals) => {
    const { formalization } = formalizeClauses({ structure: FIGURE, semantics: [clause] });
    expect(literalTexts(formalization).filter((text) => !text.startsWith('PointLiesOn'))).toEqual(literals);
    expect(writeClauses(formalization)).toEqual({ structure: FIGURE, semantics: [clause], left: [] });
  });

  test('concentric circles stay apart', () => {
    const structure = ['\\odot O lieson A B', '\\odot O lieson C'];
    expect(writeClauses(formalizeClauses({ structure, semantics: [] }).formalization).structure).toEqual(structure);
  });

  test('points are put in order along their line', () => {
    const { structure } = written('PointLiesOnLine(A, Line(D, B))', 'PointLiesOnLine(B, Line(A, C))');
    expect(['line D A B C', 'line C B A D']).toContain(structure.join());
  });

  test('literals that no clause can say are left over', () => {
    const texts = ['Equals(AreaOf(Circle(O)), 9)', 'Perpendicular(Line(A, B), Line(C, D))', 'Equals(x, 3)', 'Oops('];
    expect(written(...texts)).toEqual({ structure: [], semantics: [], left: withOrigin('diagram', texts) });
  });

  test('any soup of words is read into literals that parse, or is flagged', async () => {
    const word = fc.constantFrom(
      ...'line lieson k A B C AB ABC \\odot \\angle \\widehat \\perp \\parallel on m l major = 3 x+1 ( , 1,2'.split(
        ' ',
      ),
    );
    const clause = fc.oneof(
      fc.array(word, { maxLength: 7 }).map((words) => words.join(' ')),
      fc.string(),
    );
    const property = fc.property(fc.array(clause), fc.array(clause), (structure, semantics) => {
      const { formalization, unread } = formalizeClauses({ structure, semantics });
      expect(literalTexts(formalization).filter((text) => !parseLiteral(text).term)).toEqual([]);
      const again = writeClauses(formalization, { structure, semantics });
      expect([...again.structure, ...again.semantics]).toEqual(expect.arrayContaining(unread));
    });
    await fc.assert(property, { numRuns: 500, seed: 1 });
  });
});

describe('renumbering an expression', () => {
  const text = 'If m \\angle 1 = 3y-6, m \\angle 2 = z and the area is 32 cm^{2}, find x.';
  const before = ['AB = 5', 'BC = x', 'AC = 5'];
  const clauses = (semantics: string[], figure = 'line A B C D') => ({ structure: [figure], semantics });

  test.each([
    ['an unused number goes', ['BC = x', 'AC = 5'], 'Sum N2 N3 N4', undefined],
    ['the order changes', ['CA = 5', 'AB = 5', 'BC = x'], 'Sum N2 N5 N3', undefined],
    ['a value changes', ['AB = 5', 'BC = x', 'AC = 6'], 'Sum N2 N4 N5', 'N5 was 5 and is now 6'],
    ['a value moves to another length', ['AB = 5', 'BD = x', 'AC = 5'], 'Sum N2 N4 N5', 'N4, x, now belongs'],
    ['a used number goes', ['AB = 5', 'AC = 5'], 'Sum N2 N4 N5', 'N4 stood for x'],
  ])('when %s', (_, after, expression, stale) => {
    expect(renumberExpression('Sum N2 N4 N5', text, clauses(before), clauses(after))).toEqual({
      expression,
      stale: stale && expect.stringContaining(stale),
    });
  });

  test('a renamed point changes nothing, and a lost relation makes it stale', () => {
    const related = clauses(['AB = CD', 'BC = x']);
    const staleAfter = (semantics: string[], figure?: string) =>
      renumberExpression('Get N3', text, related, clauses(semantics, figure)).stale;
    expect(staleAfter(['AP = DC', 'PC = x'], 'line A P C D')).toBeUndefined();
    expect(staleAfter(['BC = x'])).toBe('the clauses no longer say AB = CD');
  });
});
