import { type PinnedModel, ROLES, type Role } from '../../core/chat/profile.ts';
import { InputError } from '../../core/common/errors.ts';
import type { Table } from '../../core/common/table.ts';
import type { ScoredMethod } from '../../core/runs/evaluation/scoring.ts';
import type { DiagramOrigin } from '../../core/runs/given.ts';
import { RUN_KIND_NAMES } from '../../core/runs/options.ts';
import type { SolverOptions } from '../../core/solver/verdict.ts';
import { type Job, jobStatuses, readJob } from '../jobs/records.ts';
import type { JobKind } from '../jobs/runner.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Section } from './experiments/sections.ts';
import type { RunSetup } from './kinds.ts';
import type { Run } from './results.ts';

/**
 * All that the engine knows of a kind of run. `Options` are its command's, and `Config` is what each run stores. As a
 * job, it fixes its rows in `prepare` and works on them in `run`.
 */
export interface RunKind<Options, Config> extends JobKind<Config, unknown> {
  /** Checks the options and turns them into runs. It changes nothing. */
  plan(workspace: Workspace, options: Options): Plan<Config>;
  describe(config: Config): RunFacts;
  /** The setting of runs that were started together, where the first one's does not tell it. */
  describeAll?(configs: [Config, ...Config[]]): string | undefined;
  /** The options that repeat runs that were started together, as far as they differ from the first configuration. */
  repeat?(runs: [RunOf<Config>, ...RunOf<Config>[]], workspace: Workspace): Partial<Options>;
  /** What stays in the workspace when a run is removed. */
  remains?(run: RunOf<Config>): string;
  /** A run is not complete until its job has ended, even if every row has an outcome. */
  hasWorkAfterRows?: true;
  /** Only for a kind that has no row for each problem. The others share the report of their rows. */
  report?: OwnReport<Config>;
}

export type RunOf<Config> = Run & { config: Config };
export type RunJob = Omit<Job, 'kind' | 'config'> & RunSetup;

export interface Estimate {
  problems: number;
  /** At most: the cache and the solver may answer some. */
  calls: number;
  warnings: string[];
}

export interface Plan<Config> extends Estimate {
  runs: Config[];
}

/** What lists, reports and housekeeping ask of a run, whatever its kind. */
export interface RunFacts {
  /** Such as `geometry3k / val / working, without algebra`. */
  setting: string;
  /** The formalization that its results are about. */
  forms: string;
  /** It stores that formalization. */
  writesForms?: true;
  /** What tells it from the other runs of its experiment, where its title does not. */
  label?: string;
  /** Its problems in words, where `describeProblems` cannot tell them. */
  problems?: string;
  given?: Given;
  /** How its answers are scored, where there is a choice. */
  method?: ScoredMethod;
  /** With these, the solver gives a row's proof again. */
  solver?: SolverOptions;
  /** The prompts and policies that it sends, by their names. */
  texts?: Record<string, string>;
  /** The file that its replies came from, if they were made elsewhere. */
  imported?: string;
  /** The lists of problems that it cannot go on without. */
  needs?: number[][];
}

/** What a run's answers rest on beside the problem. */
export interface Given {
  /** As in `--given`. */
  name: string;
  /** The stored formalization that it is, if it is one. */
  forms?: string;
  /** Where the run itself knows it, or a person stated it. */
  diagramOrigin?: DiagramOrigin;
  /** A policy's model sees the data set's keypoints, or the solver gets them with its literals. */
  hasKeypoints?: boolean;
}

export interface OwnReport<Config> {
  /** What its progress counts. */
  unit: string;
  /** For `--json`. Only `runs show` asks for the whole. */
  json(workspace: Workspace, run: RunOf<Config>, isWhole: boolean): object;
  tables(workspace: Workspace, run: RunOf<Config>): Table[];
  /** The lines of CSV and JSON Lines. `fields` are the CSV's columns. */
  records(workspace: Workspace, run: number): Record<string, unknown>[];
  fields: string[];
  /** Its part of an experiment's report. */
  sections(workspace: Workspace, runs: RunOf<Config>[]): Section[];
}

export function readRunJob(workspace: Workspace, id: number): RunJob {
  const job = readJob(workspace, id);
  if (!RUN_KIND_NAMES.some((kind) => kind === job.kind))
    throw new InputError(`The workspace has no run ${id}: that is the number of a job (${job.kind}).`);
  return job as RunJob;
}

/** False once the run was removed. */
export function isRun(workspace: Workspace, id: number): boolean {
  return jobStatuses(workspace, RUN_KIND_NAMES).some((job) => job.id === id);
}

/** A configuration holds each of its models under the role's name. */
export function modelsOfRun({ config }: { config: object }): [Role, PinnedModel][] {
  return ROLES.flatMap((role): [Role, PinnedModel][] => {
    const pinned = (config as Partial<Record<Role, PinnedModel>>)[role];
    return pinned ? [[role, pinned]] : [];
  });
}

/** The endpoints that the runs use in a role, or in any. Undefined if there is none. */
export function profilesInRole(runs: { config: object }[], role?: Role): string[] | undefined {
  const names = runs.flatMap(modelsOfRun).flatMap(([own, { profile }]) => (own === (role ?? own) ? profile : []));
  return names.length > 0 ? [...new Set(names)] : undefined;
}

/** Such as `geometry3k / val (50 sampled)`. */
export function describeProblems(config: {
  dataset: string;
  split?: string;
  sample?: number;
  testOf?: number;
}): string {
  const { dataset, split = 'all splits', sample, testOf } = config;
  const problems = testOf ? `the test problems of run ${testOf}` : split;
  return `${dataset} / ${problems}${sample === undefined ? '' : ` (${sample} sampled)`}`;
}
