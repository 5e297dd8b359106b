import { z } from 'zod';
import type { AuditCase } from '../../core/audit/case.ts';
import type { CleaningCase } from '../../core/cleaning/case.ts';
import type { Proposal, ProposalGrade } from '../../core/cleaning/proposal.ts';
import { InputError } from '../../core/common/errors.ts';
import { creditedEdits } from '../../core/editing/credited-edits.ts';
import { describeEdit, describeEdits, type Edit } from '../../core/editing/edits.ts';
import { type Formalization, SOURCE, WORKING } from '../../core/problem/formalization.ts';
import { FIELDS_PART } from '../../core/problem/parts.ts';
import { APPROVED_STATES } from '../../core/problem/review.ts';
import type { WorkContext } from '../jobs/context.ts';
import { lastRevision, latestRevision } from '../problems/history.ts';
import { readProblem, requireDataset } from '../problems/problems.ts';
import { undoOrRedo, writePart } from '../problems/revisions.ts';
import { codeVersion } from '../store/code-versions.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { TASK_TIMEOUT_MS } from './check.ts';
import { digest, readInputs } from './inputs.ts';
import type { LotItem } from './lots.ts';
// The proposals that cleaning has found and that wait for a decision.

export const cleaningScopeSchema = z.object({ dataset: z.string(), split: z.string().optional() });
export type CleaningScope = z.infer<typeof cleaningScopeSchema>;

export interface OpenProposal {
  key: number;
  id: string;
  split: string;
  grade: ProposalGrade;
  edits: number;
}

export interface CleaningQueue {
  proposals: OpenProposal[];
  /** The problems that cleaning has not looked at since they last changed. */
  unseen: number;
}

const IN_SCOPE = `p.dataset = @dataset AND (@split IS NULL OR p.split = @split)
  AND p.review NOT IN (${[...APPROVED_STATES, 'excluded'].map((state) => `'${state}'`)})`;
const IS_CURRENT = `c.code = @code AND NOT EXISTS (SELECT 1 FROM revisions r
  WHERE r.problem = p.key AND r.part IN ('${WORKING}', '${FIELDS_PART}') AND r.key > c.as_of)`;

const proposalsVersion = (): string => `${codeVersion('proposals')} ${codeVersion('reading')}`;

function parametersOf(workspace: Workspace, { dataset, split }: CleaningScope): object {
  return { dataset: requireDataset(workspace, dataset).key, split: split ?? null, code: proposalsVersion() };
}

/** A reviewer's word stands, so approved and excluded problems are not among them. */
export function problemsToClean(workspace: Workspace, scope: CleaningScope): number[] {
  return selectKeys(
    workspace,
    `SELECT key FROM problems p WHERE ${IN_SCOPE} ORDER BY position`,
    parametersOf(workspace, scope),
  );
}

/** The sure ones first. */
export function cleaningQueue(workspace: Workspace, scope: CleaningScope): CleaningQueue {
  const parameters = parametersOf(workspace, scope);
  const proposals = workspace.all<OpenProposal>(
    `SELECT key, id, split, grade, json_array_length(content, '$.edits') AS edits FROM problems p JOIN proposals c ON c.problem = p.key
     WHERE ${IN_SCOPE} AND grade IS NOT NULL AND ${IS_CURRENT} ORDER BY grade <> 'sure', position`,
    parameters,
  );
  const unseen = workspace.get<{ unseen: number }>(
    `SELECT count(*) AS unseen FROM problems p WHERE ${IN_SCOPE} AND NOT EXISTS (SELECT 1 FROM proposals c WHERE c.problem = p.key AND ${IS_CURRENT})`,
    parameters,
  )?.unseen;
  return { proposals, unseen: unseen ?? 0 };
}

/** The problem with every other reading of it that the workspace holds. */
export function cleaningInputs(workspace: Workspace, key: number): { problem: AuditCase & CleaningCase; hash: string } {
  const others = workspace
    .all<{ name: string; content: string }>(
      "SELECT name, content FROM formalizations WHERE problem = ? AND origin IN ('file', 'run') AND name <> ? ORDER BY name",
      ...[key, SOURCE],
    )
    .map(({ name, content }) => ({ name, content: JSON.parse(content) as Formalization }));
  const problem = { ...readInputs(workspace, key).problem, others };
  return { problem, hash: digest([proposalsVersion(), problem]) };
}

