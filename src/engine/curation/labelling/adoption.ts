import { withProof } from '../../../core/audit/account/standing.ts';
import { type Outcome, outcomeOf } from '../../../core/grading/outcome.ts';
import { isMachine } from '../../../core/problem/credits.ts';
import { type Formalization, hasDiagram, SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import { solverInput } from '../../../core/solver/input.ts';
import type { WorkContext } from '../../jobs/context.ts';
import { solveInPool } from '../../jobs/solve-in-pool.ts';
import type { Batch } from '../../problems/batch.ts';
import { readFormalization, withFormalization } from '../../problems/formalizations.ts';
import { readCredits } from '../../problems/history.ts';
import { readPart } from '../../problems/parts.ts';
import { readProblem } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { accountFor } from '../accounts.ts';

/** How far labels have come. Every other outcome counts as 0. */
const PROGRESS: Partial<Record<Outcome, number>> = { right: 2, ungraded: 1, invalid: -1 };

/**
 * The problems whose labels only machines have written, and in which the formalization `forms` gets further. Cleaning
 * would keep the draft's keypoints against one reading's word, as it must for a person's labels.
 */
export async function draftsToReplace(
  context: WorkContext,
  keys: number[],
  forms: string,
  batch: Batch,
): Promise<number[]> {
  const { workspace } = context;
  const chosen = new Set<number>();
  await batch.forEach(withFormalization(workspace, keys, forms), 'comparing with the drafts', async (key) => {
    const read = readFormalization(workspace, key, forms)?.content;
    if (read && isDraft(workspace, key) && (await getsFurther(context, key, read))) chosen.add(key);
  });
  return keys.filter((key) => chosen.has(key) && isDraft(workspace, key));
}

function isDraft(workspace: Workspace, key: number): boolean {
  const source = readPart(workspace, key, SOURCE);
  const credits = [...readCredits(workspace, key, WORKING).values()];
  return (
    !hasDiagram(source) &&
    source.literals.length === 0 &&
    credits.every(({ author, isAccepted }) => isMachine(author) && !isAccepted)
  );
}

async function getsFurther(context: WorkContext, key: number, read: Formalization): Promise<boolean> {
  const { workspace, pool, signal } = context;
  const judge = async (formalization: Formalization): Promise<{ progress: number; gaps(): Promise<number> }> => {
    const verdict = await solveInPool(pool, solverInput(formalization), {}, signal);
    return {
      progress: PROGRESS[outcomeOf(verdict, readProblem(workspace, key))] ?? 0,
      gaps: async () =>
        withProof(await accountFor(context, key, { formalization }), verdict).gaps.filter(
          ({ kind }) => kind !== 'doubtful',
        ).length,
    };
  };
  const [theirs, ours] = [await judge(read), await judge(readPart(workspace, key, WORKING))];
  if (theirs.progress !== ours.progress) return theirs.progress > ours.progress;
  return theirs.progress > 0 && (await theirs.gaps()) < (await ours.gaps());
}
