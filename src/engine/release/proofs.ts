import { judgeValue } from '../../core/grading/value.ts';
import { solverInput } from '../../core/solver/input.ts';
import type { ProblemVersions } from '../datasets/formats/writer.ts';
import type { JobContext } from '../jobs/context.ts';
import { solveInPool } from '../jobs/solve-in-pool.ts';

/** The solver's cap on work ends a search long before this, and at the same place on every machine. */
const TIMEOUT_MS = 120_000;

export interface ReleasedProof {
  text: string;
  /** Its line in the file of proofs. */
  record: object;
}

/** Only a proof that the checker confirmed, and that does not contradict the key, is fit to train on. */
export async function proofOf(
  { problem, formalization }: ProblemVersions,
  { pool, signal }: JobContext,
): Promise<ReleasedProof | undefined> {
  const verdict = await solveInPool(pool, solverInput(formalization), { timeoutMs: TIMEOUT_MS }, signal);
  const { status, checked, value, exact, answer, proof } = verdict;
  if (status !== 'solved' || !checked || value === null || judgeValue(value, problem) === false) return undefined;
  const lines = proof.map(({ number, theorem, premises, conclusion }) => {
    const from = premises.length > 0 ? `From ${premises.map(({ text }) => text).join(', ')}: ` : '';
    return `${number}. ${theorem}. ${from}${conclusion.text}`;
  });
  const steps = proof.map(({ parts: _parts, ...step }) => step);
  return {
    text: [...lines, `Answer: ${answer?.text ?? value}`].join('\n'),
    record: { id: problem.id, split: problem.split, value, exact, steps },
  };
}