/** Works the proposal out, unless nothing that it rests on has changed. */
export async function refreshProposal({ workspace, pool, signal }: WorkContext, key: number): Promise<void> {
  const { problem, hash } = cleaningInputs(workspace, key);
  const asOf = latestRevision(workspace);
  if (workspace.run('UPDATE proposals SET as_of = ? WHERE problem = ? AND inputs = ?', asOf, key, hash).changes > 0)
    return;
  const found = await pool.run('propose', problem, { signal, timeoutMs: TASK_TIMEOUT_MS });
  const grade = found && !isRejected(workspace, key, found.edits) ? found.grade : null;
  workspace.run(
    'INSERT OR REPLACE INTO proposals VALUES (?, ?, ?, ?, ?, ?)',
    ...[key, hash, proposalsVersion(), asOf, grade, found ? JSON.stringify(found) : null],
  );
}

/** Undefined if there is none for the problem as it now stands. */
export function openProposal(workspace: Workspace, key: number): (Proposal & LotItem) | undefined {
  const { problem, hash } = cleaningInputs(workspace, key);
  const row = workspace.get<{ content: string }>(
    'SELECT content FROM proposals WHERE problem = ? AND inputs = ? AND grade IS NOT NULL',
    key,
    hash,
  );
  if (!row) return undefined;
  const proposal: Proposal = JSON.parse(row.content);
  const before = problem.formalization;
  return {
    ...proposal,
    problem: key,
    label: `Clean (${proposal.grade}): ${describeEdits(proposal.edits)}`,
    before,
    ...creditedEdits(before, proposal.edits),
  };
}

function requireProposal(workspace: Workspace, key: number): Proposal & LotItem {
  const proposal = openProposal(workspace, key);
  if (proposal) return proposal;
  throw new InputError(`Problem ${readProblem(workspace, key).id} has no proposal as it now stands. Clean it again.`);
}

/** The change is the machine's. The problem's review state stays as it is. */
export function acceptProposal(workspace: Workspace, key: number, author: string): void {
  workspace.transaction(() => {
    const { label, before, content, credits } = requireProposal(workspace, key);
    writePart(workspace, { problem: key, part: WORKING, label, before, content, credits, machine: 'cleaning' }, author);
  });
}

export function rejectProposal(workspace: Workspace, key: number, author: string): void {
  workspace.transaction(() => {
    const edits = JSON.stringify(requireProposal(workspace, key).edits.map(describeEdit));
    workspace.run(
      'INSERT OR REPLACE INTO rejections VALUES (?, ?, ?, ?)',
      key,
      edits,
      author,
      new Date().toISOString(),
    );
    workspace.run('UPDATE proposals SET grade = NULL WHERE problem = ?', key);
  });
}

/** Takes back the last decision on a problem's proposal, so that it is open again. */
export async function reopenProposal(context: WorkContext, key: number, author: string): Promise<void> {
  const { workspace } = context;
  workspace.transaction(() => {
    if (lastRevision(workspace, key, WORKING).author === 'cleaning' && !isHidden(workspace, key))
      undoOrRedo(workspace, key, [WORKING], 'undo', author);
    else
      workspace.run(
        'DELETE FROM rejections WHERE problem = @key AND created_at = (SELECT max(created_at) FROM rejections WHERE problem = @key)',
        { key },
      );
    workspace.run('DELETE FROM proposals WHERE problem = ?', key);
  });
  await refreshProposal(context, key);
}

function isHidden(workspace: Workspace, key: number): boolean {
  const sql = 'SELECT 1 FROM proposals WHERE problem = ? AND inputs = ? AND grade IS NULL AND content IS NOT NULL';
  return workspace.get(sql, key, cleaningInputs(workspace, key).hash) !== undefined;
}

/** Who rejects a proposal has not said which of its edits is wrong. So none of them is proposed again. */
export function isRejected(workspace: Workspace, key: number, edits: readonly Edit[]): boolean {
  const rejected = workspace.all<{ edit: string }>(
    'SELECT value AS edit FROM rejections, json_each(edits) WHERE problem = ?',
    key,
  );
  return edits.some((edit) => rejected.some((old) => old.edit === describeEdit(edit)));
}
