import type { Quad } from '../../common/lists.ts';
import { type Expression, isLineAngle } from '../algebra/expression.ts';
import type { Figure } from './figure.ts';
import { call } from './terms.ts';

/** The angle of at most 90° between the lines AB and CD. */
export function lineAngle(f: Figure, a: number, b: number, c: number, d: number): Expression {
  const keys = [f.lineKey(a, b), f.lineKey(c, d)].sort();
  if (keys[0] === keys[1]) return 0;
  return f.intern(`lines ${keys}`, 'angle', [a, b, c, d], () =>
    call('MeasureOf', call('Angle', f.terms.line(a, b), f.terms.line(c, d))),
  );
}

/** The pairs of lines whose angle a literal or a theorem has spoken of. */
export const measuredLines = (f: Figure): Quad[] =>
  f.quantities.filter(isLineAngle).map(({ points }) => points as Quad);
