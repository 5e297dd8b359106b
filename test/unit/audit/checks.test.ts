import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auditProblem } from '../../../src/core/audit/audit.ts';
import { finding, suspicionOf } from '../../../src/core/audit/finding.ts';
import { FINDING_KIND_NAMES, FINDING_KINDS } from '../../../src/core/audit/kinds.ts';
import { fixMechanically } from '../../../src/core/audit/mechanical.ts';
import { twinKeysOf } from '../../../src/core/audit/twin-keys.ts';
import { suggestRepairs } from '../../../src/core/cleaning/repairs.ts';
import { describeEdits } from '../../../src/core/editing/edits.ts';
import { figureOf } from '../../support/figures.ts';
import { AB, AC, type Changes, FOOT, GOAL, POINTS, RIGHT_ANGLE, readingWith, triangle } from './cases.ts';

const kindsOf = (changes: Changes) =>
  auditProblem(triangle(changes)).map(({ severity, kind }) => `${severity} ${kind}`);
const plus = (...literals: string[]): Changes => ({ diagram: [RIGHT_ANGLE, AC, FOOT, ...literals] });

test('a sound problem has no finding', () => {
  expect(kindsOf({})).toEqual([]);
  expect(kindsOf({ reading: readingWith([RIGHT_ANGLE, AC], ['5'], 0.99, { A: 'A' }) })).toEqual([]);
});

test.each<[string, Changes]>([
  ['error malformed', plus('Paralel(Line(A, B), Line(A, D))')],
  ['error no-goal', { question: [AB] }],
  ['warning unknown-point', plus('Equals(LengthOf(Line(A, Z)), 3)')],
  ['warning unresolved', plus('Triangle($)')],
  ['warning degenerate', plus('PointLiesOnLine(A, Line(A, B))')],
  ['note repeated', plus('Equals(5, LengthOf(Line(C, A)))')],
  ['note unformalized', { diagram: [], question: [] }],
  ['error other-choice', { answer: 'C' }],
  ['error no-choice', { choices: ['10', '14', '15', '17'] }],
  ['warning near-miss', { diagram: [RIGHT_ANGLE, AC.replace('5', '5.2'), FOOT] }],
  ['error broken-key', { answer: 'F' }],
  ['warning equal-choices', { choices: ['7', '11', '13', '13.0'], answer: 'C' }],
  ['warning undetermined', { diagram: [RIGHT_ANGLE, FOOT] }],
  ['warning off-line', { points: { ...POINTS, D: [100, 90] } }],
  ['warning skewed-right-angle', { points: { ...POINTS, C: [90, 20] } }],
  ['warning off-circle', plus('PointLiesOnCircle(C, Circle(A))', 'PointLiesOnCircle(B, Circle(A))')],
  ['warning not-as-drawn', plus('Parallel(Line(C, D), Line(A, B))')],
  ['warning unplaced', { points: { A: POINTS.A, B: POINTS.B, C: POINTS.C } }],
  ['note spurious', { points: { ...POINTS, E: [200, 20] } }],
  ['warning not-in-question', { text: 'If AB = 21, find BC.' }],
  ['warning not-in-question', { text: 'If AB = 12, find CD.' }],
  ['warning left-out', { text: 'If AB = 12 and AD = 4, find BC.' }],
  ['warning left-out', { diagram: [RIGHT_ANGLE, AC] }],
  ['warning read-differently', { reading: readingWith([AC.replace('5', '6')], ['6'], 0.99) }],
  ['note read-differently', { reading: readingWith([AC.replace('C', 'D')], ['5'], 0.93) }],
  ['warning read-differently', { reading: readingWith([AC.replace('C', 'D')], ['5'], 0.99) }],
  ['note read-differently', { reading: readingWith([AC.replace('5', '6')], ['6'], 0.75) }],
  ['warning read-differently', { reading: readingWith([], [], 0.99, { D: 'K' }) }],
])('%s', (expected, changes) => {
  expect(kindsOf(changes)).toContain(expected);
});

test('a doubtful reading is no evidence', () => {
  expect(kindsOf({ reading: readingWith([RIGHT_ANGLE, AC.replace('5', '6')], ['6'], 0.5, { D: 'K' }) })).toEqual([]);
});

