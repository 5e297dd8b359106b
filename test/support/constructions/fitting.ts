// Numerical tools for functions of a figure's parameters.

export type Measure = (parameters: readonly number[]) => number;

const STEP = 1e-5;
const MOST_STEPS = 30;

const dot = (a: readonly number[], b: readonly number[]): number => a.reduce((sum, each, i) => sum + each * b[i], 0);
const plus = (a: readonly number[], times: number, b: readonly number[]): number[] =>
  a.map((each, i) => each + times * b[i]);

export function gradientOf(measure: Measure, at: readonly number[]): number[] {
  return at.map((each, i) => (measure(at.with(i, each + STEP)) - measure(at.with(i, each - STEP))) / (2 * STEP));
}

/** What is left of the vector once the parts along some perpendicular axes are taken away. */
function rest(vector: number[], axes: readonly number[][]): number[] {
  return axes.reduce((left, axis) => plus(left, -dot(left, axis) / dot(axis, axis), axis), vector);
}

function axesOf(gradients: readonly number[][]): number[][] {
  const axes: number[][] = [];
  for (const gradient of gradients) axes.push(rest(gradient, axes));
  return axes;
}

/** How fast the measure can change while the others are held, as a share of its value. */
export function freedomOf(measure: Measure, held: readonly Measure[], at: readonly number[]): number {
  const axes = axesOf(held.map((each) => gradientOf(each, at)));
  return Math.hypot(...rest(gradientOf(measure, at), axes)) / Math.abs(measure(at));
}

/** Parameters near `from` at which the measures have these values, by Newton's method. */
export function fitted(
  measures: readonly Measure[],
  values: readonly number[],
  from: readonly number[],
): number[] | undefined {
  let at = [...from];
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const errors = measures.map((measure, i) => values[i] - measure(at));
    if (Math.hypot(...errors) < 1e-11) return at;
    const gradients = measures.map((measure) => gradientOf(measure, at));
    const move = axesOf(gradients).reduce(
      (sum, axis, i) => plus(sum, (errors[i] - dot(gradients[i], sum)) / dot(axis, axis), axis),
      at.map(() => 0),
    );
    at = plus(at, Math.min(1, 0.3 / Math.hypot(...move)), move);
  }
  return undefined;
}
