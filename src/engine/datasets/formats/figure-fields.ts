import { z } from 'zod';
import { splitPointNames } from '../../../core/language/names.ts';
import type { Arc, Circle, Formalization, Keypoint, Literal } from '../../../core/problem/formalization.ts';
import { list, number, requiredName } from './fields.ts';

export type PointPair = Formalization['lines'][number];
type Radii = Record<string, (number | null)[]>;

const radius = number.transform((value) => (value !== null && value > 0 ? value : null));
const radiiOfCentre = z.preprocess((value) => [value].flat(), z.array(radius));

/**
 * Keys that the published layouts lack, spelt the same wherever they are added. Another tool may use these names in
 * its own way, so what does not fit is ignored rather than refused.
 */
export const furtherFields = {
  radii: z.record(z.string(), radiiOfCentre).catch({}),
  arcs: list(z.tuple([requiredName, requiredName, requiredName]))
    .transform((arcs): Arc[] => arcs.map(([center, from, to]) => ({ center, from, to })))
    .catch([]),
};

export function circlesFrom(centres: string[], radii: Radii = {}): Circle[] {
  return [...new Set(centres)].flatMap((center) => {
    const known = Object.hasOwn(radii, center) ? radii[center] : undefined;
    return (known?.length ? known : [null]).map((size) => (size === null ? { center } : { center, radius: size }));
  });
}

export function centresOf(circles: Circle[]): string[] {
  return [...new Set(circles.map((circle) => circle.center))];
}

/** Undefined when the centres say it all. */
export function printRadii(circles: Circle[]): Radii | undefined {
  const telling = [...Map.groupBy(circles, (circle) => circle.center)].filter(
    ([, group]) => group.length > 1 || group[0]?.radius !== undefined,
  );
  if (telling.length === 0) return undefined;
  return Object.fromEntries(telling.map(([center, group]) => [center, group.map((circle) => circle.radius ?? null)]));
}

export function printArcs(arcs: Arc[]): string[][] | undefined {
  return arcs.length > 0 ? arcs.map(({ center, from, to }) => [center, from, to]) : undefined;
}

/** Two names written without a separator, as in `AB` or `W'C`. */
export function splitSegment(joined: string, points: Keypoint[]): PointPair | null {
  const known = points.map((point) => point.name);
  return splitPointNames(joined, known, 2) as PointPair | null;
}

export function withOrigin(origin: Literal['origin'], texts: string[]): Literal[] {
  return texts.map((text) => ({ text, origin }));
}

export function textsOf(origin: Literal['origin'], literals: Literal[]): string[] {
  return literals.filter((literal) => literal.origin === origin).map((literal) => literal.text);
}

/** Where a file does not say, only a goal is certain to be the text's. */
export function guessOrigin(text: string): Literal {
  return { text, origin: /^\s*(?:Find|Prove|Determine)\s*\(/i.test(text) ? 'text' : 'diagram' };
}

/** Moves points that were read in another frame onto the image. */
export function shifted(formalization: Formalization, offset: Formalization['offset']): Formalization {
  const points = formalization.points.map(({ name, x, y }) => ({ name, x: x + offset[0], y: y + offset[1] }));
  return { ...formalization, points, offset };
}

/** The points in the source file's own frame. */
export function sourcePoints({ points, offset }: Formalization): Keypoint[] {
  return points.map(({ name, x, y }) => ({ name, x: x - offset[0], y: y - offset[1] }));
}

/** Equal but for the rounding that adding and removing an offset leaves. */
export function samePoint(a: Keypoint, b: Keypoint): boolean {
  return a.name === b.name && Math.abs(a.x - b.x) < 1e-9 && Math.abs(a.y - b.y) < 1e-9;
}

export function samePoints(a: Keypoint[], b: Keypoint[]): boolean {
  return a.length === b.length && a.every((point) => b.some((other) => samePoint(point, other)));
}

/** Rounded far below a pixel, so that removing an offset leaves 12.3 and not 12.299999999999997. */
export function printPoints(points: Keypoint[]): Record<string, number[]> {
  const tidy = (value: number): number => {
    const rounded = Number(value.toFixed(6));
    return Math.abs(rounded - value) < 1e-10 ? rounded : value;
  };
  return Object.fromEntries(points.map(({ name, x, y }) => [name, [tidy(x), tidy(y)]]));
}

export function isEmpty({ points, lines, circles, arcs, literals }: Formalization): boolean {
  return [points, lines, circles, arcs, literals].every((list) => list.length === 0);
}
