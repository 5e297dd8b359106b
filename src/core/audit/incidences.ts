import { uniqueBy } from '../common/lists.ts';
import { distance, distanceTo } from '../geometry/plane.ts';
import { Collinearity } from '../language/collinear.ts';
import { pointNamesIn } from '../language/term.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { type DrawnFigure, nameOf } from './drawn-figure.ts';
import { type Finding, finding } from './finding.ts';

/** A point counts as on a stroke within this share of the slack. */
const ON_STROKE_SHARE = 0.35;
/** A radius is less sure than a line: the centre's keypoint is a little off too. */
const RADIUS_SHARE = 0.06;

/**
 * Points that are drawn on a line or circle, where the literals neither say nor imply so. A point gets one finding for
 * lines and one for circles, however many pass through it.
 */
export function incidenceFindings(drawnFigure: DrawnFigure): Finding[] {
  const { drawing, stated, slack } = drawnFigure;
  const collinear = new Collinearity(stated.map(({ term }) => term));
  const ends = drawing.lines.flatMap(({ from, to }) => [from.name, to.name]);
  const used = new Set([...stated.flatMap(({ term }) => pointNamesIn(term)), ...ends]);
  const points = [...drawing.points.values()].filter(({ name }) => used.has(name));
  const reach = ON_STROKE_SHARE * slack;
  const leftOut = (point: Keypoint, stroke: string, through: Keypoint[]): Finding =>
    finding('left-out', `${point.name} is drawn on ${stroke}, and no literal says so.`, {
      points: [point, ...through].map(({ name }) => name),
    });

  const onLines = drawing.lines.flatMap(({ from, to }) =>
    points
      .filter((point) => Math.min(distance(from, point), distance(to, point)) > slack)
      .filter((point) => distanceTo({ from, to }, point) <= reach)
      .filter(({ name }) => !collinear.lineThrough(from.name, to.name).includes(name))
      .map((point) => leftOut(point, nameOf([from, to]), [from, to])),
  );
  const rims = drawnFigure.rims();
  const concyclic = stated.flatMap(({ term }) => (term.name === 'Concyclic' ? [pointNamesIn(term)] : []));
  const isImplied = ({ name }: Keypoint, rim: Keypoint[]): boolean =>
    concyclic.some((names) => names.includes(name) && rim.filter((each) => names.includes(each.name)).length > 2);
  const onCircles = rims.flatMap(({ centre, points: rim }) => {
    const isAt = (point: Keypoint, radius: number): boolean =>
      Math.abs(distance(centre, point) - radius) <= Math.max(reach, RADIUS_SHARE * radius);
    return points
      .filter((point) => !rims.some((other) => other.centre === centre && other.points.includes(point)))
      .filter((point) => rim.some((other) => isAt(point, distance(centre, other))) && !isImplied(point, rim))
      .map((point) => leftOut(point, `the circle about ${centre.name}`, [centre]));
  });
  return [onLines, onCircles].flatMap((findings) => uniqueBy(findings, ({ points: [name = ''] }) => name));
}
