import { describe, expect, test, vi } from 'vitest';
import { auditProblem } from '../../src/core/audit/audit.ts';
import { suggestRepairs } from '../../src/core/cleaning/repairs.ts';
import { dropInHalves } from '../../src/core/common/lists.ts';
import { type MatchOptions, matchPoints, translatePoints } from '../../src/core/compare/align.ts';
import { factsOf, figureDifferences, literalDifferences } from '../../src/core/compare/differences.ts';
import { applyEdits, describeEdit } from '../../src/core/editing/edits.ts';
import { literalTexts } from '../../src/core/problem/formalization.ts';
import { similarity } from '../../src/core/similarity/similarity.ts';
import { takeOver } from '../../src/core/similarity/take-over.ts';
import { solve } from '../../src/core/solver/solve.ts';
import { compareWithReading } from '../../src/core/vision/proposals.ts';
import { figureOf } from '../support/figures.ts';
import { AC, FOOT, GOAL, RIGHT_ANGLE, readingWith, triangle } from './audit/cases.ts';

vi.mock('../../src/core/solver/solve.ts', { spy: true });

const angle = (names: string) => `MeasureOf(Angle(${[...names].join(', ')}))`;
const length = (names: string) => `LengthOf(Line(${[...names].join(', ')}))`;
const onCircle = (point: string, radius = 'radius_0_0') => `PointLiesOnCircle(${point}, Circle(O, ${radius}))`;
const SQUARE_CORNER = 'Perpendicular(Line(A, B), Line(B, C))';

function editsBetween(ours: string[], theirs: string[]): string[] {
  const facts = factsOf(figureOf(ours).literals, figureOf(theirs).literals);
  return literalDifferences(...facts).map(({ edit }) => describeEdit(edit));
}

describe('facts', () => {
  test.each([
    [`Equals(${angle('ABC')}, 90)`, SQUARE_CORNER],
    [`Equals(90.0, ${angle('CBA')})`, SQUARE_CORNER],
    ['RightAngle(Angle(A, B, C))', SQUARE_CORNER],
    ['Equals(MeasureOf(Arc(A, B)), 40)', `Equals(${angle('AOB')}, 40)`],
    ['Equals(MeasureOf(Minor(Arc(A, B))), 40)', 'Equals(MeasureOf(Arc(B, A)), 40)'],
    ['Equals(AreaOf(Kite(A, B, C, D)), 8)', 'Equals(AreaOf(Quadrilateral(B, C, D, A)), 8)'],
  ])('%s is %s', (ours, theirs) => {
    const circle = [onCircle('A'), onCircle('B')];
    expect(editsBetween([ours, ...circle], [theirs, ...circle])).toEqual([]);
  });

  test.each([
    `Equals(Add(${angle('ABC')}, ${angle('CBD')}), 90)`,
    `Equals(Mul(2, ${angle('ABC')}), 90)`,
    `Equals(Sub(${angle('ABC')}, x), 90)`,
    `Equals(SinOf(${angle('ABC')}), 90)`,
  ])('%s is no right angle', (literal) => {
    expect(editsBetween([literal], [SQUARE_CORNER])).toEqual([`Remove ${literal}`, `Add ${SQUARE_CORNER}`]);
  });

  test('an arc is no angle at a point that only one side takes for its centre, unless circles are pooled', () => {
    const [arc, central] = ['Equals(MeasureOf(Arc(A, B)), 40)', `Equals(${angle('AOB')}, 40)`];
    const ours = figureOf([central, onCircle('A'), onCircle('B')]).literals;
    const theirs = figureOf([arc, 'PointLiesOnCircle(A, Circle(P))', 'PointLiesOnCircle(B, Circle(P))']).literals;
    const saysArc = (isPooled: boolean) => {
      const [ourFacts, theirFacts] = factsOf(ours, theirs, () => isPooled);
      return ourFacts.say(theirFacts.all[0]);
    };
    expect([saysArc(false), saysArc(true)]).toEqual([false, true]);
  });

  test("a right angle that the question states is missing beside the diagram's mark, but a second mark is not", () => {
    const stated = `Equals(${angle('ABC')}, 90)`;
    const marks = figureOf([SQUARE_CORNER, 'RightAngle(Angle(A, B, C))']).literals;
    const missing = literalDifferences(...factsOf([], [...marks, { text: stated, origin: 'text' }]));
    expect(missing.map(({ theirs }) => theirs.text)).toEqual([SQUARE_CORNER, stated]);
  });

  test('what follows from a chain of equal parts, or from a longer run of points, is no difference', () => {
    const equal = (a: string, b: string) => `Equals(${length(a)}, ${length(b)})`;
    const ours = [
      equal('AB', 'BC'),
      equal('BC', 'CD'),
      'PointLiesOnLine(B, Line(A, C))',
      'PointLiesOnLine(C, Line(A, D))',
    ];
    expect(editsBetween(ours, [...ours, equal('AB', 'CD'), 'PointLiesOnLine(B, Line(A, D))'])).toEqual([]);
  });

  test.each([
    [`Equals(${length('AB')}, 5)`, `Equals(${length('BA')}, 6)`],
    [`Equals(${length('AB')}, 5)`, `Equals(${length('CD')}, 5)`],
    [`Equals(${angle('ABC')}, 90)`, `Equals(${angle('ABC')}, 80)`],
    ['Find(x)', `Find(${length('AB')})`],
  ])('%s is a rival of %s', (ours, theirs) => {
    expect(editsBetween([ours], [theirs])).toEqual([`Replace ${ours} with ${theirs}`]);
  });
});

