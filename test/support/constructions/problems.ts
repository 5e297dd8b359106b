import { add, angle, area, length, type Point, scaled, sub, turned } from '../../../bench/solver/generated/plane.ts';
import { pairsOf } from '../../../src/core/common/lists.ts';
import { seededRandom } from '../../../src/core/common/random.ts';
import type { SolverInput, Verdict } from '../../../src/core/solver/verdict.ts';
import { type Built, build, isDrawable, NAMES, orderOf, type Recipe, widthOf } from './figure.ts';
import { fitted, freedomOf, type Measure } from './fitting.ts';
import { STEPS } from './steps.ts';

const MOST_STEPS = 4;
/** A goal whose freedom lies between these is neither plainly fixed nor plainly open, and is not asked for. */
const FREEDOM = { fixed: 1e-7, open: 0.02 };
const SEARCHES_FOR_ANOTHER = 8;
/** Two values that differ by less than this share are the same. */
const NOISE = 1e-5;

/** How a problem is shown, which must not change its verdict. */
export interface Pose {
  /** A whole number, or one over a whole number. It applies to lengths that are given as whole numbers. */
  scale: number;
  degrees: number;
  isMirrored: boolean;
}

export const AS_MADE: Pose = { scale: 1, degrees: 0, isMirrored: false };

export interface RandomProblem {
  /** `open`: the goal can move, or a second figure that fits the input gives it another value. */
  goal: 'fixed' | 'open';
  numbers: 'whole' | 'rounded';
  keypoints: 'true' | 'distorted' | 'none';
  /** The input, the goal's true value, and the factor by which the pose has changed that. */
  posed(pose: Pose): { input: SolverInput; value: number; factor: number };
}

interface Quantity {
  term: string;
  /** Of length: 0 for an angle, and 2 for an area. */
  power: number;
  of: Measure;
}

type Random = () => number;

