import { median } from '../../core/common/numbers.ts';
import type { Outcome } from '../../core/grading/outcome.ts';
import { mean } from '../../core/grading/statistics.ts';
import { CAUSE_NAMES, CAUSES, type Cause } from '../../core/runs/diagnosis/causes.ts';
import { chanceOfGuess } from '../../core/runs/evaluation/scoring.ts';
import { passAt } from '../../core/runs/evaluation/vote.ts';
import type { DiagramOrigin } from '../../core/runs/given.ts';
import { naturalOrder } from '../datasets/source/source.ts';
import { inSlices } from '../jobs/slices.ts';
import type { Workspace } from '../store/workspace.ts';
import { methodOf } from './kinds.ts';
import { lacksSummary } from './proofs.ts';
import { diagramOriginOf } from './provenance.ts';
import { type Stepwise, stepwiseAccuracy } from './ratings.ts';
import { type Run, readRun, type Score, scoreOf } from './results.ts';
import { type RunRow, rowPages } from './run-rows.ts';

export const LABELS_PROVED = 'Labels proved';
const NO_PROOF = 'No proof';
const NO_THEOREM = 'Algebra alone';
/** The least number of steps of each category. */
const STEP_RANGES = [1, 3, 5, 7, 11, 16];
const FALSE_MEASURE = 'The reply states a false measure';

export type CategoryField = 'goals' | 'shapes' | 'levels' | 'labels' | 'theorems' | 'steps';

export interface Category extends Score {
  name: string;
  total: number;
}

export type RunReport = Run & {
  /** The solver's. */
  medianMs: number | null;
  medianSteps: number | null;
  /** Answers that were proved from a draft with doubts. */
  doubted: number;
  /** Keys that the solver reached without a proof. They are not in the accuracy. */
  reached: Record<'computed' | 'intended', number>;
  /** With several samples `accuracy` is by the run's measure, and these are pass@1, pass@2 and so on. */
  passAt: number[];
  /** In Choice: the expected accuracy if every unanswered problem were guessed, as the papers report it. */
  withGuessing: number | null;
  meanJaccard: number | null;
  /** Null where it is given none. */
  diagramOrigin: DiagramOrigin | null;
  stepwise: Stepwise | null;
  byGoal: Category[];
  byShape: Category[];
  /** Empty where the data set has no levels. */
  byLevel: Category[];
  /** By whether the labels prove the key. Empty where that was not checked. */
  byLabels: Category[];
  /** Both are empty while `lacksProofs` is true. A problem counts under each theorem of its proof. */
  byTheorem: Category[];
  bySteps: Category[];
  /** Some row does not yet have the summary of its proof. */
  lacksProofs: boolean;
  /** Why its wrong answers are wrong, and last those with a false measure. */
  causes: { name: string; keys: number[]; share: number }[];
  /** The rows in which the model gave no literals, so that the draft stands. */
  unaligned: number;
  groups: RowGroup[];
};

/** The problems that have an outcome and their categories in common. */
export interface RowGroup {
  outcome: Outcome;
  goals: string[];
  shapes: string[];
  levels: string[];
  labels: string[];
  theorems: string[];
  steps: string[];
  keys: number[];
  keyed: number;
}

/** It neither holds the engine up nor has all rows in memory. */
export async function reportRun(workspace: Workspace, id: number, signal?: AbortSignal): Promise<RunReport> {
  const tally = new Tally(readRun(workspace, id));
  await inSlices(rowPages(workspace, id), (rows) => rows.map((row) => tally.add(row)), signal);
  return tally.report(workspace);
}

export function levelsOf({ level }: RunRow): string[] {
  return level === undefined ? [] : [`Level ${level}`];
}

function proofCategories({ proof }: RunRow): Pick<RowGroup, 'theorems' | 'steps'> {
  if (!proof) return { theorems: [], steps: [] };
  if (proof.steps === 0) return { theorems: [NO_PROOF], steps: [NO_PROOF] };
  const range = STEP_RANGES.findLastIndex((least) => least <= proof.steps);
  const [least, next] = STEP_RANGES.slice(range);
  return {
    theorems: proof.theorems.length > 0 ? proof.theorems.toSorted() : [NO_THEOREM],
    steps: [next ? `${least} to ${next - 1} steps` : `${least} or more steps`],
  };
}

/** Keeps of each row only the numbers that the figures need. */
class Tally {
  readonly #groups = new Map<string, RowGroup>();
  #unaligned = 0;
  #lacksProofs = false;
  #doubted = 0;
  readonly #reached = { computed: 0, intended: 0 };
  readonly #run: Run;
  readonly #wrong: { key: number; cause: Cause; isFalse: boolean }[] = [];
  readonly #times: number[] = [];
  readonly #steps: number[] = [];
  readonly #guesses: number[] = [];
  readonly #jaccards: number[] = [];
  readonly #passes: number[][];

