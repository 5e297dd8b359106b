import { type Formalization, literalTexts } from '../problem/formalization.ts';
import type { SolverInput } from './verdict.ts';

export function solverInput(formalization: Formalization): SolverInput {
  return {
    literals: literalTexts(formalization),
    points: formalization.points,
    lines: formalization.lines,
    circles: formalization.circles.map((circle) => circle.center),
  };
}
