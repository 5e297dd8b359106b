import { z } from 'zod';
import { firstFew } from '../../../core/common/numbers.ts';
import { validated } from '../../../core/common/validation.ts';
import type { ExperimentStatus } from '../../../core/runs/experiments.ts';
import type { CommandName, PaperRequest } from '../../../core/runs/options.ts';
import { PAPER_RESULTS } from '../../../core/runs/papers.ts';
import { jobsOfExperiment, updateJob } from '../../jobs/records.ts';
import type { Workspace } from '../../store/workspace.ts';
import { profilesInRole } from '../kind.ts';
import { kindOf } from '../kinds.ts';
import { listRuns, type Run, readRun } from '../results.ts';

// This module owns the table `experiments`.

/** Runs that were started together. A run that was started alone is an experiment of one. */
export interface Experiment {
  /** The number of its first run. */
  id: number;
  kind: CommandName;
  /** The name that a person gave it, or else its setting. */
  title: string;
  setting: string;
  notes: string;
  createdAt: string;
  datasets: string[];
  status: ExperimentStatus;
  /** The options of a paper's table or figure, but for the data sets, which its runs name. */
  paper: PaperOptions | null;
  /** The oldest first. */
  runs: [Run, ...Run[]];
}

export type PaperOptions = Omit<PaperRequest, 'dataset' | 'title' | 'notes' | 'pinned'>;

interface ExperimentRow {
  key: number;
  title: string | null;
  notes: string;
  paper: string | null;
}

export const descriptionSchema = z.object({
  title: z.string().trim().max(200).optional(),
  notes: z.string().max(20_000).optional(),
});

/** The newest first. */
export function listExperiments(workspace: Workspace): Experiment[] {
  const rows = new Map(workspace.all<ExperimentRow>('SELECT * FROM experiments').map((row) => [row.key, row]));
  const groups = Map.groupBy(listRuns(workspace), ({ experiment }) => experiment);
  return [...groups].map(([id, runs]) => assemble(id, runs.reverse(), rows.get(id)));
}

/** By its own number, or that of any of its runs. */
export function readExperiment(workspace: Workspace, run: number): Experiment {
  const members = (id: number): number[] => jobsOfExperiment(workspace, id);
  const id = members(run).length > 0 ? run : readRun(workspace, run).experiment;
  const runs = (members(id).length > 0 ? members(id) : [id]).map((key) => readRun(workspace, key));
  return assemble(id, runs, workspace.get<ExperimentRow>('SELECT * FROM experiments WHERE key = ?', id));
}

/** An empty title names it by its setting again. */
export function describeExperiment(
  workspace: Workspace,
  run: number,
  description: z.input<typeof descriptionSchema>,
): void {
  const { title, notes } = validated(descriptionSchema, description, 'The experiment');
  const { id, runs } = readExperiment(workspace, run);
  workspace.transaction(() => {
    workspace.run('INSERT OR IGNORE INTO experiments (key) VALUES (?)', id);
    if (notes !== undefined) workspace.run('UPDATE experiments SET notes = ? WHERE key = ?', notes, id);
    if (title === undefined) return;
    // A lone run has one title, whichever command gives it.
    workspace.run('UPDATE experiments SET title = ? WHERE key = ?', (runs.length > 1 && title) || null, id);
    if (runs.length === 1) updateJob(workspace, runs[0].id, { title: title || null });
  });
}

export function storePaper(workspace: Workspace, id: number, paper: PaperOptions): void {
  workspace.run('UPDATE experiments SET paper = ? WHERE key = ?', JSON.stringify(paper), id);
}

export function deleteEmptyExperiments(workspace: Workspace): void {
  workspace.run('DELETE FROM experiments WHERE key NOT IN (SELECT coalesce(experiment, key) FROM jobs)');
}

function assemble(id: number, members: Run[], row: ExperimentRow | undefined): Experiment {
  const runs = members as Experiment['runs'];
  const [first] = runs;
  const paper: PaperOptions | null = JSON.parse(row?.paper ?? 'null');
  const datasets = [...new Set(runs.map(({ config }) => config.dataset))];
  const setting = settingOf(runs, datasets, paper);
  const ownTitle = runs.length === 1 && first.title !== first.setting ? first.title : undefined;
  return {
    id,
    kind: paper ? 'paper' : first.kind,
    title: ownTitle ?? row?.title ?? setting,
    setting,
    notes: row?.notes ?? '',
    createdAt: first.createdAt,
    datasets,
    status: statusOf(runs),
    paper,
    runs,
  };
}

function statusOf(runs: Run[]): ExperimentStatus {
  if (runs.some(({ isWaiting }) => isWaiting)) return 'waiting';
  if (runs.some(({ status }) => status === 'running')) return 'running';
  const open = runs.find(({ status }) => status === 'failed') ?? runs.find(({ complete }) => !complete);
  return !open ? 'done' : open.status === 'done' ? 'incomplete' : open.status;
}

function settingOf([first, ...rest]: Experiment['runs'], datasets: string[], paper: PaperOptions | null): string {
  if (!paper) return kindOf(first).describeAll?.([first.config, ...rest.map(({ config }) => config)]) ?? first.setting;
  const profiles = profilesInRole([first, ...rest]);
  return `${PAPER_RESULTS[paper.result].label} on ${firstFew(datasets)}${profiles ? `: ${firstFew(profiles)}` : ''}`;
}
