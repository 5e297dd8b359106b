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

/** The problems of which it is not known whether they are verified. */
export function uncheckedKeys(workspace: Workspace, filter: ProblemFilter): number[] {
  return [...new Set([...withoutOutcome(workspace, filter), ...withoutAccount(workspace, filter)])];
}

/** Checks them if they are so few that a request can wait for it. */
export async function checkIfFew(context: WorkContext, { dataset, split }: ProblemFilter): Promise<void> {
  const filter = { dataset, split, state: 'verified' } as const;
  if (!isMuchWork(context.workspace, filter)) await refreshStates(context, filter);
}

function isMuchWork(workspace: Workspace, filter: ProblemFilter): boolean {
  if (!needsAccount(filter.state)) return withoutOutcome(workspace, filter).length > SOLVED_AT_ONCE;
  return uncheckedKeys(workspace, filter).length > ACCOUNTED_AT_ONCE;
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
