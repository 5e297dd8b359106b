import { describe, expect, it } from 'vitest';
import { polar } from '../../../bench/solver/generated/plane.ts';
import { inputOf, type Scene } from '../../../bench/solver/generated/scene.ts';
import { omit } from '../../../src/core/common/lists.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import { summaryOf, theoremSteps } from '../../../src/core/solver/proof/summary.ts';
import { solve } from '../../../src/core/solver/solve.ts';
import { FOR_READERS, type Verdict } from '../../../src/core/solver/verdict.ts';
import { EXERCISES } from './exercises.ts';
import { shuffled } from './variations.ts';

const routeOf = (says: string, scene: Partial<Scene>): Verdict => solve(inputOf(says, scene), FOR_READERS);
const theoremsOf = ({ proof }: Verdict): string[] => summaryOf(proof).theorems;
const conclusionsOf = ({ proof }: Verdict): string[] => proof.map(({ conclusion }) => conclusion.text);

const RHOMBUS: Partial<Scene> = {
  points: { A: [-4, 0], B: [0, -3], C: [4, 0], D: [0, 3], E: [0, 0] },
  lines: 'AB BC CD DA AEC BED',
};

describe.each(EXERCISES)('$name', ({ input }) => {
  it("has the same verdict with a reader's proof, which the order of the literals does not change", () => {
    const [plain, shown] = [solve(input), solve(input, FOR_READERS)];
    const rest = (verdict: Verdict): object => omit(verdict, ['proof', 'message', 'answer', 'ms']);
    expect(rest(shown)).toEqual(rest(plain));
    const fromDiagram = ({ proof }: Verdict): number => proof.filter(({ kind }) => kind === 'diagram').length;
    expect(fromDiagram(shown)).toBeLessThanOrEqual(fromDiagram(plain));
    expect(conclusionsOf(solve(shuffled(input, seededRandom(5)), FOR_READERS))).toEqual(conclusionsOf(shown));
  });
});

it('goes by similar triangles where Pythagoras would need surds', () => {
  const verdict = routeOf('angle ACD = 90; angle ABE = 90; AC = 1; CB = 4; CD = 2; Find(BE)', {
    points: { A: [0, 0], C: [1, 0], B: [5, 0], D: [1, 2], E: [5, 10] },
    lines: 'ACB ADE CD BE',
  });
  expect(theoremsOf(verdict)).toContain('AA similarity');
  expect(conclusionsOf(verdict).join()).not.toContain('√');
});

it('takes a marked right angle as given', () => {
  const says = 'Tangent(PT,Circle(O)); angle OTP = 90; OT = 3; TP = 4; Find(OP)';
  const verdict = routeOf(says, { points: { O: [0, 0], T: [0, 3], P: [4, 3] }, lines: 'OT TP PO', circles: 'OT' });
  expect(theoremsOf(verdict)).toEqual(['Pythagorean theorem']);
});

it('speaks of a rhombus as a rhombus', () => {
  for (const says of [
    'AE = 4; BE = 3; Find(CD)',
    'angle BAE = 37; Find(angle BCD)',
    'AC = 8; BD = 6; Find(AreaOf(Rhombus(ABCD)))',
  ])
    expect(theoremsOf(routeOf(`Rhombus(ABCD); ${says}`, RHOMBUS)).join()).toMatch(
      /^(?!.*(kite|parallelogram)).*rhombus/,
    );
});

it('halves a central angle without speaking of arcs', () => {
  const points = { O: [0, 0], A: polar(5, -40), B: polar(5, 40), C: polar(5, 170) } satisfies Scene['points'];
  const verdict = routeOf('angle AOB = 80; Find(angle ACB)', { points, lines: 'OA OB CA CB', circles: 'OABC' });
  expect(theoremSteps(verdict.proof)).toHaveLength(1);
  expect(conclusionsOf(verdict).join()).not.toContain('arc');
});

it('speaks of an arc where its label names radii that the picture lacks', () => {
  const points = { O: [0, 0], A: polar(5, -40), B: polar(5, 40), C: polar(5, 170) } satisfies Scene['points'];
  const verdict = routeOf('angle AOB = 80; Find(angle ACB)', { points, lines: 'CA CB', circles: 'OABC' });
  expect(theoremsOf(verdict)).toEqual(['Inscribed angle theorem']);
  expect(verdict.proof).toHaveLength(2);
});

