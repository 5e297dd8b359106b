import { uniqueBy } from '../common/lists.ts';
import { distance, distanceTo, type Segment } from '../geometry/plane.ts';
import { Collinearity } from '../language/collinear.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { keysAmong, statedIn } from './case.ts';
import { type DrawnFigure, nameOf } from './drawn-figure.ts';

/** Something that the keypoints show and no literal says. */
export interface Mark {
  kind: 'on-line' | 'on-circle';
  text: string;
  /** What the keypoints show, as a clause. */
  shows: string;
  /** How far the drawing is off: 0 is exact, and 1 is the most that still counts. */
  miss: number;
}

type Ends = [Keypoint, Keypoint];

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
