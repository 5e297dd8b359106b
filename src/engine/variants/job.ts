import type { BadItem } from '../../core/common/bad-item.ts';
import { InputError } from '../../core/common/errors.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import type { VaryReport } from '../../core/review/varying.ts';
import { refreshFilter } from '../curation/filtered.ts';
import type { DrawnVariant } from '../images/variants.ts';
import { mapInOrder } from '../jobs/concurrency.ts';
import type { RunContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import { readJob } from '../jobs/records.ts';
import type { JobKind } from '../jobs/runner.ts';
import { formalizationAsOf, problemAsOf } from '../problems/as-of.ts';
import { Batch, badItem } from '../problems/batch.ts';
import { createDataset, findDataset, requireDataset } from '../problems/datasets.ts';
import { problemKeys, type StoredProblem } from '../problems/problems.ts';
import { findProblems } from '../problems/search.ts';
import { withoutWaiting } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';
import { inputToVary } from '../vision/originals.ts';
import type { VaryConfig } from './config.ts';
import { obstaclesAmong } from './eligible.ts';
import { hasMadeAny, readVaryRows, storeVaryRows, type VaryRow } from './rows.ts';
import { storeVariants, VARIANTS_FORMAT } from './store.ts';

/** Enough to keep the workers busy behind one slow problem. */
const PROBLEMS_A_WORKER = 4;
/** A worker that needs longer than this for each variant is stuck. */
const MOST_MS_A_VARIANT = 10_000;

interface Made {
  original: StoredProblem;
  variants: DrawnVariant[];
  reason?: string;
}

/**
 * Each problem's variants are stored together, in the originals' order and from the originals as they were when the job
 * began. So neither the number of workers nor a pause changes the result.
 */
export const VARY_JOB: JobKind<VaryConfig, VaryReport> = {
  name: 'vary',

  prepare({ dataset, originals, filter }, workspace) {
    problemKeys(workspace, requireDataset(workspace, originals), filter.split);
    requireFreeName(workspace, dataset);
  },

  async run(config, context) {
    const { workspace, pool, id, signal, progress } = context;
    await plan(config, context);
    const rows = readVaryRows(workspace, id);
    const pending = rows.filter(({ made }) => made === null);
    const batch = new Batch(context);
    const vary = async (row: VaryRow): Promise<[VaryRow, Made | undefined]> => [
      row,
      await batch.attempt(row.original, () => varyProblem(config, context, row.original)),
    ];
    let done = rows.length - pending.length;
    if (hasMadeAny(workspace, id)) noteStopping(config, context);
    progress(done, rows.length, 'making variants');
    for await (const [row, made] of mapInOrder(pending, PROBLEMS_A_WORKER * pool.size, vary)) {
      signal.throwIfAborted();
      withoutWaiting(workspace, () => {
        if (made?.variants.length)
          storeVariants(workspace, datasetFor(config, context), made.original, made.variants, config);
        const reason = made?.reason ?? batch.causeOf(row.original) ?? null;
        storeVaryRows(workspace, id, [{ ...row, made: made?.variants.length ?? 0, reason, failed: Number(!made) }]);
      });
      progress(++done, rows.length, 'making variants');
    }
    return reportOf(workspace, id, config);
  },
};

function requireFreeName(workspace: Workspace, name: string): void {
  if (findDataset(workspace, name))
    throw new InputError(`There is a data set named "${name}" already. Choose another name, or remove it.`);
}

/** Fixes the problems when the job first runs. When it resumes, those that failed get another turn. */
async function plan({ originals, filter }: VaryConfig, context: RunContext): Promise<void> {
  const { workspace, id } = context;
  const stored = readVaryRows(workspace, id);
  if (stored.length === 0) await refreshFilter(context, { ...filter, dataset: originals });
  const open =
    stored.length > 0
      ? stored.filter(({ failed }) => failed)
      : findProblems(workspace, { ...filter, dataset: originals }).map((original, place) => ({ original, place }));
  if (stored.length + open.length === 0) throw new InputError(`No problem of "${originals}" passes the filter.`);
  const batch = new Batch(context);
  const obstacles = await obstaclesAmong(
    context,
    open.map(({ original }) => original),
    batch,
  );
  const rows = open.map(({ original, place }): VaryRow => {
    const cause = batch.causeOf(original);
    const reason = cause ?? obstacles.get(original) ?? null;
    return { place, original, made: reason === null ? null : 0, reason, failed: Number(cause !== undefined) };
  });
  storeVaryRows(workspace, id, rows);
}

async function varyProblem(config: VaryConfig, context: RunContext, key: number): Promise<Made> {
  const { workspace, pool, id, signal } = context;
  const { asOf } = readJob(workspace, id);
  const original = problemAsOf(workspace, key, asOf);
  const input = await inputToVary(context, original, formalizationAsOf(workspace, key, WORKING, asOf), config);
  const timeoutMs = TASK_TIMEOUT_MS + config.count * MOST_MS_A_VARIANT;
  const { variants, shortfall } = await pool.run(
    'drawVariants',
    { ...input, blobs: workspace.blobs.folder },
    { signal, timeoutMs },
  );
  return { original, variants, reason: shortfall?.message };
}

/** The data set comes with its first variant, so that a job that makes none leaves nothing behind. */
function datasetFor(config: VaryConfig, context: RunContext): number {
  const { workspace, id } = context;
  if (hasMadeAny(workspace, id)) return requireDataset(workspace, config.dataset).key;
  requireFreeName(workspace, config.dataset);
  noteStopping(config, context);
  return createDataset(workspace, config.dataset, VARIANTS_FORMAT);
}

function noteStopping({ dataset }: VaryConfig, { noteChanges }: RunContext): void {
  noteChanges?.(`"${dataset}" has the variants so far. Start it again with the same options to go on.`);
}

function reportOf(workspace: Workspace, job: number, { dataset, count }: VaryConfig): VaryReport {
  const rows = readVaryRows(workspace, job);
  const listed = (test: (row: VaryRow) => boolean): BadItem[] =>
    rows
      .filter(test)
      .map(({ original, made, reason }) =>
        badItem(workspace, original, `${made ? `${made} of ${count}. ` : ''}${reason}`),
      );
  return {
    dataset,
    problems: rows.length,
    varied: rows.filter(({ made }) => made).length,
    variants: rows.reduce((total, { made }) => total + (made ?? 0), 0),
    unvaried: listed(({ made, failed }) => !made && !failed),
    short: listed(({ made, reason }) => Boolean(made && reason)),
    failed: listed(({ failed }) => failed === 1),
  };
}
