import { type Box, centreOf, distanceToBox, reachOf } from '../../geometry/boxes.ts';
import { along, bearing, distance, distanceTo, type Position, polar, shareAlong } from '../../geometry/plane.ts';
import { type Cost, weigh } from '../costs.ts';
import { isLooseEnd, type TracedFigure } from '../figure/traced.ts';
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

// Distances are in heights of a line of text.
/** A text's box has about this much blank margin, which may cover a stroke. */
const BOX_MARGIN = 0.2;
/** A text that has only a corner at a segment's middle counts as this far off it. */
const OFF_BY_CORNER = 0.3;
/** Added to a segment's length, since the label of a short one has no room to be at its middle. */
const LABEL_ROOM = 1.5;
/** The way from a label to its segment keeps this share of the length from the ends, where other lines meet. */
const CLEAR_OF_ENDS = 0.1;
/** The share of its box that a text's ink fills, and so needs between an angle's rays. */
const INK_SHARE = 0.8;
/** A point so little beyond a side still counts as on it. */
const ON_SIDE = 0.2;
/** In radians. An arrow must stop far from the vertex of a narrow angle, but even there the distance counts. */
const NARROWEST = 0.3;
/** In radians. An arrow's tip that is further round than this is no more outside. */
const FURTHEST_OUTSIDE = 1.5;

/** What it costs to take a text for the label of a part. The less usual its place is in books, the more. */
export class Placement {
  readonly #traced: TracedFigure;
  readonly #em: number;

  constructor(traced: TracedFigure, em: number) {
    this.#traced = traced;
    this.#em = em;
  }

  /** A length stands close beside the middle of its segment. */
  besideSegment(box: Box, segment: SegmentPart): Cost {
    const centre = centreOf(box);
    const length = distance(segment.from, segment.to);
    const share = shareAlong(segment, centre);
    const foot = along(segment, share);
    const heading = bearing(segment.from, segment.to);
    const gap = distance(centre, foot) - reachOf(box, heading + Math.PI / 2);
    // Beside a slanting line a wide text touches it with one corner, far from the foot of its centre.
    const offset = Math.min(
      Math.abs(share - 0.5) * length,
      distanceToBox(box, along(segment, 0.5)) + OFF_BY_CORNER * this.#em,
    );
    const beyond = Math.max(0, Math.abs(share - 0.5) - 0.5) * length;
    const ends = [segment.from, segment.to];
    const hasLooseEnd = ends.some((end) => !end.printed && isLooseEnd(this.#traced, end));
    return weigh('besideSegment', {
      gap: Math.max(gap, 0) / this.#em,
      overlap: Math.max(-gap / this.#em - BOX_MARGIN, 0),
      beyondEnds: beyond / this.#em,
      offMiddle: offset / (length + LABEL_ROOM * this.#em),
      linesBetween: this.#linesBetween(
        centre,
        along(segment, Math.min(Math.max(share, CLEAR_OF_ENDS), 1 - CLEAR_OF_ENDS)),
      ),
      hasLooseEnd,
      isTailOfLine: hasLooseEnd && (segment.line?.points.length ?? 0) > segment.inner + 2,
      endsAtMinorPoint: ends.some((end) => isOnlyCrossing(this.#traced, end) || isFootOfHeight(this.#traced, end)),
      isDivided: segment.inner > 0,
      innerPoints: segment.inner,
      isInsideOutline: this.#isInsideOutline(centre, segment),
      isDiameter: this.#isDiameter(segment),
    });
  }

  /** An angle's text sits between its rays, as near the vertex as it fits. */
  insideAngle(box: Box, angle: AnglePart): Cost {
    const centre = centreOf(box);
    const away = distance(angle.vertex, centre);
    const off = offMiddle(angle, bearing(angle.vertex, centre));
    const outside = Math.sin(Math.min(Math.max(off - angle.sweep / 2, 0), Math.PI / 2)) * away;
    const normals = [angle.start, angle.start + angle.sweep].map((ray) => reachOf(box, ray + Math.PI / 2));
    const fitsAt = (INK_SHARE * ((normals[0] as number) + (normals[1] as number))) / (2 * Math.sin(angle.sweep / 2));
    const nearest = distanceToBox(box, angle.vertex);
    return weigh('insideAngle', {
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
  besideArc(box: Box, arc: ArcPart): Cost {
    const centre = centreOf(box);
    const { center, radius } = arc.circle;
    const heading = bearing(center, centre);
    const onArc = polar(center, radius, heading);
    const off = offMiddle(arc, heading) / (arc.sweep / 2);
    return weigh('besideArc', {
      gap: distanceToBox(box, onArc) / this.#em,
      offMiddle: off ** 2,
      isBeyondEnds: off > 1,
      isInside: distance(center, centre) < radius,
      innerPoints: arc.inner,
      linesBetween: this.#linesBetween(centre, onArc),
    });
  }

  /** The cost of taking an arrow with this tip to point at the part. */
  pointedAt(tip: Position, part: Part): Cost {
    if (part.kind === 'segment')
      return weigh('pointedAt', {
        gap: distanceTo(part, tip) / this.#em,
        offMiddle: Math.abs(shareAlong(part, tip) - 0.5),
        innerPoints: part.inner,
      });
    const centre = part.kind === 'angle' ? part.vertex : part.circle.center;
    const away = distance(centre, tip) / this.#em;
    const beyond = Math.max(offMiddle(part, bearing(centre, tip)) - part.sweep / 2, 0);
    const outside = { isOutside: beyond > 0, outside: Math.min(beyond, FURTHEST_OUTSIDE) * away };
    if (part.kind === 'arc')
      return weigh('pointedAt', {
        ...outside,
        gap: Math.abs(away - part.circle.radius / this.#em),
        innerPointsOfArc: part.inner,
      });
    return weigh('pointedAt', {
      ...outside,
      fromVertex: away * Math.min(NARROWEST + part.sweep, 1),
      innerRays: part.inner,
      linesBetween: this.#linesBetween(tip, centre),
    });
  }

  /** An outer side is usually labelled from outside, so a text inside the figure mostly belongs to another part. */
  #isInsideOutline(place: Position, { from, to }: SegmentPart): boolean {
    const heading = bearing(from, to);
    const aside = (point: Position): number => distance(from, point) * Math.sin(bearing(from, point) - heading);
    const side = Math.sign(aside(place));
    const offsets = this.#traced.points.map((point) => side * aside(point));
    return Math.min(...offsets) > -ON_SIDE * this.#em && Math.max(...offsets) > this.#em;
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
