import { randomUUID } from 'node:crypto';
import { applyRepair, type Repair } from '../../core/audit/repairs/repair.ts';
import { currentRevision, saveEdit } from '../annotation/revisions.ts';
import { ConflictError, InputError } from '../errors.ts';
import { editFields } from '../review/fields.ts';
import { type AuditContext, TASK_TIMEOUT_MS } from './check.ts';
import { codeOf, readInputs } from './inputs.ts';

export interface OfferedRepair extends Repair {
  /** Names the edit, so that accepting it later cannot apply another. */
  code: string;
}

/** The best first. They are worked out when asked for, and not stored. */
export async function offerRepairs({ workspace, pool, signal }: AuditContext, key: number): Promise<OfferedRepair[]> {
  const { problem, imagePath } = readInputs(workspace, key);
  const repairs = await pool.run('repairs', { problem, imagePath }, { signal, timeoutMs: TASK_TIMEOUT_MS });
  return repairs.map((repair) => ({ code: codeOf(repair.edit), ...repair }));
}

/** Makes the edit, in the author's name, if it is still on offer. */
export async function acceptRepair(
  context: AuditContext,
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
    const { edit, label } = repair;
    if (edit.answer) return editFields(workspace, key, { answer: edit.answer }, { author });
    const change = { kind: 'edit' as const, label, content: applyRepair(problem.formalization, edit) };
    return saveEdit(
      workspace,
      { ...change, problem: key, base: currentRevision(workspace, key), editId: randomUUID() },
      author,
    );
  });
  return repair;
}
