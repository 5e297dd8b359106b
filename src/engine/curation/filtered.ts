import { needsAccount, needsVerdict } from '../../core/review/listing.ts';
import type { Engine } from '../api/engine.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { refreshOutcomes, withoutOutcome } from '../problems/outcomes.ts';
import { findProblems, type ProblemFilter } from '../problems/search.ts';
import { withoutAccount } from '../problems/standings.ts';
import type { Workspace } from '../store/workspace.ts';
import { refreshAccounts } from './accounts.ts';
import { refreshEdited } from './refresh.ts';

/** More than these are solved as a job, which shows its progress and can be cancelled. */
const SOLVED_AT_ONCE = 50;
/** An account may need its diagram read, which takes far longer than a proof. */
const ACCOUNTED_AT_ONCE = 5;

const OUTCOMES_JOB: JobKind<ProblemFilter, void> = {
  name: 'outcomes',
  run: (filter, context) => refreshStates(context, filter),
};

/** Several lists may wait for the same problems. */
const underWay = new WeakMap<Engine, Promise<unknown>>();

/** Brings up to date the findings and verdicts that a filter goes by. */
export async function refreshFilter(context: WorkContext, filter: ProblemFilter): Promise<void> {
  if (filter.order || filter.finding || filter.severity) await refreshEdited(context);
  await refreshStates(context, filter);
}

async function refreshStates(context: WorkContext, filter: ProblemFilter): Promise<void> {
  if (needsVerdict(filter.state)) await refreshOutcomes(context, withoutOutcome(context.workspace, filter));
  if (needsAccount(filter.state)) await refreshAccounts(context, withoutAccount(context.workspace, filter));
}

function isMuchWork(workspace: Workspace, filter: ProblemFilter): boolean {
  const unsolved = withoutOutcome(workspace, filter).length;
  if (!needsAccount(filter.state)) return unsolved > SOLVED_AT_ONCE;
  return unsolved + withoutAccount(workspace, filter).length > ACCOUNTED_AT_ONCE;
}

/** By findings and verdicts of the problems as they now stand. */
export async function filteredProblems(engine: Engine, filter: ProblemFilter): Promise<number[]> {
  const { workspace, batchPool: pool } = engine;
  if (needsVerdict(filter.state)) {
    await underWay.get(engine)?.catch(() => {});
    if (isMuchWork(workspace, filter)) {
      underWay.set(engine, engine.jobs.start(OUTCOMES_JOB, filter).finished);
      await underWay.get(engine);
    }
  }
  await refreshFilter({ workspace, pool }, filter);
  return findProblems(workspace, filter);
}
