import { z } from 'zod';
import { ConflictError, InputError } from '../../core/common/errors.ts';
import { hasDiagram, WORKING } from '../../core/problem/formalization.ts';
import type { FillResult } from '../../core/vision/fill-report.ts';
import { addProblem, type NewProblem } from '../datasets/import/add-problem.ts';
import { inParallel } from '../jobs/concurrency.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { JobKind } from '../jobs/runner.ts';
import { readPart } from '../problems/parts.ts';
import { problemKeys, readProblem, requireDataset } from '../problems/problems.ts';
import { writePart } from '../problems/revisions.ts';
import { requireReading } from '../vision/readings.ts';

const MOST_REASONS = 100;

export const fillSchema = z.object({ dataset: z.string(), split: z.string().optional() });

/** Gives keypoints to the problems that have none, and a whole draft to those without diagram literals either. */
export const FILL_JOB: JobKind<z.infer<typeof fillSchema> & { author: string }, FillResult> = {
  name: 'detect',
  prepare: ({ dataset, split }, workspace) => void problemKeys(workspace, requireDataset(workspace, dataset), split),

  async run({ dataset, split, author }, context) {
    const { workspace, pool, progress, signal } = context;
    const keys = problemKeys(workspace, requireDataset(workspace, dataset), split);
    const result: FillResult = { filled: 0, kept: 0, withoutImage: 0, unread: 0, reasons: [] };
    let done = 0;
    await inParallel(keys, 2 * pool.size, async (key) => {
      signal.throwIfAborted();
      try {
        result[await fillProblem(context, key, author)]++;
      } catch (error) {
        if (!(error instanceof InputError || error instanceof ConflictError)) throw error;
        if (result.unread++ < MOST_REASONS)
          result.reasons.push({ id: readProblem(workspace, key).id, message: error.message });
      }
      progress(++done, keys.length);
    });
    return result;
  },
};

/** An edit like any other: it is in the history, and can be undone. */
export async function fillProblem(
  context: WorkContext,
  key: number,
  person: string,
): Promise<'filled' | 'kept' | 'withoutImage'> {
  const { workspace } = context;
  const problem = readProblem(workspace, key);
  const figure = readPart(workspace, key, WORKING);
  if (figure.points.length > 0) return 'kept';
  if (!problem.image) return 'withoutImage';
  const content = await context.pool.run(
    'withDetected',
    { figure, reading: await requireReading(context, problem), question: problem.text },
    { signal: context.signal },
  );
  const label = hasDiagram(figure) ? 'Detect keypoints' : 'Detect a draft';
  writePart(
    workspace,
    { problem: key, part: WORKING, label, before: figure, content, machine: 'diagram parser', isUnseen: true },
    person,
  );
  return 'filled';
}

/** Adds a problem with a detected draft. If no diagram is found, it is added without one, and `refusal` says why. */
export async function addDetectedProblem(
  request: NewProblem,
  context: WorkContext,
  person: string,
): Promise<{ key: number; refusal?: string }> {
  const key = await addProblem(request, context);
  try {
    await fillProblem(context, key, person);
    return { key };
  } catch (error) {
    if (error instanceof InputError) return { key, refusal: error.message };
    throw error;
  }
}
