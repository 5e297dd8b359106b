import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { z } from 'zod';
import type { BadItem } from '../../../core/common/bad-item.ts';
import { InputError } from '../../../core/common/errors.ts';
import { chunks } from '../../../core/common/lists.ts';
import { mean } from '../../../core/grading/statistics.ts';
import {
  GROUND_TRUTH,
  type Literal,
  type LiteralOrigin,
  SOURCE,
  WORKING,
} from '../../../core/problem/formalization.ts';
import { describeOrigins, limitedTo, ORIGINS, sharedOrigins } from '../../../core/similarity/coverage.ts';
import { histogramOf } from '../../../core/similarity/histogram.ts';
import { namesDiffer, SIMILARITY_MODES, type SimilarityMode } from '../../../core/similarity/similarity.ts';
import { mapInOrder } from '../../jobs/concurrency.ts';
import type { WorkContext } from '../../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../../jobs/pool.ts';
import { groundTruth } from '../../problems/as-of.ts';
import { Batch } from '../../problems/batch.ts';
import { requireDataset } from '../../problems/datasets.ts';
import type { StoredFormalization } from '../../problems/formalizations.ts';
import { formalizationNames, readFormalization, requireFormalizationName } from '../../problems/formalizations.ts';
import { type ProblemPlace, placesOf, problemKeys } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { ComparedPair } from './task.ts';

const PROBLEMS_PER_TASK = 50;
const SAMPLED_PAIRS = 200;

