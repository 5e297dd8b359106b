import { isSameJson } from '../../core/common/lists.ts';
import type { Tile } from '../../core/overlay/tile.ts';
import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import { refreshAccounts } from '../curation/accounts.ts';
import { beforeBatch } from '../curation/change-batches.ts';
import type { WorkContext } from '../jobs/context.ts';
import { refreshOutcomes } from '../problems/outcomes.ts';
import { readPart, readStanding } from '../problems/parts.ts';
import { readProblem, type StoredProblem } from '../problems/problems.ts';
import { storedStandings } from '../problems/standings.ts';
import type { Workspace } from '../store/workspace.ts';
import { printedBoxes } from '../vision/readings.ts';
import { lastRevisionOfContent } from './marking.ts';

export interface ProblemTile extends Tile {
  key: number;
  problem: StoredProblem;
  /** The last change to its question or labels, so that a mark is of what was on screen. */
  revision: number;
}

/** It computes nothing, and leaves out removed problems. Changes are those since `batch` began, or else since the import. */
export function readTiles(workspace: Workspace, keys: readonly number[], batch?: number): ProblemTile[] {
  return storedStandings(workspace, keys).map(({ key, standing, gaps }) => {
    const problem = readProblem(workspace, key);
    const formalization = readPart(workspace, key, WORKING);
    const before = (batch && beforeBatch(workspace, batch, key)) || readPart(workspace, key, SOURCE);
    return {
      ...{ key, problem, formalization, standing, gaps },
      before: isSameJson(before, formalization) ? null : before,
      printed: printedBoxes(workspace, problem),
      review: readStanding(workspace, key),
      revision: lastRevisionOfContent(workspace, key),
    };
  });
}

/** Solves these problems and accounts for their labels, where that is still to do. */
export async function checkTiles(context: WorkContext, keys: readonly number[]): Promise<void> {
  const lacking = (what: 'standing' | 'gaps'): number[] =>
    storedStandings(context.workspace, keys).flatMap((each) => (each[what] === null ? each.key : []));
  await refreshOutcomes(context, lacking('standing'));
  await refreshAccounts(context, lacking('gaps'));
}