const oneOf = <Item>(items: readonly Item[], random: Random): Item => items[Math.floor(random() * items.length)];
const shuffled = <Item>(items: readonly Item[], random: Random): Item[] =>
  items
    .map((item) => ({ item, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);

/** Random ruler-and-compass constructions, with measures as givens and one more as the goal. */
export function randomProblems(count: number, seed: number): RandomProblem[] {
  const random = seededRandom(seed);
  const problems: RandomProblem[] = [];
  while (problems.length < count) problems.push(...[randomProblem(random) ?? []].flat());
  return problems;
}

function randomProblem(random: Random): RandomProblem | undefined {
  const recipe: Recipe = Array.from({ length: 1 + Math.floor(random() * MOST_STEPS) }, (_, index) => ({
    step: oneOf(Object.values(STEPS), random),
    from: [...shuffled([...NAMES.slice(0, index + 3)], random), 'A'].slice(0, 4),
  }));
  const start = Array.from({ length: 3 + recipe.filter(({ step }) => step.isFree).length }, random);
  if (!isDrawable(build(recipe, start))) return undefined;
  const [goal, ...others] = shuffled(quantitiesOf(recipe, start), random);
  const givens: Quantity[] = [];
  const wanted = start.length - Number(random() < 0.25);
  for (const quantity of others.filter(({ power }) => power < 2))
    if (
      givens.length < wanted &&
      freedomOf(
        quantity.of,
        givens.map(({ of }) => of),
        start,
      ) >
        5 * FREEDOM.open
    )
      givens.push(quantity);

  const numbers = random() < 0.75 ? 'whole' : 'rounded';
  const measures = givens.map(({ of }) => of);
  const values = measures.map((of) => (numbers === 'whole' ? Math.round(of(start)) : of(start)));
  const truth = fitted(measures, values, start);
  if (!truth || !isDrawable(build(recipe, truth)) || orderOf(build(recipe, truth)) !== orderOf(build(recipe, start)))
    return undefined;
  const [figure, value, freedom] = [build(recipe, truth), goal.of(truth), freedomOf(goal.of, measures, truth)];
  if (!(freedom < FREEDOM.fixed || freedom > FREEDOM.open)) return undefined;

  const distorted = build(
    recipe,
    truth.map((each) => each + 0.16 * (random() - 0.5)),
  );
  const drawing = oneOf(
    [figure, isDrawable(distorted) && orderOf(distorted) === orderOf(figure) ? distorted : figure, undefined],
    random,
  );
  const fitsInput = (other: Built): boolean =>
    isDrawable(other) &&
    `${other.literals}` === `${figure.literals}` &&
    (!drawing || orderOf(other) === orderOf(figure));
  const hasAnother = Array.from({ length: SEARCHES_FOR_ANOTHER }, () =>
    fitted(measures, values, start.map(random)),
  ).some((other) => other && fitsInput(build(recipe, other)) && Math.abs(goal.of(other) / value - 1) > 0.01);
  return {
    goal: freedom > FREEDOM.open || hasAnother ? 'open' : 'fixed',
    numbers,
    keypoints: !drawing ? 'none' : drawing === figure ? 'true' : 'distorted',
    posed(pose) {
      const scale = numbers === 'whole' ? pose.scale : 1;
      const written = (size: number, power: number): string =>
        numbers === 'rounded'
          ? size.toFixed(1)
          : scale < 1 && power > 0
            ? `${size}/${Math.round(1 / scale)}`
            : `${size * scale ** power}`;
      const measured = givens.map(({ term, power }, index) => `Equals(${term},${written(values[index], power)})`);
      const input = {
        literals: [...figure.literals, ...measured, `Find(${goal.term})`],
        lines: figure.segments.map(([a, b]): [string, string] => [a, b]),
        circles: figure.circles,
        points: drawing ? keypointsOf(drawing, pose) : [],
      };
      return { input, value: value * scale ** goal.power, factor: scale ** goal.power };
    },
  };
}

/** The drawn lengths, the angles between them that are far from flat, and the triangle's area. */
function quantitiesOf(recipe: Recipe, parameters: readonly number[]): Quantity[] {
  const { segments } = build(recipe, parameters);
  const quantity = (term: string, power: number, names: string[], of: (...points: Point[]) => number): Quantity => ({
    ...{ term, power },
    of(at) {
      const { points } = build(recipe, at);
      return of(...names.map((name) => points[name]));
    },
  });
  const angles = pairsOf(segments).flatMap(([[a, b], [c, d]]) => {
    const vertex = [a, b].find((end) => end === c || end === d);
    const [p, q] = [a, b, c, d].filter((end) => end !== vertex);
    if (vertex) return quantity(`MeasureOf(Angle(${p},${vertex},${q}))`, 0, [p, vertex, q], angle);
    const slant = (...[A, B, C, D]: Point[]): number => 90 - Math.abs(90 - angle(sub(B, A), [0, 0], sub(D, C)));
    return a === 'A' && b === 'B'
      ? quantity(`MeasureOf(Angle(Line(A,B),Line(${c},${d})))`, 0, [a, b, c, d], slant)
      : [];
  });
  const lengths = segments.map(([a, b]) => quantity(`LengthOf(Line(${a},${b}))`, 1, [a, b], length));
  return [
    ...lengths,
    ...angles.filter(({ of }, index) => index % 2 === 0 && Math.abs(of(parameters) - 90) < 82),
    quantity('AreaOf(Triangle(A,B,C))', 2, ['A', 'B', 'C'], (...corners) => area(corners)),
  ];
}

function keypointsOf(drawing: Built, { scale, degrees, isMirrored }: Pose): SolverInput['points'] {
  const zoom = (scale > 1 ? 900 : 400) / widthOf(drawing);
  return Object.entries(drawing.points).map(([name, [run, rise]]) => {
    const [x, y] = add([1000, 1000], scaled(turned([run, isMirrored ? -rise : rise], [0, 0], degrees), zoom));
    return { name, x, y };
  });
}

/** What is false in a verdict, if anything. An answer that lists an assumption and is not called determined is no claim. */
export function faultOf({ goal }: RandomProblem, truth: number, verdict: Verdict): string | undefined {
  const { status, value, computed, range, determined, assumptions } = verdict;
  const answer = value ?? computed;
  if (status === 'inconsistent' || status === 'invalid') return `falsely ${status}`;
  if (goal === 'open' && determined) return 'an open goal is called determined';
  if (answer === null || (assumptions.length > 0 && determined === false)) return undefined;
  if (goal === 'open') return 'an open goal is answered';
  const [low, high] = range ?? [answer, answer];
  if (truth > low - NOISE * truth && truth < high + NOISE * truth) return undefined;
  return range ? 'the range misses' : 'a wrong value';
}
