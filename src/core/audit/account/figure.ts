import { leastBy, uniqueBy } from '../../common/lists.ts';
import { matchPoints } from '../../compare/align.ts';
import { statedIn } from '../../compare/stated.ts';
import { type DrawnCircle, drawingOf } from '../../geometry/drawing.ts';
import {
  along,
  bearing,
  distance,
  distanceTo,
  polar,
  type Ring,
  type Segment,
  shareAlong,
  sortedAlong,
} from '../../geometry/plane.ts';
import { Collinearity } from '../../language/collinear.ts';
import type { Formalization } from '../../problem/formalization.ts';
import { spanOf, type TracedCircle, type TracedFigure, type TracedLine } from '../../vision/figure/traced.ts';
import { type Parts, partsOf } from '../../vision/meaning/parts.ts';
import { inNamesOfFigure } from '../../vision/naming/figure-names.ts';
import { asFormalization, madeUpNames, type Page, type Reading, type ReadPoint } from '../../vision/reading.ts';
import { InkMap } from './inked.ts';

/** In heights of a line of text: how far from a stroke a point on it may be. */
const ON_LINE = 0.13;
const ON_CIRCLE = 0.2;
const NEAR_CIRCLE = 0.4;
/** An incidence that the labels state may be this many times as far off as one that they are asked to state. */
export const LENIENCY = 1.6;
const LEAST_REACH_PX = 2;
const SURE_LINE = 0.9;
/** As shares of the radius: how far a circle of the labels may be from the drawn one that it means. */
const OFF_CENTRE = 0.25;
const OFF_RADIUS = 0.12;
const LEAST_DRAWN_SHARE_OF_CIRCLE = 0.2;
const SAMPLES_ON_CIRCLE = 48;

interface Ends extends Segment {
  from: ReadPoint;
  to: ReadPoint;
}

/**
 * The labels' figure laid over the page, as the diagram parser would have traced it. Texts and marks are then judged
 * against the labels' own parts, so the parser need not have found the same figure.
 */
export class LaidFigure {
  readonly labels: Formalization;
  readonly reading: Reading;
  readonly page: Page;
  readonly ink: InkMap;
  /** Only the strokes that the ink bears out. A keypoint stands where the parser sees it, so that one fault makes one gap. */
  readonly traced: TracedFigure;
  readonly parts: Parts;
  /** The circles that the parser sees. */
  readonly rings: DrawnCircle[];
  /** For a keypoint's name, the point that the parser sees there. */
  readonly partners = new Map<string, ReadPoint>();
  readonly undrawnLines: [string, string][] = [];
  readonly undrawnCircles: string[] = [];
  readonly #points: Map<string, ReadPoint>;
  /** Which points share a line by the labels, and by the parser in its own names. */
  readonly #stated: Collinearity;
  readonly #seen: Collinearity;
  #inOurNames: Reading | undefined;