  constructor(run: Run) {
    this.#run = run;
    const { samples } = methodOf(run);
    this.#passes = Array.from({ length: samples > 1 ? samples : 0 }, () => []);
  }

  add(row: RunRow): void {
    const { outcome, goals, shapes, options, diagnosis } = row;
    const levels = levelsOf(row);
    const labels = diagnosis ? [diagnosis.isProved ? LABELS_PROVED : 'Labels not proved'] : [];
    if (diagnosis?.cause)
      this.#wrong.push({ key: row.key, cause: diagnosis.cause, isFalse: diagnosis.falseMeasure !== undefined });
    const common = { outcome, goals, shapes, levels, labels, ...proofCategories(row) };
    const name = JSON.stringify(Object.values(common));
    const group: RowGroup = this.#groups.get(name) ?? { ...common, keys: [], keyed: 0 };
    this.#groups.set(name, group);
    group.keys.push(row.key);
    if (row.expected !== null) group.keyed++;
    if (row.unaligned) this.#unaligned++;
    if (row.doubts) this.#doubted++;
    if (row.reachedBy) this.#reached[row.reachedBy]++;
    if (row.ms !== null) this.#times.push(row.ms);
    if (row.status === 'solved' && row.steps !== undefined) this.#steps.push(row.proof?.steps || row.steps);
    if (lacksSummary(row)) this.#lacksProofs = true;
    if (row.jaccard !== undefined) this.#jaccards.push(row.jaccard);
    if (outcome === 'failed') return;
    if (options) this.#guesses.push(outcome === 'right' ? 1 : chanceOfGuess(row));
    for (const [index, chances] of this.#passes.entries()) chances.push(passes(row, index + 1));
  }

  report(workspace: Workspace): RunReport {
    const meanOf = (values: number[]): number | null => (values.length > 0 ? mean(values) : null);
    const groups = [...this.#groups.values()];
    const withProofs = this.#lacksProofs ? [] : groups;
    const [wrong, { weight }] = [this.#wrong, this.#run];
    const causes = [
      ...CAUSE_NAMES.map((name) => [CAUSES[name], wrong.filter(({ cause }) => cause === name)] as const),
      [FALSE_MEASURE, wrong.filter(({ isFalse }) => isFalse)] as const,
    ];
    return {
      ...this.#run,
      groups,
      unaligned: this.#unaligned,
      medianMs: median(this.#times),
      medianSteps: median(this.#steps),
      reached: this.#reached,
      doubted: this.#doubted,
      passAt: this.#passes.flatMap((chances) => meanOf(chances) ?? []),
      withGuessing: meanOf(this.#guesses),
      meanJaccard: meanOf(this.#jaccards),
      diagramOrigin: diagramOriginOf(workspace, this.#run) ?? null,
      stepwise: stepwiseAccuracy(workspace, this.#run.id),
      byLabels: categorize(groups, 'labels', weight).sort(
        (a, b) => Number(b.name === LABELS_PROVED) - Number(a.name === LABELS_PROVED),
      ),
      causes: causes
        .filter(([, own]) => own.length > 0)
        .map(([name, own]) => ({ name, keys: own.map(({ key }) => key), share: own.length / wrong.length })),
      byGoal: categorize(groups, 'goals', weight),
      byShape: categorize(groups, 'shapes', weight),
      lacksProofs: this.#lacksProofs,
      byTheorem: categorize(withProofs, 'theorems', weight),
      bySteps: categorize(withProofs, 'steps', weight).sort((a, b) => naturalOrder(a.name, b.name)),
      byLevel: categorize(groups, 'levels', weight).sort((a, b) => naturalOrder(a.name, b.name)),
    };
  }
}

/** What the solver proved has no samples, and holds for every k. */
function passes({ samples = [], outcome }: RunRow, k: number): number {
  const right = samples.filter((sample) => sample.outcome === 'right').length;
  return samples.length === 0 ? Number(outcome === 'right') : passAt(k, samples.length, right);
}

function categorize(groups: RowGroup[], field: CategoryField, weight: number): Category[] {
  const entries = groups.flatMap((group) => group[field].map((name) => ({ ...group, name, count: group.keys.length })));
  return [...Map.groupBy(entries, ({ name }) => name)]
    .map(([name, own]) => ({
      name,
      total: own.reduce((total, { count }) => total + count, 0),
      ...scoreOf(own, weight),
    }))
    .sort((a, b) => b.total - a.total);
}
