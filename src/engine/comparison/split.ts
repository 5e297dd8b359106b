import { setImmediate as breathe } from 'node:timers/promises';
import { z } from 'zod';
import { mean } from '../../core/grading/statistics.ts';
import { type Formalization, GROUND_TRUTH, type Literal, SOURCE, WORKING } from '../../core/model/formalization.ts';
import { histogramOf } from '../../core/similarity/histogram.ts';
import { SIMILARITY_MODES } from '../../core/similarity/similarity.ts';
import { chunks, mapInOrder } from '../jobs/ordered.ts';
import type { WorkerPool } from '../jobs/pool.ts';
import { groundTruth } from '../review/ground-truth.ts';
import {
  formalizationNames,
  problemKeys,
  readFormalization,
  requireDataset,
  requireFormalizationName,
} from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';

const PROBLEMS_PER_TASK = 50;

export const comparisonSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  forms: z.string().default(WORKING),
  /** The ground truth; but `working` is compared with the source, from which it is the change. */
  against: z.string().optional(),
  mode: z.enum(SIMILARITY_MODES).default('canonical'),
});
export type ComparisonConfig = z.infer<typeof comparisonSchema>;

export interface ComparedProblem {
  key: number;
  id: string;
  split: string;
  jaccard: number;
  missing: string[];
  extra: string[];
}

export interface SplitComparison {
  mean: number | null;
  /** Tenths from 0 up, and last the problems that score exactly 1. */
  histogram: number[];
  /** Problems that lack one of the two formalizations. */
  skipped: number;
  /** Worst first. */
  problems: ComparedProblem[];
}

/** For the window, which asks for the literals of only the problems in view. */
export interface SplitScores extends Omit<SplitComparison, 'problems'> {
  /** Worst first. */
  keys: number[];
  jaccards: number[];
}

export function compareSplit(
  workspace: Workspace,
  pool: WorkerPool,
  config: ComparisonConfig,
  signal?: AbortSignal,
): Promise<SplitComparison> {
  return summarize(
    workspace,
    config,
    (keys) => compareProblems(workspace, pool, config, keys, signal),
    (problem) => problem,
  );
}

export async function scoreSplit(
  workspace: Workspace,
  pool: WorkerPool,
  config: ComparisonConfig,
  signal?: AbortSignal,
): Promise<SplitScores> {
  const { problems, ...summary } = await summarize(
    workspace,
    config,
    (keys) => compareProblems(workspace, pool, config, keys, signal),
    ({ key, jaccard }) => ({ key, jaccard }),
  );
  return { ...summary, keys: problems.map(({ key }) => key), jaccards: problems.map(({ jaccard }) => jaccard) };
}

async function summarize<Kept extends { jaccard: number }>(
  workspace: Workspace,
  { dataset, split }: ComparisonConfig,
  compare: (keys: number[]) => AsyncIterable<ComparedProblem[]>,
  keep: (problem: ComparedProblem) => Kept,
): Promise<Omit<SplitComparison, 'problems'> & { problems: Kept[] }> {
  const keys = problemKeys(workspace, requireDataset(workspace, dataset), split);
  const problems: Kept[] = [];
  for await (const compared of compare(keys)) problems.push(...compared.map(keep));
  const scores = problems.map(({ jaccard }) => jaccard);
  return {
    mean: scores.length === 0 ? null : mean(scores),
    histogram: histogramOf(scores),
    skipped: keys.length - problems.length,
    problems: problems.sort((a, b) => a.jaccard - b.jaccard),
  };
}

/** A few at a time, in the order of `keys`. Problems that lack one of the two formalizations are left out. */
export function compareProblems(
  workspace: Workspace,
  pool: WorkerPool,
  config: ComparisonConfig,
  keys: number[],
  signal?: AbortSignal,
): AsyncGenerator<ComparedProblem[]> {
  const { forms, against = forms === WORKING || forms === GROUND_TRUTH ? SOURCE : GROUND_TRUTH, mode } = config;
  const dataset = requireDataset(workspace, config.dataset);
  // Formalizations that someone imported under that name keep it.
  const isStored =
    [config.forms, config.against].includes(GROUND_TRUTH) &&
    formalizationNames(workspace, dataset).includes(GROUND_TRUTH);
  const isTruth = (name: string): boolean => name === GROUND_TRUTH && !isStored;
  for (const name of [forms, against]) if (!isTruth(name)) requireFormalizationName(workspace, dataset, name);
  const sharesFrame = [forms, against].every((name) => name === SOURCE || name === WORKING || isTruth(name));
  const read = (key: number, name: string): Formalization | undefined =>
    isTruth(name) ? groundTruth(workspace, key) : readFormalization(workspace, key, name)?.content;
  const texts = (literals: Literal[] = []): string[] => literals.map(({ text }) => text);

  return mapInOrder(chunks(keys, PROBLEMS_PER_TASK), pool.size + 1, async (chunk) => {
    await breathe(undefined, { signal });
    const problems = workspace.all<Pick<ComparedProblem, 'key' | 'id' | 'split'> & { differs: number }>(
      'SELECT p.key, p.id, split, differs FROM json_each(?) wanted CROSS JOIN problems p ON p.key = wanted.value',
      JSON.stringify(chunk),
    );
    // The source, the working formalization and the ground truth are one until the problem is edited.
    const isSame = ({ differs }: { differs: number }): boolean => sharesFrame && !differs;
    const pairs = problems.flatMap((problem) => {
      const [candidate, reference] = isSame(problem) ? [] : [forms, against].map((name) => read(problem.key, name));
      return candidate && reference ? [{ key: problem.key, candidate, reference, sharesFrame }] : [];
    });
    const results = pairs.length === 0 ? [] : await pool.run('similarity', { pairs, mode }, { signal });
    return problems.flatMap((problem) => {
      const { key, id, split } = problem;
      const result = results[pairs.findIndex((pair) => pair.key === key)];
      if (!result && !isSame(problem)) return [];
      return {
        key,
        id,
        split,
        jaccard: result?.jaccard ?? 1,
        missing: texts(result?.missing),
        extra: texts(result?.extra),
      };
    });
  });
}
