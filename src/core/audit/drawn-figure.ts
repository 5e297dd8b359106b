import { type Stated, statedIn } from '../compare/stated.ts';
import { type Drawing, drawingOf } from '../geometry/drawing.ts';
import { along, diagonal, distance, distanceTo, type Position } from '../geometry/plane.ts';
import { constantValue } from '../language/evaluate.ts';
import { printLiteral } from '../language/print.ts';
import { type Call, isCall, pointArgs, type Term } from '../language/term.ts';
import type { Keypoint } from '../problem/formalization.ts';
import type { AuditCase } from './case.ts';

const LEAST_SLACK_PX = 6;
const SLACK_AS_SHARE_OF_FIGURE = 0.03;
const ALONG_A_STROKE = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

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

  /** What the circle's points and its stroke give as its radius. A circle that the figure lacks has none. */
  radii(circle: Call, leavingOut: Call): number[] {
    const centre = this.centre(circle);
    if (!centre || (this.centres.size > 0 && !this.centres.has(centre.name))) return [];
    const rim = this.rims(leavingOut).find((each) => each.circle === printLiteral(circle))?.points ?? [];
    const drawn = this.drawing.circles.filter(({ center, literal }) => center === centre && !literal);
    return [...rim.map((point) => distance(centre, point)), ...drawn.map(({ radius }) => radius)];
  }

  /** Pixels to a unit of length, by each of the other lengths that are given as numbers. */
  scales(leavingOut: Call): number[] {
    return this.stated.flatMap(({ term }) => {
      const label = term === leavingOut ? undefined : this.lengthIn(term);
      return label ? [distance(...label.ends) / label.value] : [];
    });
  }

  /** For a literal that gives a segment's length as a number. */
  lengthIn({ name, args }: Call): { ends: [Keypoint, Keypoint]; value: number } | undefined {
    const line = args.flatMap((side) => (isCall(side, 'LengthOf') && isCall(side.args[0], 'Line') ? side.args : []))[0];
    const [a, b] = (name === 'Equals' && this.corners(line)) || [];
    const value = args.map(constantValue).find((each) => each !== null) ?? 0;
    return a && b && a !== b && value > 0 ? { ends: [a, b], value } : undefined;
  }
}

export function nameOf(points: readonly Keypoint[]): string {
  return points.map(({ name }) => name).join('');
}