describe('points', () => {
  const corners = { A: [0, 0], B: [200, 0], C: [0, 200] } as const;
  const partnerOf = (name: string, theirs, ours, misplaced: MatchOptions['misplaced']) =>
    matchPoints(theirs, ours, { misplaced }).get(name);

  test('a name without a position is matched with the point that is joined alike', () => {
    const ours = figureOf([`Equals(${length('CE')}, 3)`], corners, ['AE', 'BE', 'CE']);
    const theirs = figureOf([`Equals(${length('CF')}, 3)`], { ...corners, F: [100, 0] }, ['AF', 'BF', 'CF']);
    expect(partnerOf('F', theirs, ours, 'none')).toBe('E');
    expect([similarity(ours, theirs, 'aligned').jaccard, similarity(theirs, ours, 'aligned').jaccard]).toEqual([1, 1]);
  });

  test('a new name is none that only a line or a circle uses', () => {
    const ours = { ...figureOf([], corners), circles: [{ center: "B'" }] };
    expect(translatePoints(figureOf([], { A: [0, 0], B: [200, 200] }), ours).get('B')).toBe("B''");
  });

  test('a misplaced keypoint is matched only as far as the caller allows', () => {
    const ours = figureOf([], { ...corners, D: [200, 200] }, ['BD', 'CD']);
    const partners = (name: string, at: [number, number]) =>
      (['none', 'named', 'any'] as const).map((misplaced) =>
        partnerOf(name, figureOf([], { ...corners, [name]: at }, [`B${name}`, `C${name}`]), ours, misplaced),
      );
    expect(partners('D', [150, 150])).toEqual([undefined, 'D', 'D']);
    expect(partners('E', [150, 150])).toEqual([undefined, undefined, 'D']);
  });
});

test('the edits of all differences make one figure the other', () => {
  const ours = figureOf([], { A: [0, 0], B: [90, 0], X: [5, 50] }, ['AB', 'AX']);
  const theirs = {
    ...figureOf([], { A: [0, 0], B: [100, 0], C: [0, 100] }, ['AC']),
    circles: [{ center: 'A', radius: 100 }],
    arcs: [{ center: 'A', from: 'B', to: 'C' }],
  };
  const edits = figureDifferences(ours, theirs).map(({ edit }) => edit);
  expect(applyEdits(ours, edits)).toEqual(theirs);
  expect(figureDifferences(theirs, theirs)).toEqual([]);
});

