import { length, type Point, sub, wedge } from '../../../bench/solver/generated/plane.ts';
import { pairsOf, triplesOf } from '../../../src/core/common/lists.ts';
import type { Step } from './steps.ts';

export const NAMES = 'ABCDEFGH';
/** As a share of the figure's width: points that are nearer cannot be told apart in a diagram. */
const LEAST_GAP = 0.04;

/** The steps that follow triangle ABC, each with the points that it starts from. */
export type Recipe = { step: Step; from: string[] }[];

export interface Built {
  points: Record<string, Point>;
  literals: string[];
  segments: string[];
  circles: string[];
}

/** Three parameters give the triangle, and one more each point that can move. They start between 0 and 1. */
export function build(recipe: Recipe, parameters: readonly number[]): Built {
  const [size, run, rise, ...shares] = parameters;
  const built: Built = {
    points: { A: [0, 0], B: [15 + 30 * size, 0], C: [40 * run - 5, 10 + 25 * rise] },
    literals: ['Triangle(A,B,C)'],
    segments: ['AB', 'BC', 'AC'],
    circles: [],
  };
  recipe.forEach(({ step, from }, index) => {
    const name = NAMES[index + 3];
    const places = from.map((each) => built.points[each]);
    const { at, says, draws, circle } = step.place(
      name,
      from as never,
      places as never,
      step.isFree ? shares.shift() : 0,
    );
    built.points[name] = at;
    built.literals.push(...says);
    built.segments.push(...draws);
    if (circle) built.circles.push(circle);
  });
  return { ...built, segments: [...new Set(built.segments.map((ends) => [...ends].sort().join('')))] };
}

const distancesIn = ({ points }: Built): number[] => pairsOf(Object.values(points)).map((ends) => length(...ends));
export const widthOf = (built: Built): number => Math.max(...distancesIn(built));

/** Whether it could be a diagram. Two circles about one centre would need their radii to tell them apart. */
export function isDrawable(built: Built): boolean {
  const gap = LEAST_GAP * widthOf(built);
  const isTriangle = built.points.C[1] > gap;
  return (
    isTriangle && distancesIn(built).every((each) => each > gap) && new Set(built.circles).size === built.circles.length
  );
}

/** For every three points: which way they turn or, if they lie on a line, which is in the middle. */
export function orderOf({ points }: Built): string {
  const all = Object.values(points);
  const orders = triplesOf([...all.keys()]).map((three) => {
    const [a, b, c] = three.map((index) => all[index]);
    const sine = wedge(sub(b, a), sub(c, a)) / length(a, b) / length(a, c);
    const opposite = [length(b, c), length(a, c), length(a, b)];
    return Math.abs(sine) > 1e-9 ? '+-'[Number(sine < 0)] : opposite.indexOf(Math.max(...opposite));
  });
  return orders.join('');
}
