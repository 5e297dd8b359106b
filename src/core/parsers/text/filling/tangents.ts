import { leastBy, type Pair, pairsOf } from '../../../common/lists.ts';
import type { Call } from '../../../language/term.ts';
import { slant } from '../../../solver/figure/layout.ts';
import { call } from '../../../solver/figure/terms.ts';
import { type Diagram, isOpen } from './diagram.ts';

/** How far from a right angle to the radius, in degrees, a tangent may be drawn. Annotated centres are often off. */
const SLACK = 30;

/** "Segments that appear to be tangent" are all of those that do, which is none where every line cuts the circle. */
export function tangents(diagram: Diagram, { args: [line, circle] }: Call): Call[] | undefined {
  const { figure, drawing } = diagram;
  if (!isOpen(line, 'Line')) return undefined;
  const circles = isOpen(circle)
    ? [...figure.circles.keys()]
    : [diagram.read((scope) => scope.circle(circle)) ?? []].flat();
  const centres = figure.circles.map(({ centre }) => centre);
  // `Circle(O)` would not say which of two concentric circles is meant.
  if (circles.length === 0 || new Set(centres).size < centres.length) return undefined;
  const outside = circles.flatMap((index) =>
    drawing.lines.filter((ends) => !cuts(diagram, ends, index)).map((ends) => ({ ends: extent(diagram, ends), index })),
  );
  const found = outside
    .filter(({ ends, index }) => touches(diagram, ends, index))
    .map(({ ends, index }) =>
      call('Tangent', diagram.named('Line', ends), diagram.named('Circle', [figure.circle(index).centre])),
    );
  return found.length > 0 || (outside.length === 0 && drawing.lines.length > 0) ? found : undefined;
}

export function cuts({ figure }: Diagram, ends: Pair, circle: number): boolean {
  const { centre, points } = figure.circle(circle);
  const onLine = figure.pointsOn(...ends);
  const isInside = (point: number): boolean =>
    point === centre || pairsOf([centre, ...points]).some(([a, b]) => figure.between(a, point, b));
  return onLine.filter((point) => points.includes(point)).length > 1 || onLine.some(isInside);
}

function touches({ figure, sketch }: Diagram, ends: Pair, circle: number): boolean {
  const { centre, points } = figure.circle(circle);
  const contact = points.find((point) => figure.isOn(point, ...ends));
  return contact !== undefined && (!sketch || slant(sketch, centre, contact, ...ends) > 90 - SLACK);
}

/** The two outermost points of a drawn line. */
export function extent({ figure }: Diagram, ends: Pair): Pair {
  return leastBy(pairsOf(figure.pointsOn(...ends)), (pair) => -figure.pointsBetween(...pair).length) ?? ends;
}