export const comparisonSchema = z.object({
  dataset: z.string(),
  split: z.string().optional(),
  forms: z.string().default(WORKING),
  /** The ground truth; but `working` is compared with the source, from which it is the change. */
  against: z.string().optional(),
  /** Without it: aligned where the two sides name their points differently, else canonical. */
  mode: z.enum(SIMILARITY_MODES).optional(),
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
  mode: SimilarityMode;
  /** The parts of the problems that both sides have, and so are compared. */
  compared: LiteralOrigin[];
  mean: number | null;
  /** Tenths from 0 up, and last the problems that score exactly 1. */
  histogram: number[];
  /** Problems that lack one of the two formalizations. */
  skipped: number;
  /** Problems that could not be compared. They are in none of the figures. */
  failed: BadItem[];
  /** Worst first. */
  problems: ComparedProblem[];
}

/** For the window, which asks for the literals of only the problems in view. */
export interface SplitScores extends Omit<SplitComparison, 'problems'> {
  /** Worst first. */
  keys: number[];
  jaccards: number[];
}

export function compareSplit(context: WorkContext, config: ComparisonConfig): Promise<SplitComparison> {
  return summarize(context, config, (problem) => problem);
}

export async function scoreSplit(context: WorkContext, config: ComparisonConfig): Promise<SplitScores> {
  const { problems, ...summary } = await summarize(context, config, ({ key, jaccard }) => ({ key, jaccard }));
  return { ...summary, keys: problems.map(({ key }) => key), jaccards: problems.map(({ jaccard }) => jaccard) };
}

async function summarize<Kept extends { jaccard: number }>(
  context: WorkContext,
  config: ComparisonConfig,
  keep: (problem: ComparedProblem) => Kept,
): Promise<Omit<SplitComparison, 'problems'> & { problems: Kept[] }> {
  const { workspace } = context;
  const keys = problemKeys(workspace, requireDataset(workspace, config.dataset), config.split);
  const batch = new Batch(context);
  const sample = samplePairs(sidesOf(workspace, config), keys, batch);
  const isNamedApart = sample.some((pair) => !pair.sharesFrame && namesDiffer(pair.candidate, pair.reference));
  const { mode = isNamedApart ? 'aligned' : 'canonical' } = config;
  const problems: Kept[] = [];
  for await (const compared of compareProblems(context, { ...config, mode }, keys, batch))
    problems.push(...compared.map(keep));
  const { failed } = batch;
  const scores = problems.map(({ jaccard }) => jaccard);
  return {
    mode,
    compared: sample[0]?.origins ?? [...ORIGINS],
    mean: scores.length === 0 ? null : mean(scores),
    histogram: histogramOf(scores),
    skipped: keys.length - problems.length - failed.length,
    failed,
    problems: problems.sort((a, b) => a.jaccard - b.jaccard),
  };
}

interface Sides {
  /** The source, the working formalization and the ground truth are versions of one another. */
  sharesFrame: boolean;
  /** Limited to the parts that both have. Undefined if the problem lacks one of the two. */
  pairOf(key: number): (ComparedPair & { origins: LiteralOrigin[] }) | undefined;
}

function sidesOf(workspace: Workspace, config: ComparisonConfig): Sides {
  const { forms, against = forms === WORKING || forms === GROUND_TRUTH ? SOURCE : GROUND_TRUTH } = config;
  const dataset = requireDataset(workspace, config.dataset);
  // Formalizations that someone imported under that name keep it.
  const isStored =
    [config.forms, config.against].includes(GROUND_TRUTH) &&
    formalizationNames(workspace, dataset).includes(GROUND_TRUTH);
  const isTruth = (name: string): boolean => name === GROUND_TRUTH && !isStored;
  for (const name of [forms, against]) if (!isTruth(name)) requireFormalizationName(workspace, dataset, name);
  const sharesFrame = [forms, against].every((name) => name === SOURCE || name === WORKING || isTruth(name));
  const read = (key: number, name: string): Pick<StoredFormalization, 'content' | 'flags'> | undefined =>
    isTruth(name) ? { content: groundTruth(workspace, key), flags: [] } : readFormalization(workspace, key, name);
  return {
    sharesFrame,
    pairOf(key) {
      const [ours, theirs] = [read(key, forms), read(key, against)];
      if (!ours || !theirs) return undefined;
      const origins = sharedOrigins(ours, theirs);
      if (origins.length === 0)
        throw new InputError(`"${forms}" and "${against}" cannot be compared. ${describeOrigins(origins)}`);
      return {
        candidate: limitedTo(origins, ours.content),
        reference: limitedTo(origins, theirs.content),
        sharesFrame,
        origins,
      };
    },
  };
}

/** The first few pairs tell how the two sides name their points, and which parts they have. */
function samplePairs(
  { sharesFrame, pairOf }: Sides,
  keys: number[],
  batch: Batch,
): NonNullable<ReturnType<Sides['pairOf']>>[] {
  const pairs = [];
  let refusal: InputError | undefined;
  for (const key of sharesFrame ? [] : keys) {
    try {
      const pair = pairOf(key);
      if (pair && pairs.push(pair) === SAMPLED_PAIRS) break;
    } catch (error) {
      if (error instanceof InputError) refusal = error;
      batch.fail(key, error);
    }
  }
  // Where no pair can be compared, the fault is in the choice of sides.
  if (refusal && pairs.length === 0) throw refusal;
  return pairs;
}

/** A few at a time, in the order of `keys`. Problems that lack one of the two formalizations are left out. */
export function compareProblems(
  context: WorkContext,
  { mode = 'canonical', ...config }: ComparisonConfig,
  keys: number[],
  batch = new Batch(context),
): AsyncGenerator<ComparedProblem[]> {
  const { workspace, pool, signal } = context;
  const { sharesFrame, pairOf } = sidesOf(workspace, config);
  const texts = (literals: Literal[] = []): string[] => literals.map(({ text }) => text);

  const compare = async (chunk: number[]): Promise<ComparedProblem[]> => {
    await yieldToEventLoop(undefined, { signal });
    const problems = placesOf(workspace, chunk);
    // The source, the working formalization and the ground truth are one until the problem is edited.
    const isSame = ({ edited }: ProblemPlace): boolean => sharesFrame && !edited;
    const pairs = problems.flatMap((problem) => {
      const pair = !isSame(problem) && pairOf(problem.key);
      return pair ? [{ key: problem.key, ...pair }] : [];
    });
    const results =
      pairs.length === 0 ? [] : await pool.run('similarity', { pairs, mode }, { signal, timeoutMs: TASK_TIMEOUT_MS });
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
  };
  return mapInOrder(chunks(keys, PROBLEMS_PER_TASK), pool.size + 1, (chunk) => batch.attemptTogether(chunk, compare));
}
