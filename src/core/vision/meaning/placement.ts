import { along, bearing, distance, distanceTo, type Position, polar, shareAlong } from '../../geometry/plane.ts';
import { centreOf, distanceToBox, reachOf } from '../boxes.ts';
import { isLooseEnd, type TracedFigure } from '../figure/sketch.ts';
import type { Box } from '../reading.ts';
import { strokesBetween } from './obstacles.ts';
import { type Bow, isFootOfHeight, isOnlyCrossing, offMiddle, type Stretch, type Wedge } from './parts.ts';

/** How unlike a book's habits it would be to put a text there for a part. The weights were set on training diagrams. */
export class Placement {
  readonly #sketch: TracedFigure;
  readonly #em: number;

  constructor(sketch: TracedFigure, em: number) {
    this.#sketch = sketch;
    this.#em = em;
  }

  /** A length stands close beside the middle of its segment. */
  besideStretch(box: Box, stretch: Stretch): number {
    const centre = centreOf(box);
    const length = distance(stretch.from, stretch.to);
    const share = shareAlong(stretch, centre);
    const foot = along(stretch, share);
    const heading = bearing(stretch.from, stretch.to);
    const gap = distance(centre, foot) - reachOf(box, heading + Math.PI / 2);
    // Beside a slanting line a wide text touches it with one corner, far from the foot of its centre.
    const offset = Math.min(Math.abs(share - 0.5) * length, distanceToBox(box, along(stretch, 0.5)) + 0.3 * this.#em);
    const beyond = Math.max(0, Math.abs(share - 0.5) - 0.5) * length;
    return (
      (4 * Math.max(gap, 0) + 1.5 * Math.max(-gap - 0.2 * this.#em, 0) + 2 * beyond) / this.#em +
      (10 * offset) / (length + 1.5 * this.#em) +
      3 * this.#linesBetween(centre, along(stretch, Math.min(Math.max(share, 0.1), 0.9))) +
      ([stretch.from, stretch.to].some((end) => !end.printed && isLooseEnd(this.#sketch, end)) ? 3 : 0) +
      ([stretch.from, stretch.to].some((end) => isOnlyCrossing(this.#sketch, end) || isFootOfHeight(this.#sketch, end))
        ? 1.5
        : 0) +
      (stretch.inner > 0 ? 1.2 + 0.5 * stretch.inner : 0) +
      (this.#isInsideOutline(centre, stretch) ? 3 : 0) -
      (this.#isDiameter(stretch) ? 1 : 0)
    );
  }

  /** An angle's text sits between its rays, as near the vertex as it fits. */
  insideWedge(box: Box, wedge: Wedge): number {
    const centre = centreOf(box);
    const away = distance(wedge.vertex, centre);
    const off = offMiddle(wedge, bearing(wedge.vertex, centre));
    const outside = Math.sin(Math.min(Math.max(off - wedge.sweep / 2, 0), Math.PI / 2)) * away;
    const normals = [wedge.start, wedge.start + wedge.sweep].map((ray) => reachOf(box, ray + Math.PI / 2));
    const fitsAt = (0.4 * ((normals[0] as number) + (normals[1] as number))) / Math.sin(wedge.sweep / 2);
    const nearest = distanceToBox(box, wedge.vertex);
    return (
      (2 * Math.min(Math.max(away - fitsAt, 0), nearest) + 0.7 * nearest) / this.#em +
      (outside > 0 ? 4 + (6 * outside) / this.#em : 0) +
      0.8 * Math.min(off / (wedge.sweep / 2), 1) ** 2 +
      3 * this.#linesBetween(centre, wedge.vertex) +
      3 * wedge.inner
    );
  }

  /** An arc's text stands outside the circle, by the arc's middle. */
  besideBow(box: Box, bow: Bow): number {
    const centre = centreOf(box);
    const { center, radius } = bow.circle;
    const heading = bearing(center, centre);
    const gap = distanceToBox(box, polar(center, radius, heading));
    const off = offMiddle(bow, heading) / (bow.sweep / 2);
    const isInside = distance(center, centre) < radius;
    return (
      (3 * gap) / this.#em +
      2.5 * off ** 2 +
      (off > 1 ? 3 : 0) +
      (isInside ? 3 : 0) +
      2 * bow.inner +
      3 * this.#linesBetween(centre, polar(center, radius, heading))
    );
  }

  /** For the tip of an arrow. */
  pointedAt(tip: Position, part: Stretch | Wedge | Bow): number {
    if (part.kind === 'stretch')
      return (6 * distanceTo(part, tip)) / this.#em + 3 * Math.abs(shareAlong(part, tip) - 0.5) + 1.5 * part.inner;
    const centre = part.kind === 'wedge' ? part.vertex : part.circle.center;
    const away = distance(centre, tip);
    const beyond = Math.max(offMiddle(part, bearing(centre, tip)) - part.sweep / 2, 0);
    const outside = beyond > 0 ? 1.5 + (8 * Math.min(beyond, 1.5) * away) / this.#em : 0;
    if (part.kind === 'bow') return (6 * Math.abs(away - part.circle.radius)) / this.#em + outside + 2 * part.inner;
    return (
      (2 * away * Math.min(0.3 + part.sweep, 1)) / this.#em +
      outside +
      3 * part.inner +
      3 * this.#linesBetween(tip, centre)
    );
  }

  /** A side of the outline has room for its length outside, so a text within mostly means something else. */
  #isInsideOutline(place: Position, { from, to }: Stretch): boolean {
    const heading = bearing(from, to);
    const aside = (point: Position): number => distance(from, point) * Math.sin(bearing(from, point) - heading);
    const side = Math.sign(aside(place));
    const offsets = this.#sketch.points.map((point) => side * aside(point));
    return Math.min(...offsets) > -0.2 * this.#em && Math.max(...offsets) > this.#em;
  }

  /** The centre's dot pushes a diameter's length a little to one side. */
  #isDiameter({ from, to, inner, line }: Stretch): boolean {
    return (
      inner === 1 &&
      this.#sketch.circles.some(
        ({ center, points }) => points.includes(from) && points.includes(to) && line?.points.includes(center),
      )
    );
  }

  #linesBetween(from: Position, to: Position): number {
    return strokesBetween(this.#sketch, from, to, 0.15 * this.#em).lines;
  }
}
