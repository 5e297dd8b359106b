import { type Box, centreOf, distanceToBox, reachOf } from '../../geometry/boxes.ts';
import { along, bearing, distance, distanceTo, type Position, polar, shareAlong } from '../../geometry/plane.ts';
import { isLooseEnd, type TracedFigure } from '../figure/traced.ts';
import { weighted } from './features.ts';
import { linesBetween } from './obstacles.ts';
import {
  type AnglePart,
  type ArcPart,
  isFootOfHeight,
  isOnlyCrossing,
  offMiddle,
  type Part,
  type SegmentPart,
} from './parts.ts';

// The weights were set on training diagrams. Distances are in heights of a line of text.
const SEGMENT_WEIGHTS = {
  gap: 4,
  overlap: 1.5,
  beyondEnds: 2,
  offMiddle: 10,
  linesBetween: 3,
  hasLooseEnd: 3,
  endsAtMinorPoint: 1.5,
  isDivided: 1.2,
  innerPoints: 0.5,
  isInsideOutline: 3,
  isDiameter: -1,
};
const ANGLE_WEIGHTS = { tooFar: 2, gap: 0.7, isOutside: 4, outside: 6, offMiddle: 0.8, linesBetween: 3, innerRays: 3 };
const ARC_WEIGHTS = { gap: 3, offMiddle: 2.5, isBeyondEnds: 3, isInside: 3, innerPoints: 2, linesBetween: 3 };

/** What it costs to take a text for the label of a part. The less usual its place is in books, the more. */
export class Placement {
  readonly #traced: TracedFigure;
  readonly #em: number;

  constructor(traced: TracedFigure, em: number) {
    this.#traced = traced;
    this.#em = em;
  }

  /** A length stands close beside the middle of its segment. */
  besideSegment(box: Box, segment: SegmentPart): number {
    const centre = centreOf(box);
    const length = distance(segment.from, segment.to);
    const share = shareAlong(segment, centre);
    const foot = along(segment, share);
    const heading = bearing(segment.from, segment.to);
    const gap = distance(centre, foot) - reachOf(box, heading + Math.PI / 2);
    // Beside a slanting line a wide text touches it with one corner, far from the foot of its centre.
    const offset = Math.min(Math.abs(share - 0.5) * length, distanceToBox(box, along(segment, 0.5)) + 0.3 * this.#em);
    const beyond = Math.max(0, Math.abs(share - 0.5) - 0.5) * length;
    const ends = [segment.from, segment.to];
    return weighted(SEGMENT_WEIGHTS, {
      gap: Math.max(gap, 0) / this.#em,
      overlap: Math.max(-gap / this.#em - 0.2, 0),
      beyondEnds: beyond / this.#em,
      offMiddle: offset / (length + 1.5 * this.#em),
      linesBetween: this.#linesBetween(centre, along(segment, Math.min(Math.max(share, 0.1), 0.9))),
      hasLooseEnd: ends.some((end) => !end.printed && isLooseEnd(this.#traced, end)),
      endsAtMinorPoint: ends.some((end) => isOnlyCrossing(this.#traced, end) || isFootOfHeight(this.#traced, end)),
      isDivided: segment.inner > 0,
      innerPoints: segment.inner,
      isInsideOutline: this.#isInsideOutline(centre, segment),
      isDiameter: this.#isDiameter(segment),
    });
  }

  /** An angle's text sits between its rays, as near the vertex as it fits. */
  insideAngle(box: Box, angle: AnglePart): number {
    const centre = centreOf(box);
    const away = distance(angle.vertex, centre);
    const off = offMiddle(angle, bearing(angle.vertex, centre));
    const outside = Math.sin(Math.min(Math.max(off - angle.sweep / 2, 0), Math.PI / 2)) * away;
    const normals = [angle.start, angle.start + angle.sweep].map((ray) => reachOf(box, ray + Math.PI / 2));
    const fitsAt = (0.4 * ((normals[0] as number) + (normals[1] as number))) / Math.sin(angle.sweep / 2);
    const nearest = distanceToBox(box, angle.vertex);
    return weighted(ANGLE_WEIGHTS, {
      tooFar: Math.min(Math.max(away - fitsAt, 0), nearest) / this.#em,
      gap: nearest / this.#em,
      isOutside: outside > 0,
      outside: outside / this.#em,
      offMiddle: Math.min(off / (angle.sweep / 2), 1) ** 2,
      linesBetween: this.#linesBetween(centre, angle.vertex),
      innerRays: angle.inner,
    });
  }

  /** An arc's text stands outside the circle, by the arc's middle. */
  besideArc(box: Box, arc: ArcPart): number {
    const centre = centreOf(box);
    const { center, radius } = arc.circle;
    const heading = bearing(center, centre);
    const onArc = polar(center, radius, heading);
    const off = offMiddle(arc, heading) / (arc.sweep / 2);
    return weighted(ARC_WEIGHTS, {
      gap: distanceToBox(box, onArc) / this.#em,
      offMiddle: off ** 2,
      isBeyondEnds: off > 1,
      isInside: distance(center, centre) < radius,
      innerPoints: arc.inner,
      linesBetween: this.#linesBetween(centre, onArc),
    });
  }

  /** The cost of taking an arrow with this tip to point at the part. */
  pointedAt(tip: Position, part: Part): number {
    if (part.kind === 'segment')
      return (6 * distanceTo(part, tip)) / this.#em + 3 * Math.abs(shareAlong(part, tip) - 0.5) + 1.5 * part.inner;
    const centre = part.kind === 'angle' ? part.vertex : part.circle.center;
    const away = distance(centre, tip);
    const beyond = Math.max(offMiddle(part, bearing(centre, tip)) - part.sweep / 2, 0);
    const outside = beyond > 0 ? 1.5 + (8 * Math.min(beyond, 1.5) * away) / this.#em : 0;
    if (part.kind === 'arc') return (6 * Math.abs(away - part.circle.radius)) / this.#em + outside + 2 * part.inner;
    return (
      (2 * away * Math.min(0.3 + part.sweep, 1)) / this.#em +
      outside +
      3 * part.inner +
      3 * this.#linesBetween(tip, centre)
    );
  }

  /** An outer side is usually labelled from outside, so a text inside the figure mostly belongs to another part. */
  #isInsideOutline(place: Position, { from, to }: SegmentPart): boolean {
    const heading = bearing(from, to);
    const aside = (point: Position): number => distance(from, point) * Math.sin(bearing(from, point) - heading);
    const side = Math.sign(aside(place));
    const offsets = this.#traced.points.map((point) => side * aside(point));
    return Math.min(...offsets) > -0.2 * this.#em && Math.max(...offsets) > this.#em;
  }

  /** The centre's dot pushes a diameter's length a little to one side. */
  #isDiameter({ from, to, inner, line }: SegmentPart): boolean {
    return (
      inner === 1 &&
      this.#traced.circles.some(
        ({ center, points }) => points.includes(from) && points.includes(to) && line?.points.includes(center),
      )
    );
  }

  #linesBetween(from: Position, to: Position): number {
    return linesBetween(this.#traced, from, to, this.#em);
  }
}