test('a contradiction that the goal does not need is found, with only the literals that clash', () => {
  const parts = ['Equals(LengthOf(Line(A, D)), 4)', 'Equals(LengthOf(Line(D, B)), 11)'];
  const [first] = auditProblem(triangle(plus(...parts)));
  expect(first).toMatchObject({ kind: 'contradiction', severity: 'warning' });
  // It is a warning only because the schoolbook route gives the key.
  expect(kindsOf({ ...plus(...parts), answer: 'C' })).toContain('error contradiction');
  expect(first.literals.toSorted()).toEqual([...parts, AB, FOOT].sort());
});

test('a keypoint is off the ink, unless it is the centre of a circle', () => {
  const problem = { ...triangle(), isInked: ({ x }) => x !== POINTS.D[0] };
  expect(auditProblem(problem)).toMatchObject([{ kind: 'off-ink', points: ['D'] }]);
  const formalization = { ...problem.formalization, circles: [{ center: 'D', radius: 10 }] };
  expect(auditProblem({ ...problem, formalization })).toEqual([]);
});

test('all findings of the picture together rank below one logical warning, and warnings below an error', () => {
  const all = FINDING_KIND_NAMES.map((kind) => finding(kind, ''));
  const ofPicture = all.filter(({ kind }) => FINDING_KINDS[kind].group === 'picture');
  expect(suspicionOf(ofPicture)).toBeLessThan(suspicionOf([finding('unsolved', '')]));
  expect(suspicionOf(all.filter(({ severity }) => severity !== 'error'))).toBeLessThan(
    suspicionOf([finding('contradiction', '')]),
  );
});

test('questions are twins by what they ask', () => {
  const asked = (text: string) => twinKeysOf(triangle({ text })).question;
  expect(asked('If $AB = 12$, what is the length of $CB$?')).toBe(asked('If A B = 12, find B C.'));
  expect(asked('If AB = 1.2, find BC.')).not.toBe(asked('If AB = 12, find BC.'));
  expect(asked('Find the area of the blue figure.')).not.toBe(asked('Find the area of the green figure.'));
});

describe('repairs', () => {
  const labels = (changes: Changes) => suggestRepairs(triangle(changes)).map(({ edits }) => describeEdits(edits));
  /** With the printed names, so that the question can be read beside it. */
  const fullReading = (literals: string[]) => {
    const lines = ['AB', 'BC', 'AC'].map((ends) => ({ ends: [...ends], confidence: 1 }));
    return { ...readingWith(literals, ['5'], 0.99, { A: 'A', B: 'B', C: 'C', D: 'D' }), lines };
  };
  const [shortAB, longAC] = [AB.replace('12', '11'), AC.replace('5', '6')];
  const otherGoal = GOAL.replace('B, C', 'A, B');

  test.each<[string, Changes]>([
    [`Replace ${shortAB} with ${AB}`, { question: [shortAB, GOAL] }],
    [`Replace ${otherGoal} with ${GOAL}`, { question: [AB, otherGoal] }],
    [`Add ${AB}`, { question: [GOAL] }],
    [
      'Add Perpendicular(Line(A, C), Line(A, D))',
      { diagram: [AC, FOOT], reading: readingWith([RIGHT_ANGLE, AC], ['5'], 0.9) },
    ],
    ['Remove PointLiesOnLine(C, Line(A, B))', { diagram: [RIGHT_ANGLE, AC, FOOT.replace('(D', '(C')] }],
    [`Replace ${longAC} with ${AC}`, { diagram: [RIGHT_ANGLE, longAC, FOOT], reading: readingWith([AC], ['5'], 0.8) }],
    [`Add ${AC}`, { diagram: [RIGHT_ANGLE, FOOT], reading: readingWith([AC], ['5'], 0.8) }],
    ['Change the key to B', { answer: 'D', reading: fullReading([RIGHT_ANGLE, AC]) }],
    [
      'Rename C to K',
      {
        text: 'If AB = 12, find BK.',
        question: [AB, GOAL.replace('C', 'K')],
        reading: readingWith([], [], 0.99, { C: 'K' }),
      },
    ],
  ])('%s', (expected, changes) => {
    expect(labels(changes)[0]).toBe(expected);
  });

  test('each comes with its proof', () => {
    const [repair] = suggestRepairs(triangle({ question: [GOAL] }));
    expect(repair).toMatchObject({
      edits: [{ support: expect.stringMatching(/^The question says/) }],
      outcome: 'The literals then prove BC = 13, which is the key.',
    });
    expect(repair.proof.map(({ theorem }) => theorem)).toContain('Pythagorean theorem');
  });

  test('a right angle that is drawn and not marked is not invented', () => {
    expect(labels({ diagram: [AC, FOOT], reading: readingWith([AC], ['5'], 0.99) })).toEqual([]);
  });

  test('a digit that would reach the key is not offered when nothing else speaks for it', () => {
    // With AC = 9 the answer would be the key's 15, but AC is drawn as 5.
    expect(labels({ answer: 'C' })).toEqual([]);
  });

  test.each<[string, Changes]>([
    ['nobody has looked at the picture', {}],
    ['the picture lacks a given', { reading: fullReading([RIGHT_ANGLE]) }],
    [
      'the picture has more, which contradicts',
      { reading: fullReading([RIGHT_ANGLE, AC, 'Equals(LengthOf(Line(B, C)), 17)']) },
    ],
    ['the question asks for something else', { text: 'If AB = 12, find CD.', reading: fullReading([RIGHT_ANGLE, AC]) }],
    [
      'the question has an unread number',
      { text: 'If AB = 12, find BC. It was stretched by 4.', reading: fullReading([RIGHT_ANGLE, AC]) },
    ],
    [
      'a literal is left open',
      { diagram: [RIGHT_ANGLE, AC, FOOT, 'Shape($)'], reading: fullReading([RIGHT_ANGLE, AC]) },
    ],
  ])('no other key is offered where %s', (_, changes) => {
    expect(labels({ answer: 'D', ...changes }).join()).not.toContain('key');
  });

  test('a misread diagram does not unsettle a sound problem', () => {
    expect(labels({ reading: readingWith([longAC], ['6'], 0.99) })).toEqual([]);
  });
});