describe('the views agree', () => {
  const detected = (changes) => {
    const { formalization, reading, text } = triangle(changes);
    const { proposals } = compareWithReading(formalization, reading, text);
    return proposals.filter(({ kind }) => kind === 'literal').map(({ edit }) => describeEdit(edit));
  };

  test('that a right angle is one, however it is written', () => {
    const diagram = [`Equals(${angle('BAC')}, 90)`, AC, FOOT];
    const changes = { diagram, reading: readingWith([RIGHT_ANGLE, AC, FOOT], ['5'], 0.99) };
    expect([detected(changes), auditProblem(triangle(changes))]).toEqual([[], []]);
  });

  test('that a circle is one, however its radius is numbered', () => {
    const on = (point: string, radius: string) => onCircle(point, radius).replace('(O,', '(A,');
    const theirs = [on('C', 'radius_0_0'), on('D', 'radius_0_0')];
    const diagram = [on('C', 'radius_4_0')];
    expect(detected({ diagram, reading: readingWith(theirs, [], 1) })).toEqual([`Add ${on('D', 'radius_4_0')}`]);
    const other = figureOf(theirs);
    expect(literalTexts(takeOver(figureOf(diagram), other.literals, other, new Map()))).toEqual([
      ...diagram,
      on('D', 'radius_4_0'),
    ]);
  });

  test('that a label stands against a reading that unsurely gives its value to another part', () => {
    const swapped = [AC.replace('5', '4'), `Equals(${length('AD')}, 5)`];
    const reading = readingWith(swapped, ['4', '5'], 0.99);
    const changes = { diagram: [AC, `Equals(${length('AD')}, 4)`], reading };
    expect(detected(changes)).toHaveLength(2);
    (reading.literals[0] as { confidence: number }).confidence = 0.8;
    expect(detected(changes)).toEqual([]);
  });

  test('but Detect offers a printed arc that the labels give as an angle', () => {
    const circle = ['C', 'D'].map((point) => onCircle(point).replace('(O,', '(A,'));
    const arc = 'Equals(MeasureOf(Arc(C, D)), 80)';
    const reading = readingWith([...circle, arc], ['80'], 1);
    expect(detected({ diagram: [...circle, `Equals(${angle('CAD')}, 80)`], reading })).toEqual([`Add ${arc}`]);
    expect(detected({ diagram: [...circle, arc], reading })).toEqual([]);
  });

  test('but Detect replaces only what cannot stay', () => {
    const reading = readingWith([`Equals(${length('AD')}, 5)`], ['5'], 1);
    expect(detected({ reading })).toEqual([`Add Equals(${length('AD')}, 5)`]);
    expect(detected({ reading: readingWith([], [], 1), text: 'Find BC.', question: ['Find(Red(Line($))'] })).toEqual([
      `Replace Find(Red(Line($)) with ${GOAL}`,
    ]);
  });

  test('and a false incidence does not hide a right angle at the wrong point from the audit', () => {
    const wrong = 'Perpendicular(Line(A, C), Line(C, D))';
    const diagram = [wrong, AC, 'PointLiesOnLine(D, Line(B, C))'];
    const findings = auditProblem(triangle({ diagram, reading: readingWith([RIGHT_ANGLE, AC, FOOT], ['5'], 0.99) }));
    expect(findings.filter(({ kind }) => kind === 'read-differently')).toMatchObject([{ literals: [wrong] }]);
  });

  test('and the audit still misses the kind of shape that the question names', () => {
    const messages = (shape: string) =>
      auditProblem(
        triangle({ text: 'Find the area of rhombus ABCD.', question: [`Find(AreaOf(${shape}(A, B, C, D)))`] }),
      )
        .map(({ message }) => message)
        .filter((message) => message.startsWith('The question says'));
    expect(messages('Quadrilateral')).toEqual(['The question says "Rhombus(A, B, C, D)", and no literal does.']);
    expect(messages('Rhombus')).toEqual([]);
  });
});

test('a repair takes one full solution, and shows the proof of its trial', () => {
  vi.mocked(solve).mockClear();
  const [repair] = suggestRepairs(triangle({ question: [GOAL] }));
  expect(repair.proof.at(-1).conclusion.text).toContain('13');
  expect(vi.mocked(solve).mock.calls.filter(([, options]) => !options?.isTrial)).toHaveLength(1);
});

test('dropping in halves keeps just what is needed, in few tries', () => {
  let kept = [...Array(64).keys()];
  let tries = 0;
  dropInHalves(kept, (some) => {
    tries++;
    if (!some.includes(37)) kept = kept.filter((each) => !some.includes(each));
    return !some.includes(37);
  });
  expect([kept, tries]).toEqual([[37], 13]);
});
