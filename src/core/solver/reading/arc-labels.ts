import type { Triple } from '../../common/lists.ts';
import type { Quantity } from '../algebra/expression.ts';
import type { FigureClaims } from './problem.ts';

/** Labels often give an arc's measure as that of its central angle, though the picture has neither of the radii. */
export function standsForArc({ kind, points }: Quantity, { drawing, inked }: FigureClaims): boolean {
  if (kind !== 'angle' || points.length !== 3) return false;
  const { figure: f } = drawing;
  const [a, centre, b] = points as Triple;
  const isDrawn = (end: number): boolean =>
    inked.length > 0
      ? inked.some((ends) => f.isOn(centre, ...ends) && f.isOn(end, ...ends))
      : drawing.original.joins(centre, end);
  const circle = f.circles.find((each) => each.centre === centre);
  return [a, b].every((end) => circle?.points.includes(end) && !isDrawn(end));
}
