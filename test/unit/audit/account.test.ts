import { describe, expect, test } from 'vitest';
import { type AccountInput, accountOf } from '../../../src/core/audit/account/account.ts';
import { identityOf } from '../../../src/core/audit/account/entries.ts';
import { standingFrom, withProof } from '../../../src/core/audit/account/standing.ts';
import { suggestRepairs } from '../../../src/core/cleaning/repairs.ts';
import { applyEdits, describeEdits } from '../../../src/core/editing/edits.ts';
import { boxAround } from '../../../src/core/geometry/boxes.ts';
import { parseText } from '../../../src/core/parsers/text/parse-text.ts';
import { solverInput } from '../../../src/core/solver/input.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { blankVerdict } from '../../../src/core/solver/verdict.ts';
import type { Reading } from '../../../src/core/vision/reading.ts';
import { markAt, pageWith } from '../../support/page.ts';
import { AB, AC, type Changes, FOOT, GOAL, POINTS, RIGHT_ANGLE, readingWith, triangle } from './cases.ts';

const NAMES = { A: 'A', B: 'B', C: 'C', D: 'D' };
const SEEN = readingWith([RIGHT_ANGLE, AC, FOOT], ['5'], 0.99, NAMES);
const length = (ends: string, value: number) => `Equals(LengthOf(Line(${[...ends].join(', ')})), ${value})`;
const onPage = (changes: Changes = {}) => triangle({ reading: SEEN, ...changes });
const plus = (...literals: string[]): Changes => ({ diagram: [RIGHT_ANGLE, AC, FOOT, ...literals] });
const gapsOf = (problem: AccountInput) => withProof(accountOf(problem), solve(solverInput(problem.formalization))).gaps;
const kindsOf = (problem: AccountInput) => gapsOf(problem).map(({ kind }) => kind);
const at = (name: string) => ({ x: POINTS[name][0], y: POINTS[name][1] });

/** The same page with more on it. */
function printing({ strokes = [], marks = [], texts = [] }): Reading {
  const all = [...SEEN.texts, ...texts];
  const drawn = ['AB', 'BC', 'AC', 'CD'].map(([from, to]) => ({ from: at(from), to: at(to) }));
  const boxes = all.map(({ box }) => box);
  return { ...SEEN, texts: all, page: pageWith([...drawn, ...strokes], boxes, [...SEEN.page.marks, ...marks]) };
}

test('each literal of a sound problem has its place on the page', () => {
  const problem = onPage();
  const { supports, items, gaps } = accountOf(problem);
  expect(gaps).toEqual([]);
  expect(supports.map(({ kind }) => kind)).toEqual(['printed', 'printed', 'drawn', 'stated', 'stated']);
  expect(supports[0].boxes).toEqual([SEEN.page.marks[0].box]);
  expect(supports[1].boxes).toEqual([SEEN.texts.at(-1).box]);
  expect(supports.slice(3).map(({ span }) => problem.text.slice(span.from, span.to))).toEqual(['AB = 12', 'find BC']);
  expect(items.filter(({ kind }) => kind === 'text')).toMatchObject([{ content: '5', status: 'used', literals: [1] }]);
  expect(items.filter(({ status }) => status === 'unaccounted')).toEqual([]);
});

test.each<[string, Changes, string]>([
  ['text', { diagram: [RIGHT_ANGLE, length('AC', 6), FOOT] }, `Replace ${length('AC', 6)} with ${AC}`],
  ['text', { diagram: [RIGHT_ANGLE, length('BD', 5), FOOT] }, `Replace ${length('BD', 5)} with ${AC}`],
  ['text', { diagram: [RIGHT_ANGLE, FOOT] }, `Add ${AC}`],
  ['mark', { diagram: [AC, FOOT] }, 'Add Perpendicular(Line(A, C), Line(A, D))'],
  ['clause', { question: [GOAL] }, `Add ${AB}`],
  ['clause', { question: [length('AB', 11), GOAL] }, `Replace ${length('AB', 11)} with ${AB}`],
  ['incidence', { diagram: [RIGHT_ANGLE, AC] }, `Add ${FOOT}`],
  ['unsupported', plus(length('BC', 13)), `Remove ${length('BC', 13)}`],
  ['unsupported', plus('PointLiesOnLine(D, Line(B, C))'), 'Remove PointLiesOnLine(D, Line(B, C))'],
  ['keypoint', { points: { ...POINTS, D: [112, 120] } }, 'Place D at (101, 119)'],
  ['keypoint', { points: { ...POINTS, E: [200, 20] } }, 'Delete the keypoint E'],
  ['keypoint', { points: { A: POINTS.A, B: POINTS.B, C: POINTS.C } }, 'Place D at (101, 119)'],
])('a gap of the kind %s is closed by its edit (%#)', (kind, changes, edit) => {
  const problem = onPage(changes);
  const gap = accountOf(problem).gaps.find((each) => each.kind === kind);
  expect(describeEdits(gap.edits)).toBe(edit);
  expect(gapsOf({ ...problem, formalization: applyEdits(problem.formalization, gap.edits) })).toEqual([]);
});

