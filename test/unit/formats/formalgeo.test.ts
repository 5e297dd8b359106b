import { expect, test } from 'vitest';
import { answerKey, judgeValue } from '../../../src/core/grading/value.ts';
import { formalizeConditions } from '../../../src/core/parsers/conditions/formalize.ts';
import { sympyValue } from '../../../src/core/parsers/conditions/sympy.ts';
import { solverInput } from '../../../src/core/solver/input.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { geometry3k, triangle } from './fixtures.ts';
import { Studio } from './studio.ts';

const studio = new Studio();

const RECORD = {
  problem_id: 7,
  source: 'Geometry3k-2',
  problem_level: 3,
  problem_text_en: '∠BOA=100°. Find the measure of ∠BCA.',
  problem_img: '7.png',
  construction_cdl: ['Shape(OA,AC,CB,BO)', 'Shape(OAC,CA)', 'Shape(OCB,BC)', 'Cocircular(O,ACB)'],
  text_cdl: ['Equal(MeasureOfAngle(BOA),100)', 'IsCentreOfCircle(O,O)'],
  image_cdl: ['IsCentreOfCircle(O,O)'],
  goal_cdl: 'Value(MeasureOfAngle(ACB))',
  problem_answer: '130',
  theorem_seqs: [],
};

const proved = (formalization) => solve(solverInput(formalization)).value;

test('a problem imports with its level, and its orientation survives the exchange format', async () => {
  const other = { ...RECORD, problem_id: 8, text_cdl: ['Unheard(AB)'], problem_answer: '2*sqrt(3)' };
  const { reports } = await studio.import(
    studio.write('in', { 'problems/7.json': RECORD, 'problems/8.json': other, 'diagrams/7.png': await triangle() }),
  );
  expect(reports).toMatchObject([{ id: '8', message: expect.stringContaining('Unheard is not a predicate') }]);
  expect(studio.problem('8').valueText).toBe('2\\sqrt{3}');
  await studio.export('jsonl');
  await studio.import(studio.path('out'), { name: 'again' });
  expect(studio.problem('7', 'again')).toMatchObject({ value: 130, level: 3, text: RECORD.problem_text_en });
  expect(proved(studio.forms('7', 'source', 'again'))).toBe(130);
});

test.each([
  ['ACB', 130],
  ['ABC', 50],
])('with %s round the circle, the inscribed angle is %i', (order, angle) => {
  const construction = ['Shape(OA,AB,BO)', `Cocircular(O,${order})`];
  const goal = `Value(MeasureOfAngle(${order === 'ACB' ? 'ACB' : 'BCA'}))`;
  expect(proved(formalizeConditions({ construction, text: RECORD.text_cdl, image: [], goal }).formalization)).toBe(
    angle,
  );
});

test("it joins Geometry3K under that data set's ids, and the others stay out", async () => {
  await studio.import(studio.write('g3k', await geometry3k()));
  const path = studio.write('in', {
    'problems/7.json': RECORD,
    'problems/10.json': { ...RECORD, problem_id: 10, source: 'GeoQA-2' },
  });
  expect(await studio.import(path, { into: 'set', as: 'formalgeo' })).toMatchObject({ added: 1 });
  expect(proved(studio.forms('2', 'formalgeo'))).toBe(130);
});

test.each([
  ['Value(AreaOfSector(OBA))', 'Find(AreaOf(Major(Sector(O, B, A))))'],
  ['Value(MeasureOfArc(OAB))', 'Find(MeasureOf(Arc(A, C, B)))'],
  ['MirrorSimilarBetweenTriangle(ABC,DEF)', 'Similar(Triangle(A, B, C), Triangle(D, F, E))'],
  ['RightTriangle(ABC)', 'Perpendicular(Line(A, B), Line(C, B))'],
  ['Equal(LengthOfLine(AB),x**2+1)', 'Prove(Equals(LengthOf(Line(A, B)), x^2+1))'],
])('%s', (goal, literal) => {
  const { formalization } = formalizeConditions({
    construction: RECORD.construction_cdl,
    text: RECORD.text_cdl,
    image: [],
    goal,
  });
  expect(formalization.literals.at(-1).text).toBe(literal);
});

test("SymPy's functions take radians, and an exact key is not a rounded one", () => {
  expect(sympyValue('10*sin(pi/6)+180*acos(1/2)/pi')).toBeCloseTo(65);
  expect(sympyValue('I*log(2)')).toBeNull();
  expect([
    judgeValue(0.54, answerKey({ value: '\\frac{1}{2}' })),
    judgeValue(0.54, answerKey({ value: '0.5' })),
  ]).toEqual([false, true]);
});
