import { cycleKey, sidesOf, uniqueBy } from '../../../common/lists.ts';
import type { PredicateName } from '../../../language/predicates.ts';
import { CORNER_COUNTS, layersOf } from '../../../language/shapes.ts';
import type { Call } from '../../../language/term.ts';
import { type Condition, UNITS } from '../../../relations/conditions.ts';
import { definitionOf, type Incidences, type RelationName, relationStatedBy } from '../../../relations/definitions.ts';
import type { Sketch } from '../../../solver/figure/layout.ts';
import type { Diagram } from './diagram.ts';

export type Corners = readonly number[];

/** How far a drawing may be from a shape that it looks like: in degrees, as the logarithm of a ratio, and in pixels. */
const SLACK = { degrees: 4, factor: 0.08, distance: 3 };
/** For each kind of quadrilateral, the narrower kinds that are examples of it. */
export const SPECIAL_CASES: Partial<Record<PredicateName, PredicateName[]>> = {
  Parallelogram: ['Rectangle', 'Rhombus', 'Square'],
  Rectangle: ['Square'],
  Rhombus: ['Square'],
  Square: [],
  Trapezoid: [],
  Kite: [],
};
/** The kinds of polygon need neither circles nor incidences. */
const NO_INCIDENCES = {} as Incidences;

function looksLike(sketch: Sketch, corners: Corners, kind: RelationName): boolean {
  const holds = (condition: Condition): boolean =>
    Math.abs(condition.deviation(sketch)) <= SLACK[UNITS[condition.kind]];
  const isKind = definitionOf(kind)
    .cases(NO_INCIDENCES, ...corners)
    .some((conditions) => conditions.every(holds));
  // Nobody calls a parallelogram "the trapezoid".
  return isKind && !(kind === 'trapezoid' && looksLike(sketch, corners, 'parallelogram'));
}

/** The drawn polygons that look like an open term such as `Equilateral(Triangle($))`. None without keypoints. */
export function lookalikes({ drawing, sketch, spoken }: Diagram, term: Call): Corners[] {
  const layers = layersOf(term);
  const { name: core } = layers.at(-1) as Call;
  const count = CORNER_COUNTS[core];
  if (!sketch || count === undefined) return [];
  const kinds = layers.flatMap(({ name }) => relationStatedBy(name)?.name ?? []);
  const drawn: Corners[] =
    count === 3
      ? drawing.triangles
      : count === 4
        ? drawing.quadrilaterals
        : [...drawing.polygons(), drawing.outline() ?? []].filter(({ length }) =>
            count ? length === count : length > 2,
          );
  // Beside "the square", "the rectangle" is no square.
  const special = (SPECIAL_CASES[core] ?? []).flatMap(
    (name) => (spoken.has(name) && relationStatedBy(name)?.name) || [],
  );
  return uniqueBy(drawn, cycleKey).filter(
    (corners) =>
      kinds.every((kind) => looksLike(sketch, corners, kind)) &&
      !special.some((kind) => looksLike(sketch, corners, kind)),
  );
}

export function liesWithin({ figure }: Diagram, inner: Corners, outer: Corners): boolean {
  const isOnSide = (point: number): boolean =>
    sidesOf(outer).some(([a, b]) => point === a || figure.between(a, point, b));
  return inner.length > 0 && inner.every((point) => isOnSide(point) || figure.layout.encloses(outer, point));
}
