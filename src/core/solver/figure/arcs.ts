import type { Term } from '../../language/term.ts';
import type { Quantity } from '../algebra/expression.ts';
import type { Figure } from './figure.ts';
import { call } from './terms.ts';

/**
 * One of the two arcs between A and B. Where the layout cannot say which of them is the minor one, it is known only
 * by a point of the circle that it passes through or avoids.
 */
export interface FigureArc {
  readonly circle: number;
  readonly a: number;
  readonly b: number;
  readonly isMajor: boolean;
  /** When present, `isMajor` means "through this point". */
  readonly marker?: number;
}

export const minorArc = (circle: number, a: number, b: number): FigureArc => ({ circle, a, b, isMajor: false });
export const otherArc = (arc: FigureArc): FigureArc => ({ ...arc, isMajor: !arc.isMajor });

export function arcThrough(f: Figure, circle: number, a: number, via: number, b: number): FigureArc {
  const { centre, points } = f.circle(circle);
  const isDiameter = f.collinear(a, centre, b);
  if (!isDiameter && f.layout.onSameSide(a, b, via, centre)) return { circle, a, b, isMajor: true };
  if (!isDiameter && f.layout.onOppositeSides(a, b, via, centre)) return { circle, a, b, isMajor: false };
  const isComparable = (p: number): boolean =>
    p === via || (p !== a && p !== b && (f.layout.onSameSide(a, b, p, via) || f.layout.onOppositeSides(a, b, p, via)));
  const marker = points.find(isComparable) ?? via;
  return { circle, a, b, isMajor: marker === via || f.layout.onSameSide(a, b, marker, via), marker };
}

export function arcAvoiding(f: Figure, circle: number, a: number, avoided: number, b: number): FigureArc {
  return otherArc(arcThrough(f, circle, a, avoided, b));
}

/** An arc as a theorem's arguments, and back. */
export const arcArgs = ({ circle, a, b, isMajor, marker }: FigureArc): number[] => [
  circle,
  a,
  b,
  +isMajor,
  marker ?? -1,
];
export function arcFrom(args: readonly number[]): FigureArc {
  const [circle, a, b, isMajor, marker] = args as [number, number, number, number, number];
  return { circle, a, b, isMajor: isMajor === 1, ...(marker < 0 ? {} : { marker }) };
}

export function arcOf(f: Figure, quantity: Quantity): FigureArc {
  return f.arcs.get(quantity) as FigureArc;
}

/** The arc's measure in degrees, its length, or the area of its sector. */
export function ofArc(f: Figure, arc: FigureArc, kind: 'arc' | 'arcLength' | 'sectorArea' = 'arc'): Quantity {
  const { circle, a, b, isMajor, marker } = arc;
  const key = `${kind} ${circle} ${Math.min(a, b)} ${Math.max(a, b)} ${isMajor} ${marker}`;
  const term = (): Term => {
    if (kind !== 'sectorArea') return call(kind === 'arc' ? 'MeasureOf' : 'LengthOf', arcTerm(f, arc));
    const sector = f.terms.shape('Sector', a, f.circle(circle).centre, b);
    return call('AreaOf', isMajor && marker === undefined ? call('Major', sector) : sector);
  };
  const quantity = f.intern(key, kind, [a, b], term, circle);
  if (!f.arcs.has(quantity)) f.arcs.set(quantity, arc);
  return quantity;
}

/** The arc's ends and, where they alone do not name it, a point of it between them. */
export function arcPoints(f: Figure, { circle, a, b, isMajor, marker }: FigureArc): number[] {
  if (!isMajor && marker === undefined) return [a, b];
  const via = f.circle(circle).points.find((point) => {
    const through = point !== a && point !== b && arcThrough(f, circle, a, point, b);
    return through && through.isMajor === isMajor && through.marker === marker;
  });
  return via === undefined ? [a, b] : [a, via, b];
}

function arcTerm(f: Figure, arc: FigureArc): Term {
  const points = arcPoints(f, arc);
  const term = f.terms.shape('Arc', ...points);
  return points.length === 2 && arc.isMajor ? call('Major', term) : term;
}