test('a keypoint needs the name that is printed for it', () => {
  const problem = onPage({ reading: readingWith([RIGHT_ANGLE, AC, FOOT], ['5'], 0.99, { ...NAMES, D: 'K' }) });
  const [gap, ...others] = gapsOf(problem);
  expect([gap.kind, describeEdits(gap.edits), others]).toEqual(['name', 'Rename D to K', []]);
});

test('a line that the labels lack is offered, and one that is not drawn is taken away', () => {
  const lines = ['AB', 'BC', 'AC', 'CD'].map(([a, b]) => ({ ends: [a, b] as [string, string], confidence: 1 }));
  const problem = onPage({ reading: { ...SEEN, lines } });
  const { formalization } = problem;
  const lacking = gapsOf({ ...problem, formalization: { ...formalization, lines: formalization.lines.slice(0, 3) } });
  expect(lacking.map(({ kind, edits }) => `${kind}: ${describeEdits(edits)}`)).toContain('stroke: Draw line CD');

  const page = pageWith(
    lines.slice(0, 3).map(({ ends: [a, b] }) => ({ from: at(a), to: at(b) })),
    [],
  );
  const undrawn = gapsOf(onPage({ reading: { ...SEEN, page: { ...SEEN.page, ink: page.ink } } }));
  expect(undrawn.map(({ kind, edits }) => `${kind}: ${describeEdits(edits)}`)).toContain('undrawn: Delete line CD');
});

describe('what the parser has never met', () => {
  test('is unexplained ink, with its place', () => {
    const [gap, ...others] = gapsOf(
      onPage({ reading: printing({ strokes: [{ center: { x: 260, y: 40 }, radius: 20 }] }) }),
    );
    expect([gap.kind, gap.edits, others]).toEqual(['stroke', [], []]);
    expect(gap.boxes[0].left).toBeCloseTo(240, -1);
  });

  test('or a clause that it cannot read, but not a remark on rounding', () => {
    const problem = onPage({ text: 'If AB = 12, find BC. It was watered by 4.' });
    const [{ kind, span }] = gapsOf(problem);
    expect([kind, problem.text.slice(span.from, span.to)]).toEqual(['unread-clause', 'It was watered by 4']);
    expect(kindsOf(onPage({ text: 'If AB = 12, find BC. Round the side measure to the nearest tenth.' }))).toEqual([]);
  });
});

test('a lone tick is a gap, and a lone angle arc is idle', () => {
  expect(kindsOf(onPage({ reading: printing({ marks: [markAt('bar', { x: 60, y: 120 })] }) }))).toEqual(['mark']);
  expect(kindsOf(onPage({ reading: printing({ marks: [markAt('angle', { x: 215, y: 111 })] }) }))).toEqual([]);
});

test('two ticks support an equality, and need one', () => {
  const reading = printing({ marks: [markAt('bar', { x: 60, y: 70 }), markAt('bar', { x: 180, y: 120 })] });
  expect(kindsOf(onPage({ reading }))).toEqual(['mark']);
  const equal = 'Equals(LengthOf(Line(D, B)), LengthOf(Line(C, D)))';
  const { supports, gaps } = accountOf(onPage({ reading, ...plus(equal) }));
  expect([supports[3].boxes.length, gaps]).toEqual([2, []]);
});

test('a line that goes by a letter must be tied to the picture', () => {
  const parallel = 'Parallel(Line(A, B), Line(m))';
  const messages = (...more: string[]) => gapsOf(onPage(plus(parallel, ...more))).map(({ message }) => message);
  expect(messages()).toContain('Nothing says which line of the diagram is m.');
  expect(messages('PointLiesOnLine(C, Line(m))')).not.toContain('Nothing says which line of the diagram is m.');
});

test('one printed number supports one literal', () => {
  expect(kindsOf(onPage(plus(length('AD', 5))))).toEqual(['unsupported']);
});

test('the parser does not vouch for its own unsure draft, unless the proof uses it', () => {
  const text = { text: '4', kind: 'length', confidence: 0.6, box: boxAround({ x: 60, y: 134 }, 6, 8) };
  const problem = onPage({ reading: printing({ texts: [text] }), ...plus(length('AD', 4)) });
  expect(kindsOf(problem)).toEqual([]);
  expect(gapsOf({ ...problem, drafted: [length('AD', 4)] })).toMatchObject([{ kind: 'doubtful', literal: 3 }]);
  const unsure = readingWith([RIGHT_ANGLE, AC, FOOT], ['5'], 0.75, NAMES);
  expect(kindsOf({ ...onPage({ reading: unsure }), drafted: [RIGHT_ANGLE, AC] })).toEqual([]);
});

