import { refreshEdited } from '../audit/refresh.ts';
import type { Engine } from '../engine.ts';
import { findProblems, type ProblemFilter } from './search.ts';

/** Where the list depends on findings, those of edited problems are brought up to date first. */
export async function filteredProblems({ workspace, batchPool }: Engine, filter: ProblemFilter): Promise<number[]> {
  if (filter.order || filter.finding || filter.severity) await refreshEdited({ workspace, pool: batchPool });
  return findProblems(workspace, filter);
}
