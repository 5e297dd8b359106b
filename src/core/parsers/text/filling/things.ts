import { cornersOf, leastBy, type Pair, pairsOf, uniqueBy } from '../../../common/lists.ts';
import type { Call, Term } from '../../../language/term.ts';
import { distance, slant, yOf } from '../../../solver/figure/layout.ts';
import { call } from '../../../solver/figure/terms.ts';
import { type Diagram, isOpen } from './diagram.ts';

/** In degrees: how far from parallel or perpendicular the edges of a real object may be drawn. */
const SLACK = 3.5;

/** The ground that an upright thing stands on: the level line through its lower end. */
export function ground(diagram: Diagram, { args: [line, open] }: Call): Call[] | undefined {
  const { sketch, drawing } = diagram;
  const ends = isOpen(open, 'Line') ? diagram.read((scope) => scope.line(line)) : undefined;
  if (!ends || !sketch) return undefined;
  const foot = leastBy(ends, (end) => -yOf(sketch, end)) as number;
  const far = drawing.rays(foot).find((other) => slant(sketch, ...ends, foot, other) > 90 - SLACK);
  return far === undefined ? [] : [call('Perpendicular', line as Term, diagram.named('Line', [foot, far]))];
}

/** The edges of a ruler: the longest lines that are drawn parallel. */
export function parallelEdges(diagram: Diagram, { args }: Call): Call[] | undefined {
  const { sketch, drawing, figure } = diagram;
  if (!args.every((line) => isOpen(line, 'Line')) || !sketch) return undefined;
  const lengthOf = (line: Pair): number =>
    Math.max(...pairsOf(figure.pointsOn(...line)).map((ends) => distance(sketch, ...ends)));
  const parallels = pairsOf(drawing.lines).filter(
    ([one, other]) => slant(sketch, ...one, ...other) < SLACK && figure.meet(...one, ...other) === undefined,
  );
  const edges = leastBy(parallels, (pair) => -Math.min(...pair.map(lengthOf)));
  return edges && [call('Parallel', ...edges.map((edge) => diagram.named('Line', edge)))];
}

/** The right angle of each set square: a corner of a drawn triangle, where two lines end at a right angle. */
export function setSquareCorners(diagram: Diagram, { args: [angle] }: Call): Call[] | undefined {
  const { sketch, drawing, figure } = diagram;
  if (!isOpen(angle, 'Angle') || !sketch) return undefined;
  const corners = drawing.triangles
    .flatMap(cornersOf)
    .filter(
      ([a, vertex, b]) =>
        slant(sketch, a, vertex, vertex, b) > 90 - SLACK &&
        [a, b].every((end) => figure.beyond(vertex, end) === undefined),
    );
  const found = uniqueBy(corners, ([, vertex]) => vertex);
  return found.length > 0 ? found.map((corner) => call('RightAngle', diagram.named('Angle', corner))) : undefined;
}