test('a proof that uses one thing that a text says bears out the rest of it', () => {
  const support = (x: number) => ({ kind: 'printed', isDoubtful: true, boxes: [boxAround({ x, y: 0 }, 6)] });
  const account = { supports: [support(10), support(10), support(90)], items: [], gaps: [] };
  expect(withProof(account, { ...blankVerdict(), usedLiterals: [0] }).gaps).toMatchObject([{ literal: 2 }]);
});

test('a literal may be more exact than the question, but may not claim more', () => {
  const asked = (text: string, goal: string) =>
    accountOf({ ...triangle({ text, diagram: [], question: [goal] }), isTextOnly: true }).gaps.map(({ kind }) => kind);
  expect(asked('Find m∠B.', 'Find(MeasureOf(Angle(A, B, C)))')).toEqual([]);
  expect(asked('Find m∠B.', 'Find(MeasureOf(Angle(B, A, C)))')).toEqual(['clause']);
  expect(asked('Find the area of quadrilateral ABCD.', 'Find(AreaOf(Polygon(A, B, C, D)))')).toEqual([]);
  expect(asked('Find the area of quadrilateral ABCD.', 'Find(AreaOf(Square(A, B, C, D)))')).not.toEqual([]);
});

test('a shaded region must be in the goal', () => {
  const reading = { ...SEEN, tints: [{ x: 40, y: 100, colour: 'grey' as const }] };
  const asking = (corners: string) =>
    kindsOf(
      onPage({
        reading,
        text: 'If AB = 12, find the area of the shaded region.',
        question: [AB, `Find(AreaOf(Triangle(${corners})))`],
      }),
    );
  expect(asking('A, C, D')).toEqual([]);
  expect(asking('B, C, D')).toContain('tint');
  expect(kindsOf(onPage({ reading }))).toEqual([]);
});

test('a picture that is missing or unread is one gap, and no evidence against a literal', () => {
  expect(kindsOf(triangle())).toEqual(['unchecked']);
  const problem = { ...triangle(), isTextOnly: true };
  const { supports, gaps } = accountOf(problem);
  expect(supports.map(({ kind }) => kind)).toEqual(['unchecked', 'unchecked', 'unchecked', 'stated', 'stated']);
  expect(gaps).toMatchObject([{ kind: 'unchecked', edits: [], points: [] }]);
  expect(suggestRepairs(problem)).toEqual([]);
});

test('a proof that leans on the drawing leaves a gap', () => {
  const reading = readingWith([AC, FOOT], ['5'], 0.99, NAMES);
  const text = 'Triangle ABC is a right triangle. If AB = 12, find BC.';
  const problem = onPage({ reading, text, diagram: [AC, FOOT], question: ['Right(Triangle(A, B, C))', AB, GOAL] });
  expect(kindsOf(problem)).toEqual(['assumption']);
});

test('a gap stays the same while other things are edited', () => {
  const identities = (diagram: string[]) => accountOf(onPage({ diagram })).gaps.map(identityOf);
  expect(identities([FOOT])).toEqual(expect.arrayContaining(identities([RIGHT_ANGLE, FOOT])));
});

test('an approval closes gaps, but proves nothing', () => {
  expect([standingFrom(true, 0, true), standingFrom(true, 2, true), standingFrom(true, 2, false)]).toEqual([
    'verified',
    'approved',
    'proved',
  ]);
  expect(standingFrom(false, 0, true)).toBe('open');
});

test('a stray keypoint that names a ray gives way to another point of the ray', () => {
  const byStray = 'Perpendicular(Line(A, E), Line(A, C))';
  const diagram = [byStray, AC, FOOT, 'PointLiesOnLine(E, Line(A, D))'];
  const problem = onPage({ diagram, points: { ...POINTS, E: [60, 120] } });
  const [gap, ...others] = gapsOf(problem);
  expect([gap.message, others]).toEqual(['The diagram has no point at E.', []]);
  const formalization = applyEdits(problem.formalization, gap.edits);
  expect([formalization.literals[0].text, gapsOf({ ...problem, formalization })]).toEqual([
    byStray.replace('E', 'D'),
    [],
  ]);
});

test('a point of the question must be placed if a keypoint without a name could be it', () => {
  const changes = { text: 'If AB = 12 and AK = 4, find BC.', question: [AB, length('AK', 4), GOAL] };
  const unnamed = readingWith([RIGHT_ANGLE, AC, FOOT], ['5'], 0.99, { A: 'A', B: 'B', C: 'C' });
  expect(kindsOf(onPage({ ...changes, reading: unnamed }))).toEqual(['keypoint']);
  expect(kindsOf(onPage(changes))).toEqual([]);
});

test('the formulas of a cone are not on the page', () => {
  const text = 'The generatrix of a cone is 5, and the radius of its base is 3. Then its lateral area is ( )';
  const question = parseText(text);
  expect(question.length).toBeGreaterThan(0);
  const { gaps } = accountOf({ ...triangle({ text, diagram: [], question }), isTextOnly: true });
  expect(gaps).toMatchObject([{ kind: 'unchecked', message: expect.stringContaining('solid'), edits: [] }]);
});
