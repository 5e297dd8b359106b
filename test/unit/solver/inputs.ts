import { WorkLimit } from '../../../src/core/solver/budget.ts';
import { parseEntries } from '../../../src/core/solver/reading/entries.ts';
import { ClaimReader, type FigureClaims } from '../../../src/core/solver/reading/problem.ts';
import type { SolverInput } from '../../../src/core/solver/verdict.ts';

export const unhurried = (): WorkLimit => new WorkLimit(Infinity);

export function readerOf(input: SolverInput): ClaimReader {
  return new ClaimReader(input, parseEntries(input.literals, []).entries, {}, unhurried());
}

export const problemOf = (input: SolverInput): FigureClaims => readerOf(input).asStated();
