import { isVerified } from '../../core/audit/account/standing.ts';
import { refreshAccounts } from '../curation/accounts.ts';
import type { WorkContext } from '../jobs/context.ts';
import { Batch } from '../problems/batch.ts';
import { refreshOutcomes } from '../problems/outcomes.ts';
import { problemRows } from '../problems/search.ts';
import { storedStandings } from '../problems/standings.ts';
import { isVariant } from '../problems/variants.ts';
import type { Workspace } from '../store/workspace.ts';

/** Why each of these problems may not be varied, for those that may not. It solves them and reads diagrams as needed. */
export async function obstaclesAmong(
  context: WorkContext,
  keys: number[],
  batch = new Batch(context),
): Promise<Map<number, string>> {
  const { workspace } = context;
  const obstacles = new Map<number, string>();
  for (const { key, review } of problemRows(workspace, keys)) {
    if (review === 'excluded') obstacles.set(key, 'A reviewer has excluded it.');
    else if (isVariant(workspace, key)) obstacles.set(key, 'It is a variant itself. Vary its original.');
  }
  const open = keys.filter((key) => !obstacles.has(key));
  await refreshOutcomes(context, withoutStanding(workspace, open), batch);
  await refreshAccounts(context, withoutStanding(workspace, open), batch);
  for (const { key, standing, gaps } of storedStandings(workspace, open)) {
    if (standing === 'open') obstacles.set(key, 'It is not verified: its labels do not prove its key.');
    else if (!standing || !isVerified(standing))
      obstacles.set(key, gaps ? 'It is not verified: its labels and its page differ.' : 'It could not be checked.');
  }
  return obstacles;
}

function withoutStanding(workspace: Workspace, keys: number[]): number[] {
  return storedStandings(workspace, keys).flatMap(({ key, standing }) => (standing ? [] : key));
}
