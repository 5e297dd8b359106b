import { triplesOf } from '../../src/core/common/lists.ts';
import { constantValue } from '../../src/core/language/evaluate.ts';
import { parseLiteral } from '../../src/core/language/parse.ts';
import type { Call, Term } from '../../src/core/language/term.ts';
import type { FigureToScale, SolverInput } from '../../src/core/solver/verdict.ts';
import { length, type Point, scaled, sub, wedge } from './generated/plane.ts';
import { errorOf, sizeOf, type TrueFigure } from './statements/judge.ts';

// Checks the figures of a verdict on a random problem by their coordinates, with nothing of the solver.

/** A verdict gives coordinates to a hundredth of a pixel, and a thin figure has parts of a few pixels. */
const MEETS = 5e-3;
const POWERS: Record<string, number> = { LengthOf: 1, PerimeterOf: 1, RadiusOf: 1, AreaOf: 2 };

/** The goal's value in a figure that meets the literals and has every point on the side that the keypoints show. */
export function checkedValue({ literals, points: keypoints }: SolverInput, shown: FigureToScale): number | undefined {
  const terms = withoutVariable(literals).map((text) => parseLiteral(text).term as Call);
  const givens = terms.filter(({ name }) => name !== 'Find');
  const inPixels = figureOf(shown, 1);
  const scales = givens.flatMap(({ args: [measure, number] }) => {
    const [power, size] = [POWERS[measure?.name ?? ''], number && constantValue(number)];
    return power && size ? { scale: (size / sizeOf(measure as Term, inPixels)) ** (1 / power), size } : [];
  });
  const figure = figureOf(shown, scales.sort((a, b) => b.size - a.size)[0]?.scale ?? 1);
  const drawn = Object.fromEntries(keypoints.map(({ name, x, y }): [string, Point] => [name, [x, y]]));
  const isAsDrawn = triplesOf([...keypoints.keys()])
    .map((triple) => triple.map((index) => keypoints[index]?.name as string))
    .every((names) => turnOf(drawn, names) * turnOf(figure.points, names) >= 0);
  const goal = terms.find(({ name }) => name === 'Find')?.args[0] as Term;
  return isAsDrawn && givens.every((given) => isMet(given, figure)) ? sizeOf(goal, figure) : undefined;
}

function isMet(given: Call, figure: TrueFigure): boolean {
  const [measure, number] = given.args as [Term, Term | undefined];
  const places = number?.kind === 'number' ? number.name.split('.')[1]?.length : undefined;
  const isWithinRounding = places && Math.abs(sizeOf(measure, figure) - Number(number?.name)) <= 0.51 * 10 ** -places;
  return Boolean(isWithinRounding) || errorOf(given, figure) < MEETS;
}

/** The way that three points turn, or 0 if they are all but on one line. */
function turnOf(points: Record<string, Point>, names: string[]): number {
  const [a, b, c] = names.map((name) => points[name]) as [Point, Point, Point];
  const flatness = wedge(sub(b, a), sub(c, a)) / Math.max(length(a, b), length(b, c), length(c, a)) ** 2;
  return Math.abs(flatness) < MEETS ? 0 : Math.sign(flatness);
}

function figureOf({ points, circles }: FigureToScale, scale: number): TrueFigure {
  return {
    points: Object.fromEntries(points.map(({ name, x, y }) => [name, scaled([x, y], scale)])),
    radii: Object.fromEntries(circles.map(({ center, radius }) => [center, radius * scale])),
  };
}

/** These problems give their one variable by an equation of the form 3x+1 = n. */
function withoutVariable(literals: readonly string[]): string[] {
  const x = (Number(/Equals\(3x\+1,(\d+)\)/.exec(literals.join())?.[1]) - 1) / 3;
  return literals.map((text) => text.replace(/(\d)x([+-]\d+)/, (_, slope, offset) => `${slope * x + Number(offset)}`));
}
