import { pairsOf, uniqueBy } from '../common/lists.ts';
import { distance, distanceTo, type Segment } from '../geometry/plane.ts';
import { Collinearity } from '../language/collinear.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { keysAmong, statedIn } from './case.ts';
import { angleAt, angleBetween, type DrawnFigure, nameOf } from './drawn-figure.ts';

/** Something that the keypoints show and no literal says. */
export interface Mark {
  kind: 'on-line' | 'on-circle' | 'perpendicular' | 'parallel' | 'equal-lengths' | 'equal-angles';
  text: string;
  /** What the keypoints show, as a clause. */
  shows: string;
  /** How far the drawing is off: 0 is exact, and 1 is the most that still counts. */
  miss: number;
}

type Ends = [Keypoint, Keypoint];

const DEGREES = 3;
const LENGTH_SHARE = 0.03;
/** A point counts as on a stroke within this share of the slack. */
const SNUG = 0.35;
/** A radius is less sure than a line: the centre's keypoint is a little off too. */
const RADIUS_SHARE = 0.06;

const line = (ends: Ends): string => `Line(${ends[0].name}, ${ends[1].name})`;

/** Points that are drawn on a line or circle, where the literals neither say nor imply so. */
export function unstatedIncidences(drawnFigure: DrawnFigure): Mark[] {
  const collinear = new Collinearity(drawnFigure.stated.map(({ term }) => term));
  const points = [...drawnFigure.drawing.points.values()];
  const reach = SNUG * drawnFigure.slack;
  const onLines = drawnFigure.drawing.lines.flatMap(({ from, to }) =>
    points
      .filter((point) => isInside({ from, to }, point, drawnFigure))
      .filter(({ name }) => !collinear.lineThrough(from.name, to.name).includes(name))
      .map(
        (point): Mark => ({
          kind: 'on-line',
          text: `PointLiesOnLine(${point.name}, ${line([from, to])})`,
          shows: `${point.name} is drawn on ${nameOf([from, to])}`,
          miss: distanceTo({ from, to }, point) / reach,
        }),
      ),
  );
  const rims = drawnFigure.rims();
  const onCircles = rims.flatMap(({ circle, centre, points: rim }) => {
    const radii = rim.map((point) => distance(centre, point));
    const missOf = (point: Keypoint): number =>
      Math.min(
        ...radii.map((radius) => Math.abs(distance(centre, point) - radius) / Math.max(reach, RADIUS_SHARE * radius)),
      );
    return points
      .filter((point) => !rims.some((other) => other.centre === centre && other.points.includes(point)))
      .map(
        (point): Mark => ({
          kind: 'on-circle',
          text: `PointLiesOnCircle(${point.name}, ${circle})`,
          shows: `${point.name} is drawn on the circle about ${centre.name}`,
          miss: missOf(point),
        }),
      );
  });
  return unstated(drawnFigure, [...onLines, ...onCircles]);
}

/** Right angles, parallels and equal parts that are drawn so. A diagram may show these by chance. */
export function unstatedRelations(drawnFigure: DrawnFigure): Mark[] {
  const segments = uniqueBy(
    drawnFigure.drawing.lines.filter(({ from, to }) => from !== to).map(({ from, to }): Ends => [from, to]),
    (ends) => `${ends.map(({ name }) => name).sort()}`,
  );
  const corners = pairsOf(segments).flatMap(([first, second]): [Keypoint, Keypoint, Keypoint][] => {
    const vertex = first.find((end) => second.includes(end));
    const [a, b] = [first, second].map((ends) => ends.find((end) => end !== vertex));
    return vertex && a && b ? [[a, vertex, b]] : [];
  });
  const rightAngles = corners.map(
    ([a, vertex, b]): Mark => ({
      kind: 'perpendicular',
      text: `Perpendicular(${line([a, vertex])}, ${line([b, vertex])})`,
      shows: `∠${nameOf([a, vertex, b])} is drawn as ${Math.round(angleAt(a, vertex, b))}°`,
      miss: Math.abs(angleAt(a, vertex, b) - 90) / DEGREES,
    }),
  );
  const ofPairs = pairsOf(segments).flatMap(([first, second]): Mark[] => {
    const both = `${nameOf(first)} and ${nameOf(second)}`;
    const areInLine = second.some((end) => first.includes(end) || angleBetween(first, [first[0], end]) < DEGREES);
    return [
      {
        kind: 'parallel',
        text: `Parallel(${line(first)}, ${line(second)})`,
        shows: `${both} are drawn parallel`,
        miss: areInLine ? Infinity : angleBetween(first, second) / DEGREES,
      },
      {
        kind: 'equal-lengths',
        text: `Equals(LengthOf(${line(first)}), LengthOf(${line(second)}))`,
        shows: `${both} are drawn equally long`,
        miss: Math.abs(distance(...first) / distance(...second) - 1) / LENGTH_SHARE,
      },
    ];
  });
  const halves = [...Map.groupBy(corners, ([, vertex]) => vertex).values()]
    .flatMap(pairsOf)
    .filter(([first, second]) => new Set([...first, ...second]).size === 4 && angleAt(...first) < 90 - DEGREES)
    .map(([first, second]): Mark => {
      const [left, right] = [first, second].map(
        (corner) => `MeasureOf(Angle(${corner.map(({ name }) => name).join(', ')}))`,
      );
      const [a, b] = [first.find((end) => !second.includes(end)), second.find((end) => !first.includes(end))] as Ends;
      const isOneAngle = angleAt(a, first[1], b) < 2 * DEGREES;
      return {
        kind: 'equal-angles',
        text: `Equals(${left}, ${right})`,
        shows: `∠${nameOf(first)} and ∠${nameOf(second)} are drawn equal`,
        miss: isOneAngle ? Infinity : Math.abs(angleAt(...first) - angleAt(...second)) / DEGREES,
      };
    });
  return unstated(drawnFigure, [...rightAngles, ...ofPairs, ...halves]);
}

function isInside(segment: Segment, point: Keypoint, { slack }: DrawnFigure): boolean {
  const isClearOfEnds = Math.min(distance(segment.from, point), distance(segment.to, point)) > slack;
  return isClearOfEnds && distanceTo(segment, point) <= SNUG * slack;
}

function unstated(drawnFigure: DrawnFigure, marks: Mark[]): Mark[] {
  const keyOf = keysAmong(drawnFigure.stated);
  const said = new Set(drawnFigure.stated.map(({ term }) => keyOf(term)));
  const fitting = statedIn(marks.filter(({ miss }) => miss <= 1)).filter(({ term }) => !said.has(keyOf(term)));
  return uniqueBy(fitting, ({ term }) => keyOf(term));
}
