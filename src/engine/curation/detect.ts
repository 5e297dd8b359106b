import { z } from 'zod';
import { ConflictError, InputError } from '../../core/common/errors.ts';
import { preformalize } from '../../core/parsers/text/preformalize.ts';
import { hasDiagram, WORKING } from '../../core/problem/formalization.ts';
import type { FillResult } from '../../core/vision/fill-report.ts';
import { addProblem, type NewProblem } from '../datasets/import/add-problem.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import type { JobKind } from '../jobs/runner.ts';
import { Batch, badItems } from '../problems/batch.ts';
import { requireDataset } from '../problems/datasets.ts';
import { readPart } from '../problems/parts.ts';
import { missingImageOf, problemKeys, readProblem } from '../problems/problems.ts';
import { writePart } from '../problems/revisions.ts';
import type { Workspace } from '../store/workspace.ts';
import { requireReading } from '../vision/readings.ts';

export const fillSchema = z.object({ dataset: z.string(), split: z.string().optional() });

/** Gives keypoints to the problems that have none, and a whole draft to those without diagram literals either. */
export const FILL_JOB: JobKind<z.infer<typeof fillSchema> & { author: string }, FillResult> = {
  name: 'detect',
  prepare: ({ dataset, split }, workspace) => void problemKeys(workspace, requireDataset(workspace, dataset), split),

  run({ dataset, split, author }, context) {
    const { workspace } = context;
    return fillProblems(context, problemKeys(workspace, requireDataset(workspace, dataset), split), author);
  },
};

/** `step` is what the progress calls this work. */
export async function fillProblems(
  context: WorkContext,
  keys: number[],
  author: string,
  step = '',
): Promise<FillResult> {
  const counts = { filled: 0, kept: 0, withoutImage: 0 };
  const refusals = new Map<number, string>();
  const batch = new Batch(context);
  await batch.forEach(keys, step, async (key) => {
    try {
      counts[await fillProblem(context, key, author)]++;
    } catch (error) {
      if (!(error instanceof InputError || error instanceof ConflictError)) throw error;
      refusals.set(key, error.message);
    }
  });
  const reasons = badItems(context.workspace, refusals);
  return { ...counts, unread: reasons.length, reasons, failed: batch.failed };
}

/** An edit like any other: it is in the history, and can be undone. */
async function fillProblem(
  context: WorkContext,
  key: number,
  person: string,
): Promise<'filled' | 'kept' | 'withoutImage'> {
  const { workspace } = context;
  const problem = readProblem(workspace, key);
  const figure = readPart(workspace, key, WORKING);
  if (figure.points.length > 0) return 'kept';
  const lost = missingImageOf(problem);
  if (lost) throw new InputError(lost);
  if (!problem.image) return 'withoutImage';
  const content = await context.pool.run(
    'withDetected',
    { figure, reading: await requireReading(context, problem), question: problem.text },
    { signal: context.signal, timeoutMs: TASK_TIMEOUT_MS },
  );
  const label = hasDiagram(figure) ? 'Detect keypoints' : 'Detect a draft';
  writePart(
    workspace,
    { problem: key, part: WORKING, label, before: figure, content, machine: 'diagram parser', isUnseen: true },
    person,
  );
  return 'filled';
}

/** Gives a problem that has neither a picture nor labels the literals of its question. Returns whether it did. */
export function draftFromQuestion(workspace: Workspace, key: number, person: string): boolean {
  const [problem, before] = [readProblem(workspace, key), readPart(workspace, key, WORKING)];
  if (problem.image || missingImageOf(problem) || before.literals.length > 0) return false;
  const content = preformalize(problem.text, before);
  if (content.literals.length === 0) return false;
  const change = { problem: key, part: WORKING, label: 'Draft from the question', before, content, isUnseen: true };
  writePart(workspace, { ...change, machine: 'diagram parser' }, person);
  return true;
}

/** Adds a problem with a detected draft. If none can be made, it is added without one, and `refusal` says why. */
export async function addDetectedProblem(
  request: NewProblem,
  context: WorkContext,
  person: string,
): Promise<{ key: number; refusal?: string }> {
  const key = await addProblem(request, context);
  const batch = new Batch(context);
  await batch.attempt(key, () => fillProblem(context, key, person));
  return { key, refusal: batch.causeOf(key) };
}
