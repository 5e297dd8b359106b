import { judgeValue } from '../../../core/grading/value.ts';
import { closingOf } from '../../../core/narration/closing.ts';
import { inLines } from '../../../core/narration/lines.ts';
import { asPlainText } from '../../../core/narration/prose.ts';
import { tell } from '../../../core/narration/tell.ts';
import { solverInput } from '../../../core/solver/input.ts';
import type { JobContext } from '../../jobs/context.ts';
import { solveInPool } from '../../jobs/solve-in-pool.ts';
import type { ProblemVersions, ReleasedProof } from './writer.ts';

/** The solver's cap on work ends a search long before this, and at the same place on every machine. */
const TIMEOUT_MS = 120_000;

export async function proofOf(
  { problem, formalization, proof: known }: ProblemVersions,
  { pool, signal }: JobContext,
): Promise<ReleasedProof | undefined> {
  if (known) return known;
  const verdict = await solveInPool(
    pool,
    solverInput(formalization),
    { timeoutMs: TIMEOUT_MS, forReaders: true },
    signal,
  );
  const { status, checked, value } = verdict;
  if (status !== 'solved' || !checked || value === null || judgeValue(value, problem) === false) return undefined;
  return { text: asPlainText(inLines(tell(verdict), closingOf(verdict, { ...problem, formalization }))), verdict };
}
