import { z } from 'zod';
import { mean } from '../../core/grading/statistics.ts';
import { type Formalization, GROUND_TRUTH, SOURCE, WORKING } from '../../core/model/formalization.ts';
import { histogramOf } from '../../core/similarity/histogram.ts';
import { SIMILARITY_MODES } from '../../core/similarity/similarity.ts';
import { chunks, mapInOrder } from '../jobs/ordered.ts';
import type { WorkerPool } from '../jobs/pool.ts';
import { groundTruth } from '../review/ground-truth.ts';
import {
  problemKeys,
  readFormalization,
  readProblem,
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

export async function compareSplit(
  workspace: Workspace,
  pool: WorkerPool,
  config: ComparisonConfig,
  signal?: AbortSignal,
): Promise<SplitComparison> {
  const { forms, against = forms === WORKING ? SOURCE : GROUND_TRUTH, mode } = config;
  const dataset = requireDataset(workspace, config.dataset);
  for (const name of [forms, against]) if (name !== GROUND_TRUTH) requireFormalizationName(workspace, dataset, name);
  const keys = problemKeys(workspace, dataset, config.split);
  const sharesFrame = [forms, against].every((name) => [SOURCE, WORKING, GROUND_TRUTH].includes(name));
  const read = (key: number, name: string): Formalization | undefined =>
    name === GROUND_TRUTH ? groundTruth(workspace, key) : readFormalization(workspace, key, name)?.content;

  const compare = async (chunk: number[]): Promise<ComparedProblem[]> => {
    const pairs = chunk.flatMap((key) => {
      const [candidate, reference] = [forms, against].map((name) => read(key, name));
      return candidate && reference ? [{ key, candidate, reference, sharesFrame }] : [];
    });
    const results = await pool.run('similarity', { pairs, mode }, { signal });
    return results.map(({ jaccard, missing, extra }, index) => {
      const { key, id, split } = readProblem(workspace, pairs[index]?.key as number);
      return {
        key,
        id,
        split,
        jaccard,
        missing: missing.map(({ text }) => text),
        extra: extra.map(({ text }) => text),
      };
    });
  };
  const problems: ComparedProblem[] = [];
  for await (const compared of mapInOrder(chunks(keys, PROBLEMS_PER_TASK), pool.size + 1, compare))
    problems.push(...compared);

  const scores = problems.map(({ jaccard }) => jaccard);
  return {
    mean: scores.length === 0 ? null : mean(scores),
    histogram: histogramOf(scores),
    skipped: keys.length - problems.length,
    problems: problems.sort((a, b) => a.jaccard - b.jaccard),
  };
}
