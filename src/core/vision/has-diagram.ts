import type { Formalization } from '../model/formalization.ts';

/** False for a problem that came as a bare image. */
export function hasDiagram({ points, lines, literals }: Formalization): boolean {
  return points.length + lines.length > 0 || literals.some(({ origin }) => origin === 'diagram');
}
