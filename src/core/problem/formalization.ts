import { pointsIn } from '../language/rename.ts';

/** A named point, in pixels of the upright image with the origin at the top left. */
export interface Keypoint {
  name: string;
  x: number;
  y: number;
}

/** Stored as typed, even when it does not parse. `origin` decides which field an export writes it to. */
export interface Literal {
  text: string;
  origin: LiteralOrigin;
}

export type LiteralOrigin = 'text' | 'diagram';

/** Concentric circles share a centre. Without a `radius` (pixels), the points that lie on the circle give it. */
export interface Circle {
  center: string;
  radius?: number;
}

/** Runs clockwise on the image from `from` to `to`. */
export interface Arc {
  center: string;
  from: string;
  to: string;
}

export interface Formalization {
  /** A point whose position is unknown is left out; lines and literals may still name it. */
  points: Keypoint[];
  lines: [string, string][];
  circles: Circle[];
  arcs: Arc[];
  literals: Literal[];
  /** Image pixels minus the source file's coordinates. Moving all points at once corrects it. */
  offset: [number, number];
}

/** The formalization as imported. Only a new version of the source changes it. */
export const SOURCE = 'source';
/** The annotator's. It reads as `source` until the first edit. */
export const WORKING = 'working';
/** Not stored: `working` where review has marked the problem fixed or accepted, else `source`. */
export const GROUND_TRUTH = 'ground-truth';

export function emptyFormalization(): Formalization {
  return { points: [], lines: [], circles: [], arcs: [], literals: [], offset: [0, 0] };
}

export function literalTexts(formalization: Formalization): string[] {
  return formalization.literals.map((literal) => literal.text);
}

/** False for a problem that came as a bare image. */
export function hasDiagram({ points, lines, literals }: Formalization): boolean {
  return points.length + lines.length > 0 || literals.some(({ origin }) => origin === 'diagram');
}

/** Placed or only mentioned. */
export function pointNames(figure: Formalization): Set<string> {
  return new Set([
    ...figure.points.map((point) => point.name),
    ...figure.lines.flat(),
    ...figure.circles.map((circle) => circle.center),
    ...figure.literals.flatMap((literal) => pointsIn(literal.text)),
  ]);
}

export function unplacedNames(figure: Formalization): string[] {
  return [...pointNames(figure)].filter((name) => !figure.points.some((point) => point.name === name));
}