test('mechanical fixes leave a literal that the question and the diagram both give, and need no second pass', () => {
  const { formalization } = triangle(
    plus(AB, 'Equals(LengthOf(Line(A, d)), 4)', 'Triangl(A, B, C', AC, 'Equals(LengthOf(Line(A, a)), 4)'),
  );
  const { content, changes } = fixMechanically(formalization);
  expect(changes.map(({ fix, edit }) => [fix, edit.add?.text ?? null])).toEqual([
    ['syntax', 'Triangle(A, B, C)'],
    ['capitals', 'Equals(LengthOf(Line(A, D)), 4)'],
    ['repeats', null],
  ]);
  expect(fixMechanically(content).changes).toEqual([]);
});

test('no figure, however degenerate, makes a check or a repair throw or print NaN', async () => {
  const name = fc.constantFrom(...'ABCDZ');
  const shapes = [
    RIGHT_ANGLE,
    AB,
    FOOT,
    GOAL,
    'Similar(Triangle(A, B, C), Triangle(A, D, C))',
    'Square(A, B, C, D)',
    'Equals(MeasureOf(Arc(A, B)), 0)',
    'Equals(MeasureOf(Angle(A, B, C)), 400)',
    'PointLiesOnCircle(A, Circle(B))',
    'IsDiameterOf(Line(A, B), Circle(C))',
  ];
  const literal = fc
    .tuple(fc.constantFrom(...shapes), fc.array(name, { minLength: 6, maxLength: 6 }))
    .map(([shape, [...names]]) => shape.replace(/\b[A-D]\b/g, () => names.pop()));
  const place = fc.constantFrom(0, 50, 100);
  const points = fc.dictionary(name, fc.tuple(place, place));
  const property = fc.property(fc.array(literal, { maxLength: 5 }), points, (literals, placed) => {
    const problem = { ...triangle(), formalization: figureOf(literals, placed, ['AB', 'BC', 'AA', 'CZ']) };
    const said = [
      ...auditProblem(problem).map(({ message }) => message),
      ...suggestRepairs(problem).flatMap(({ edits, outcome }) => [outcome, ...edits.map(({ support }) => support)]),
    ];
    expect(said.join()).not.toMatch(/NaN|undefined|Infinity/);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
