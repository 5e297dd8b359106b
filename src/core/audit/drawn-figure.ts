import { type Drawing, drawingOf } from '../geometry/drawing.ts';
import { along, bearing, diagonal, distance, distanceTo, type Position, sweep } from '../geometry/plane.ts';
import { constantValue } from '../language/evaluate.ts';
import { printLiteral } from '../language/print.ts';
import { type Call, isCall, pointArgs, type Term } from '../language/term.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { type AuditCase, type Stated, statedIn } from './case.ts';

const LEAST_SLACK_PX = 6;
const SLACK_AS_SHARE_OF_FIGURE = 0.03;
const ALONG_A_STROKE = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** A quantity as it is drawn: pixels, or degrees from 0 to 180. */
export interface Sighted {
  kind: 'length' | 'angle';
  size: number;
  name: string;
}

/** Ruler and protractor on the keypoints. What involves a point without a position is undefined. */
export class DrawnFigure {
  readonly drawing: Drawing;
  readonly stated: Stated[];
  /** How far, in pixels, a keypoint may lie from where it belongs. */
  readonly slack: number;

  /** The centres of the figure's circles, placed or not. */
  readonly centres: ReadonlySet<string>;
  readonly #isInked: AuditCase['isInked'];

  constructor({ formalization, isInked }: Pick<AuditCase, 'formalization' | 'isInked'>) {
    this.#isInked = isInked;
    this.centres = new Set([...formalization.circles, ...formalization.arcs].map(({ center }) => center));
    this.drawing = drawingOf(formalization);
    this.stated = statedIn(formalization.literals);
    this.slack = Math.max(LEAST_SLACK_PX, SLACK_AS_SHARE_OF_FIGURE * diagonal(formalization.points));
  }

  /** The keypoint that a term is, or those that a call lists. */
  corners(term: Term | undefined): Keypoint[] | undefined {
    const names = term?.kind === 'point' ? [term.name] : isCall(term) ? pointArgs(term) : null;
    const points = names?.flatMap((name) => this.drawing.points.get(name) ?? []);
    return points && points.length === names?.length ? points : undefined;
  }

  ends(line: Term | undefined): [Keypoint, Keypoint] | undefined {
    const [a, b] = (isCall(line, 'Line') && this.corners(line)) || [];
    return a && b && a !== b ? [a, b] : undefined;
  }

  centre(circle: Term | undefined): Keypoint | undefined {
    return isCall(circle, 'Circle') ? this.corners(circle.args[0])?.[0] : undefined;
  }

  /** Whether the figure's lines cover the segment, or the image's ink does. */
  isStroke(from: Position, to: Position): boolean {
    const spots = ALONG_A_STROKE.map((share) => along({ from, to }, share));
    const isOnLine = (spot: Position): boolean =>
      this.drawing.lines.some((line) => distanceTo(line, spot) <= this.slack);
    return spots.every(isOnLine) || spots.every((spot) => this.#isInked?.(spot));
  }

  measure(term: Term | undefined): Sighted | undefined {
    const [of] = isCall(term, 'LengthOf', 'MeasureOf') ? term.args : [];
    const points = this.corners(of) ?? [];
    const [a, b, c] = points;
    if (!a || !b || new Set(points).size < points.length) return undefined;
    if (isCall(of, 'Line')) return { kind: 'length', size: distance(a, b), name: nameOf(points) };
    if (isCall(of, 'Angle') && c) return { kind: 'angle', size: angleAt(a, b, c), name: `∠${nameOf(points)}` };
    const centre = isCall(of, 'Arc') && term?.name === 'MeasureOf' && !c && this.circleThrough(points);
    return centre ? { kind: 'angle', size: angleAt(a, centre, b), name: `arc ${nameOf(points)}` } : undefined;
  }

  /** The points that the literals put on each circle. */
  rims(leavingOut?: Call): { circle: string; centre: Keypoint; points: Keypoint[] }[] {
    const onRims = this.stated.flatMap(({ term }) => {
      const [point, centre] = [this.corners(term.args[0])?.[0], this.centre(term.args[1])];
      const counts = term.name === 'PointLiesOnCircle' && term !== leavingOut && point && centre && point !== centre;
      return counts ? [{ circle: printLiteral(term.args[1] as Term), centre, point }] : [];
    });
    return [...Map.groupBy(onRims, ({ circle }) => circle)].map(([circle, own]) => ({
      circle,
      centre: own[0]?.centre as Keypoint,
      points: own.map(({ point }) => point),
    }));
  }

  circleThrough(points: readonly Keypoint[]): Keypoint | undefined {
    return this.rims().find((rim) => points.every((point) => rim.points.includes(point)))?.centre;
  }

  /** Pixels to a unit of length, by each of the other lengths that are given as numbers. */
  scales(leavingOut: Call): number[] {
    return this.stated.flatMap(({ term }) => {
      const label = term === leavingOut ? undefined : this.labelIn(term);
      return label?.drawn.kind === 'length' && label.value > 0 ? [label.drawn.size / label.value] : [];
    });
  }

  /** For a literal that gives a drawn quantity a number. */
  labelIn({ name, args }: Call): { drawn: Sighted; value: number } | undefined {
    if (name !== 'Equals') return undefined;
    const drawn = args.map((side) => this.measure(side)).find(Boolean);
    const value = args.map(constantValue).find((each) => each !== null);
    return drawn && value !== undefined ? { drawn, value } : undefined;
  }
}

export function nameOf(points: readonly Keypoint[]): string {
  return points.map(({ name }) => name).join('');
}

/** In degrees, from 0 to 180. */
export function angleAt(a: Position, vertex: Position, b: Position): number {
  const turn = (sweep(bearing(vertex, a), bearing(vertex, b)) * 180) / Math.PI;
  return Math.min(turn, 360 - turn);
}

/** In degrees, from 0 to 90. */
export function angleBetween([a, b]: readonly [Position, Position], [c, d]: readonly [Position, Position]): number {
  const angle = angleAt(b, a, { x: a.x + d.x - c.x, y: a.y + d.y - c.y });
  return Math.min(angle, 180 - angle);
}
