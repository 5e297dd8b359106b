import { describe, expect, it } from 'vitest';
import { add, along, foot, meet, type Point, polar, scaled } from '../../../bench/solver/generated/plane.ts';
import { inputOf, type Scene } from '../../../bench/solver/generated/scene.ts';
import { solve } from '../../../src/core/solver/solve.ts';

const [A, B, C]: [Point, Point, Point] = [
  [0, 0],
  [10, 0],
  [3, 7],
];
const D: Point = [-3, 6];
const [P, Q] = [foot(A, B, C), foot(B, A, C)];
const [S, T, U, V] = [10, 75, 160, 250].map((bearing) => polar(5, bearing)) as [Point, Point, Point, Point];

interface Theorem extends Scene {
  name: string;
  says: string;
  goal: string;
  /** The same kind of statement, which is false. */
  falsehood: string;
  /** A step that the proof must have. */
  by: string;
}

const THEOREMS: Theorem[] = [
  {
    name: 'a proportion that is the product of two others',
    points: { A, B, C, D, E: scaled(C, 0.4), F: scaled(B, 0.4), G: scaled(D, 0.4) },
    lines: 'AEC AFB AGD CB CD EF EG',
    says: 'Parallel(EF,CB); Parallel(EG,CD)',
    goal: 'Parallel(FG,BD)',
    falsehood: 'Parallel(FG,BC)',
    by: 'Combining equations',
  },
  {
    name: 'perpendiculars that meet in no named point',
    points: { A, B, C, H: meet(A, P, B, Q) },
    lines: 'AB BC CA AH BH',
    says: 'Perpendicular(AH,BC); Perpendicular(BH,AC)',
    goal: 'Equals(Add(angle AHB, angle ACB), 180)',
    falsehood: 'Equals(angle AHB, angle ACB)',
    by: 'Angles that perpendicular lines make with a transversal',
  },
  {
    name: 'points that no literal puts on a line',
    points: { A, B, C, D: [3, -7], E: along(C, A, 2), F: along(C, B, 2) },
    lines: 'CAE CBF',
    circles: 'ACDE BCDF',
    says: '',
    goal: 'Equals(Add(ED, DF), EF)',
    falsehood: 'Equals(Add(ED, DB), EB)',
    by: 'Segments that form a straight angle add up',
  },
  {
    name: 'a cyclic quadrilateral with two right angles',
    points: { A, B, C, P, Q, H: meet(A, P, B, Q) },
    lines: 'AB BPC AQC AHP BHQ',
    says: 'Perpendicular(AP,BC); Perpendicular(BQ,AC)',
    goal: 'Equals(angle HCP, angle HQP)',
    falsehood: 'Equals(angle HCP, angle HPQ)',
    by: 'Concyclic points',
  },
  {
    name: 'a figure of ten points in which few are joined',
    points: {
      ...{ O: A, S, T, U, V, E: along(S, T), F: along(T, U), G: along(U, V), H: along(V, S) },
      K: scaled(add(along(S, T), along(U, V)), 0.5),
    },
    lines: 'SET TFU UGV VHS EKG',
    circles: 'OSTUV',
    says: 'SE = ET; TF = FU; UG = GV; VH = HS; EK = KG',
    goal: 'Equals(FK, KH)',
    falsehood: 'Equals(FK, KG)',
    by: 'Triangle midsegment theorem',
  },
];

describe.each(THEOREMS)('$name', ({ says, goal, falsehood, by, ...scene }) => {
  it('is proved without an added point or a reading of the drawing', () => {
    const { status, proof, assumptions } = solve(inputOf(`${says}; Prove(${goal})`, scene));
    expect({ status, assumptions }).toEqual({ status: 'solved', assumptions: [] });
    expect(proof.map(({ theorem }) => theorem)).toContain(by);
    expect(proof.map(({ kind }) => kind)).not.toContain('added');
  });

  it('is refuted once it is changed', () => {
    expect(solve(inputOf(`${says}; Prove(${falsehood})`, scene))).toMatchObject({
      status: 'unsolved',
      determined: false,
    });
  });
});
