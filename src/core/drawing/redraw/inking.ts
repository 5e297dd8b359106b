import type { LaidFigure } from '../../audit/account/figure.ts';
import { sidesOf } from '../../common/lists.ts';
import { centreOf, distanceToBox } from '../../geometry/boxes.ts';
import {
  bearing,
  DEGREE,
  distance,
  distanceTo,
  type Position,
  polar,
  type Segment,
  sweep,
} from '../../geometry/plane.ts';
import { alongArc } from '../../geometry/polygon.ts';
import { spanOf, type TracedCircle } from '../../vision/figure/traced.ts';
import { FULL_TURN } from '../diagram.ts';
import type { LineEnd, OutlineCircle } from './outline.ts';

// Lengths are in heights of a line of text.
/** So far from a stroke's middle its own ink reaches. */
const HALF_WIDTH = 0.14;
const DASHES = { leastSteps: 1.2, leastBlanks: 2, longest: 1.6 };
const OVERHANG = { least: 0.8, drawn: 1.5, most: 3.5, longestBlank: 0.25 };
const ARROWHEAD = { length: 0.75, wing: 0.45, wider: 1.75 };
const DOT = { radius: 0.17, samples: 16, leastShare: 0.75 };
/** A part of a circle is drawn if half of it has ink nearby. Scans are often out of round by this share of the radius. */
const ARC = { step: 6 * DEGREE, outOfRound: 0.12, leastShare: 0.5 };

/** Reads from the original's ink what its labels do not say: dashes, dots, arrowheads, and how far strokes run. */
export class Inking {
  readonly #figure: LaidFigure;
  readonly #em: number;
  /** The ink that is no lettering. */
  readonly #places: Position[];

  constructor(figure: LaidFigure) {
    this.#figure = figure;
    this.#em = figure.page.em;
    this.#places = figure.ink.places.filter((place) => !this.#isUnderText(place));
  }

  isDashed(piece: Segment): boolean {
    const length = distance(piece.from, piece.to);
    const heading = bearing(piece.from, piece.to);
    const inked = this.#beside(piece.from, heading, 2 * HALF_WIDTH).filter(({ ahead }) => ahead > 0 && ahead < length);
    // Cells that touch, even at a corner, are at most this far apart along the line.
    const step = this.#figure.ink.cell * (Math.abs(Math.cos(heading)) + Math.abs(Math.sin(heading)));
    const blanks = inked.slice(1).filter(({ ahead }, index) => {
      const apart = ahead - (inked[index]?.ahead ?? 0);
      return apart > DASHES.leastSteps * step && !this.#isUnderText(polar(piece.from, ahead - apart / 2, heading));
    });
    return blanks.length >= Math.max(DASHES.leastBlanks, length / (DASHES.longest * this.#em));
  }

  /** The end at `to`. Only a loose end, or one that overhangs, can have an arrowhead. */
  endOf({ from, to }: Segment, isLoose: boolean): LineEnd {
    const heading = bearing(from, to);
    const em = this.#em;
    let reach = 0;
    for (const { ahead } of this.#beside(to, heading, HALF_WIDTH))
      if (ahead > reach && ahead < reach + OVERHANG.longestBlank * em + this.#figure.ink.cell) reach = ahead;
    const beyond = { from: to, to: polar(to, reach, heading) };
    const overhangs =
      reach > OVERHANG.least * em && !this.#isOnOtherStroke(beyond.to) && !this.#leadsToDimension(beyond);
    const hasArrowhead = (isLoose || overhangs) && this.#hasArrowhead(polar(to, reach, heading), heading);
    return { overhang: overhangs ? Math.max(OVERHANG.drawn, Math.min(reach / em, OVERHANG.most)) : 0, hasArrowhead };
  }

  /** A dot has ink all round its point, also between the strokes. */
  hasDot(point: Position): boolean {
    const { cell } = this.#figure.ink;
    const near = this.#places.filter((place) => distance(place, point) < 2 * DOT.radius * this.#em + cell);
    const rim = Array.from({ length: DOT.samples }, (_, step) =>
      polar(point, DOT.radius * this.#em + cell / 2, (FULL_TURN * step) / DOT.samples),
    );
    const inked = rim.filter((sample) => near.some((place) => distance(place, sample) <= cell));
    return inked.length >= DOT.leastShare * DOT.samples;
  }

  partsOf({ center, radius, points }: TracedCircle): OutlineCircle['parts'] {
    const stepAt = (place: Position): number => Math.floor(sweep(0, bearing(center, place)) / ARC.step);
    const near = this.#figure.ink.places.filter(
      (place) => distanceTo({ center, radius }, place) < ARC.outOfRound * radius,
    );
    const inked = new Set(near.map(stepAt));
    const pieces = points.length > 1 ? sidesOf(points) : [];
    const drawn = pieces.filter(([from, to]) => {
      const samples = alongArc(
        { center, radius },
        bearing(center, from),
        sweep(bearing(center, from), bearing(center, to)),
      );
      return samples.filter((sample) => inked.has(stepAt(sample))).length >= ARC.leastShare * samples.length;
    });
    return drawn.length === pieces.length || drawn.length === 0
      ? undefined
      : drawn.map(([from, to]) => [from.name, to.name]);
  }

  /** The stroke is much wider just before its tip than further back. */
  #hasArrowhead(tip: Position, heading: number): boolean {
    const length = ARROWHEAD.length * this.#em;
    const beside = this.#beside(tip, heading + Math.PI, ARROWHEAD.wing);
    const widthAt = (from: number): number => {
      const offsets = beside.filter(({ ahead }) => ahead > from && ahead < from + length).map(({ aside }) => aside);
      return Math.max(0, ...offsets) - Math.min(0, ...offsets) + this.#figure.ink.cell;
    };
    const isDot = this.#figure.traced.points.some((point) => point.printed && distance(point, tip) < length / 2);
    return !isDot && widthAt(0) > ARROWHEAD.wider * Math.min(widthAt(1.2 * length), widthAt(2.2 * length));
  }

  /** The ink within so many heights of a line, in order along it. */
  #beside(origin: Position, heading: number, within: number): { ahead: number; aside: number }[] {
    const [cos, sin, reach] = [Math.cos(heading), Math.sin(heading), this.#figure.reach(within)];
    return this.#places
      .filter(({ x, y }) => Math.abs((y - origin.y) * cos - (x - origin.x) * sin) <= reach)
      .map(({ x, y }) => ({
        ahead: (x - origin.x) * cos + (y - origin.y) * sin,
        aside: (y - origin.y) * cos - (x - origin.x) * sin,
      }))
      .sort((a, b) => a.ahead - b.ahead);
  }

  #isOnOtherStroke(place: Position): boolean {
    const { lines, circles } = this.#figure.traced;
    return [...lines.map(spanOf), ...circles].some((stroke) => distanceTo(stroke, place) < 3 * HALF_WIDTH * this.#em);
  }

  #leadsToDimension(stroke: Segment): boolean {
    return this.#figure.page.marks.some(
      ({ family, box }) => ['dimension', 'head'].includes(family) && distanceTo(stroke, centreOf(box)) < this.#em,
    );
  }

  #isUnderText(place: Position): boolean {
    return this.#figure.reading.texts.some(({ box }) => distanceToBox(box, place) === 0);
  }
}
