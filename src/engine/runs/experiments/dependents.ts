import { relabelled } from '../../../core/runs/papers.ts';
import { updateJob } from '../../jobs/records.ts';
import type { Workspace } from '../../store/workspace.ts';
import { linksOf } from '../kinds.ts';
import { evaluationsOf, listRuns, type Run } from '../results.ts';
import { listExperiments, storePaper } from './records.ts';

// What stored experiments need when a run is removed or a formalization is renamed.

export interface Dependents {
  /** They have not begun, and cannot without what these runs make. */
  waiting: Run[];
  /** They have these runs' test problems, and keep their results. */
  tested: Run[];
}

export function dependentsOf(workspace: Workspace, ids: number[]): Dependents {
  const others = listRuns(workspace)
    .filter(({ id }) => !ids.includes(id))
    .reverse();
  const linkedBy = (link: 'after' | 'testOf'): Run[] => others.filter((run) => ids.includes(linksOf(run)[link] ?? 0));
  const waiting = linkedBy('after');
  return { waiting, tested: linkedBy('testOf').filter((run) => !waiting.includes(run)) };
}

/** A paper's options and the labels of its cells name formalizations too. Call it while the runs have the old name. */
export function renameInPapers(workspace: Workspace, dataset: string, from: string, to: string): void {
  const renamed = (name: string): string => (name === from ? to : name);
  for (const { id, paper, datasets, runs } of listExperiments(workspace)) {
    if (!paper || !datasets.includes(dataset)) continue;
    storePaper(workspace, id, { ...paper, given: paper.given?.map(renamed), diagram: renamed(paper.diagram) });
    if (!paper.given?.includes(from)) continue;
    for (const { id: run, config } of evaluationsOf(runs))
      if (config.cell && config.given === from)
        updateJob(workspace, run, {
          config: { ...config, cell: relabelled(config.cell, Boolean(config.reasoner), from, to) },
        });
  }
}
