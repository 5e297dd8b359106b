import { doubtsOf, withDoubts } from '../../core/audit/account/doubts.ts';
import type { Formalization } from '../../core/problem/formalization.ts';
import type { Verdict } from '../../core/solver/verdict.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import { missingImageOf, type StoredProblem } from '../problems/problems.ts';
import { readingOf, storedReading } from './readings.ts';

/** A proved answer with its doubts, where a machine `drafted` literals. The diagram is read only for a draft of it. */
export async function withDoubtsOfDraft(
  context: WorkContext,
  problem: StoredProblem,
  { formalization, drafted, verdict }: { formalization: Formalization; drafted: string[]; verdict: Verdict },
): Promise<Verdict> {
  if (verdict.status !== 'solved' || drafted.length === 0) return verdict;
  const [{ text, image }, { literals }] = [problem, formalization];
  const isOfDiagram = literals.some((each) => each.origin === 'diagram' && drafted.includes(each.text));
  const reading =
    image && (isOfDiagram ? await readingOf(context, image.hash) : storedReading(context.workspace, image.hash));
  const input = {
    text,
    formalization,
    drafted,
    reading: reading ?? undefined,
    isTextOnly: !image && !missingImageOf(problem),
  };
  const account = await context.pool.run('account', input, { signal: context.signal, timeoutMs: TASK_TIMEOUT_MS });
  return withDoubts(verdict, doubtsOf(account, literals, drafted), literals);
}