  constructor(labels: Formalization, reading: Reading, page: Page) {
    this.labels = labels;
    this.reading = reading;
    this.page = page;
    this.ink = new InkMap(page.ink, page.em);
    const pairs = matchPoints(asFormalization(reading), labels, { misplaced: 'named', madeUp: madeUpNames(reading) });
    for (const point of reading.points) {
      const name = pairs.get(point.name);
      if (name !== undefined) this.partners.set(name, point);
    }
    this.#points = new Map(
      labels.points.map((own) => [own.name, { confidence: 1, ...own, ...this.partners.get(own.name), name: own.name }]),
    );
    this.#stated = new Collinearity(statedIn(labels.literals).map(({ term }) => term));
    this.#seen = new Collinearity(statedIn(reading.literals).map(({ term }) => term));
    this.rings = drawingOf(asFormalization(reading)).circles;
    this.traced = { points: [...this.#points.values()], lines: this.#lines(), circles: this.#circles() };
    this.parts = partsOf(this.traced);
  }

  /** The reading in the labels' names, for the edits that would close a gap. */
  get inOurNames(): Reading {
    this.#inOurNames ??= inNamesOfFigure(this.reading, this.labels);
    return this.#inOurNames;
  }

  point(name: string | undefined): ReadPoint | undefined {
    return this.#points.get(name ?? '');
  }

  /** A length in heights of a line of text, in pixels. */
  reach(ems: number): number {
    return Math.max(LEAST_REACH_PX, ems * this.page.em);
  }

  isInked(segment: Segment): boolean {
    return this.ink.isStroke(
      segment,
      this.reading.texts.map(({ box }) => box),
    );
  }

  /** The parser also sees strokes that are too pale to count as ink. */
  isStroke(ends: Ends): boolean {
    const [a, b] = [ends.from, ends.to].map(({ name }) => this.partners.get(name)?.name ?? '');
    const isSeen = this.reading.lines.some(
      (line) => line.confidence >= SURE_LINE && [a, b].every((end) => line.ends.includes(end as string)),
    );
    return isSeen || (this.isInked(ends) && !this.#hugsCircle(ends));
  }

  /** A short chord runs through the circle's own ink, whether it is drawn or not. */
  #hugsCircle(ends: Ends): boolean {
    const places = [ends.from, along(ends, 0.5), ends.to];
    return this.rings.some((ring) => places.every((place) => distanceTo(ring, place) <= this.reach(NEAR_CIRCLE)));
  }

  /** Whether the point is on the segment by the labels' word or the parser's, and not by a few pixels' chance. */
  #isOnLine(point: ReadPoint, ends: Ends): boolean {
    const { from, to } = ends;
    if (this.#stated.isBetween(point.name, from.name, to.name)) return this.isOnSegment(point, ends, LENIENCY);
    const [seen, a, b] = [point, from, to].map(({ name }) => this.partners.get(name)?.name);
    return this.isOnSegment(point, ends) && (seen && a && b ? this.#seen.isBetween(seen, a, b) : !point.implied);
  }

  isOnSegment(point: ReadPoint, segment: Segment, leniency = 1): boolean {
    const share = shareAlong(segment, point);
    return share > 0 && share < 1 && distanceTo(segment, point) <= leniency * this.reach(ON_LINE);
  }

  isOnRing(point: ReadPoint, ring: Ring, leniency = 1): boolean {
    return distanceTo(ring, point) <= leniency * this.reach(ON_CIRCLE);
  }

  #lines(): TracedLine[] {
    const lines: ReadPoint[][] = [];
    const segments = this.labels.lines.flatMap((ends) => {
      const [from, to] = ends.map((name) => this.point(name));
      return from && to && from !== to ? [{ from, to, ends }] : [];
    });
    for (const segment of segments.sort((a, b) => distance(b.from, b.to) - distance(a.from, a.to))) {
      const { from, to } = segment;
      if (lines.some((line) => line.includes(from) && line.includes(to))) continue;
      // Nothing is drawn at an implied centre, so no stroke ends there.
      if (from.implied || to.implied || !this.isStroke(segment)) {
        this.undrawnLines.push(segment.ends);
        continue;
      }
      let points = [from, ...this.#pointsOn(segment), to];
      for (const other of [...lines]) {
        const joined = other.some((point) => points.includes(point)) && this.#straight([...points, ...other], segment);
        if (!joined) continue;
        points = joined;
        lines.splice(lines.indexOf(other), 1);
      }
      lines.push(points);
    }
    return lines.map((points) => ({ points, confidence: 1 }));
  }

  #pointsOn(segment: Ends): ReadPoint[] {
    const inner = [...this.#points.values()].filter((point) => point !== segment.from && point !== segment.to);
    return sortedAlong(
      segment,
      inner.filter((point) => this.#isOnLine(point, segment)),
    );
  }

  /** The points in order, if they are on one line. */
  #straight(points: readonly ReadPoint[], direction: Segment): ReadPoint[] | undefined {
    const sorted = sortedAlong(direction, [...new Set(points)]);
    const whole = spanOf({ points: sorted });
    return sorted.slice(1, -1).every((point) => this.#isOnLine(point, whole)) ? sorted : undefined;
  }

  #circles(): TracedCircle[] {
    const own = drawingOf(this.labels).circles;
    const rings = uniqueBy(this.labels.circles, ({ center }) => center).flatMap(({ center: name }) => {
      const center = this.point(name);
      if (!center) return [];
      const about = this.rings.filter((ring) => distance(ring.center, center) < OFF_CENTRE * ring.radius);
      const stated = own.filter((ring) => ring.center.name === name);
      // A circle with no point on it has no radius in the labels.
      const found = (stated.length > 0 ? stated : about).flatMap(({ radius }) => {
        const misfit = (ring: Ring): number => Math.abs(ring.radius - radius) + distance(ring.center, center) / 2;
        const alike = leastBy(about, misfit);
        if (alike && misfit(alike) < 2 * OFF_RADIUS * radius) return [{ center, ring: alike as Ring }];
        return this.#isDrawn({ center, radius }) ? [{ center, ring: { center, radius } }] : [];
      });
      if (found.length === 0) this.undrawnCircles.push(name);
      return uniqueBy(found, ({ ring }) => ring.radius);
    });
    return rings.map(({ center, ring }) => {
      const isDrawnAt = (angle: number): boolean => this.ink.isInked(polar(ring.center, ring.radius, angle));
      const points = [...this.#points.values()]
        .filter((point) => point !== center && this.isOnRing(point, ring))
        .sort((a, b) => bearing(center, a) - bearing(center, b));
      return { center, radius: ring.radius, points, isDrawnAt, confidence: 1 };
    });
  }

  #isDrawn({ center, radius }: Ring): boolean {
    const angles = Array.from({ length: SAMPLES_ON_CIRCLE }, (_, step) => (2 * Math.PI * step) / SAMPLES_ON_CIRCLE);
    const inked = angles.filter((angle) => this.ink.isInked(polar(center, radius, angle)));
    return inked.length >= LEAST_DRAWN_SHARE_OF_CIRCLE * SAMPLES_ON_CIRCLE;
  }
}