it('finds an acute angle from its sine, where the two sides of that are given', () => {
  const points = { A: [0, 0], B: [9, 8], C: [9, 0] } satisfies Scene['points'];
  const verdict = routeOf('angle ACB = 90; BC = 24; AB = 36; Find(angle BAC)', { points, lines: 'AB BC CA' });
  expect(theoremsOf(verdict)).toContain('Definition of sine');
  expect(theoremsOf(verdict)).not.toContain('Pythagorean theorem');
});

it('uses the given angle of a 30°-60°-90° triangle, and no trigonometry', () => {
  const points = { A: [0, 0], B: [7, 0], C: [0, 4] } satisfies Scene['points'];
  const verdict = routeOf('angle BAC = 90; angle ACB = 60; BC = 8; Find(AB)', { points, lines: 'AB BC CA' });
  expect(theoremsOf(verdict)).toEqual(['Sides of a 30°-60°-90° triangle']);
});

it('finds a variable in a step of its own', () => {
  const verdict = routeOf('Rhombus(ABCD); AB = 2x + 5; BC = 3x - 4; Find(CD)', RHOMBUS);
  expect(conclusionsOf(verdict)).toContain('x = 9');
});

it('finds a side from a given sine without working out the angle', () => {
  const points = { A: [0, 0], B: [4, 3], C: [4, 0] } satisfies Scene['points'];
  const says = 'angle ACB = 90; SinOf(MeasureOf(Angle(B,A,C))) = 3/5; AB = 10; Find(AC)';
  expect(conclusionsOf(routeOf(says, { points, lines: 'AB BC CA' })).join()).not.toContain('≈');
});

it('needs no cases where a right angle says which sides are equal', () => {
  const points = { A: [0, 4], B: [4, 0], C: [0, 0] } satisfies Scene['points'];
  const verdict = routeOf('Isosceles(Triangle(ABC)); angle ACB = 90; Find(angle CAB)', { points, lines: 'AB BC CA' });
  expect(verdict.value).toBe(45);
  expect(verdict.proof.map(({ theorem }) => theorem)).not.toContain('Case');
});

it('takes a right triangle from a rectangle, where a corner is cut off', () => {
  const points = { A: [15, 5], B: [15, 0], C: [0, 0], D: [0, 12], E: [8, 12] } satisfies Scene['points'];
  const says = 'angle ABC = 90; angle BCD = 90; angle CDE = 90; AB = 5; BC = 15; CD = 12; DE = 8';
  const verdict = routeOf(`${says}; Find(AreaOf(Pentagon(ABCDE)))`, { points, lines: 'AB BC CD DE EA' });
  expect(verdict.value).toBe(155.5);
  expect(theoremSteps(verdict.proof)).toHaveLength(1);
});

it('puts a given tangent into the Pythagorean theorem, where only the hypotenuse is known', () => {
  const points = { A: [0, 0], B: [4, 3], C: [4, 0] } satisfies Scene['points'];
  const says = 'angle ACB = 90; TanOf(MeasureOf(Angle(B,A,C))) = 3/4; AB = 10; Find(BC)';
  const verdict = routeOf(says, { points, lines: 'AB BC CA' });
  expect(theoremsOf(verdict).toSorted()).toEqual(['Definition of tangent', 'Pythagorean theorem']);
});

it('takes the ratio of the medians of similar triangles in one step', () => {
  const points = { A: [0, 0], B: [6, 0], C: [3, 4], M: [3, 0], P: [9, 0], Q: [21, 0], R: [15, 8], N: [15, 0] };
  const says = 'Similar(Triangle(ABC),Triangle(PQR)); IsMidpointOf(M,AB); IsMidpointOf(N,PQ); AB = 6; PQ = 12; CM = 4';
  const verdict = routeOf(`${says}; Find(RN)`, { points, lines: 'AMB BC CA CM PNQ QR RP RN' } as Partial<Scene>);
  expect(verdict.value).toBe(8);
  expect(theoremsOf(verdict)).toEqual(['Medians of similar triangles are in the ratio of their sides']);
});
