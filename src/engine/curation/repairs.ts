import type { Proposal } from '../../core/cleaning/proposal.ts';
import { ConflictError, InputError } from '../../core/common/errors.ts';
import { creditedEdits, describeEdits } from '../../core/editing/edits.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import type { Reading } from '../../core/vision/reading.ts';
import { basisOf, programOf } from '../datasets/formats/pgps9k/program.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import type { StoredProblem } from '../problems/problems.ts';
import { readProblem } from '../problems/problems.ts';
import { editFields, writePart } from '../problems/revisions.ts';
import { readImage } from '../vision/readings.ts';
import { codeOf, readInputs } from './inputs.ts';
import { cleaningInputs, isRejected } from './proposals.ts';

export interface OfferedRepair extends Proposal {
  label: string;
  /** Names the edit, so that accepting it later cannot apply another. */
  code: string;
}

/** The best first. They are worked out when asked for, and not stored. */
export async function offerRepairs(context: WorkContext, key: number): Promise<OfferedRepair[]> {
  const { workspace, pool, signal } = context;
  const inputs = cleaningInputs(workspace, key);
  const problem = {
    ...inputs.problem,
    reading: inputs.problem.reading ?? (await readDiagram(context, readProblem(workspace, key))),
  };
  const repairs = await pool.run('repairs', problem, { signal, timeoutMs: TASK_TIMEOUT_MS });
  return repairs
    .filter(({ edits }) => !isRejected(workspace, key, edits))
    .map((repair) => ({ code: codeOf(repair.edits), label: describeEdits(repair.edits), ...repair }));
}

/** Makes the edit, if it is still on offer. */
export async function acceptRepair(
  context: WorkContext,
  key: number,
  code: string,
  author: string,
): Promise<OfferedRepair> {
  const { workspace } = context;

  const { stored, problem, hash } = readInputs(workspace, key);
  const offered = await offerRepairs(context, key);
  const repair = offered.find((each) => each.code === code);
  if (!repair) {
    const known = offered.map((each) => each.code).join(', ') || 'none';
    throw new InputError(`Problem ${stored.id} has no repair ${code} now. It has: ${known}.`);
  }
  workspace.transaction(() => {
    if (readInputs(workspace, key).hash !== hash)
      throw new ConflictError(`Problem ${stored.id} was changed elsewhere.`);
    const { edits, label } = repair;
    const [edit] = edits;
    if (edit?.kind === 'answer' || edit?.kind === 'program') {
      const fields =
        edit.kind === 'answer'
          ? { answer: edit.answer }
          : { program: edit.program, programBasis: basisOf(programOf(workspace, stored, problem.formalization)) };
      return editFields(workspace, key, fields, author, { machine: 'cleaning', reason: edit.support });
    }
    return writePart(
      workspace,
      { problem: key, part: WORKING, label, machine: 'cleaning', ...creditedEdits(problem.formalization, edits) },
      author,
    );
  });
  return repair;
}

/** A repair rests on what the picture shows. The reading is not kept, since it would change the findings on screen. */
async function readDiagram(
  { workspace, pool, signal }: WorkContext,
  { image }: StoredProblem,
): Promise<Reading | undefined> {
  if (!image) return undefined;
  try {
    return await readImage(pool, await workspace.blobs.read(image.hash), signal);
  } catch {
    // An image that cannot be read gets its finding from the audit.
    return void signal?.throwIfAborted();
  }
}
