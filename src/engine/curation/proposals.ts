import { z } from 'zod';
import type { AuditCase } from '../../core/audit/case.ts';
import type { CleaningCase } from '../../core/cleaning/case.ts';
import type { ProposalGrade } from '../../core/cleaning/proposal.ts';
import type { BadItem } from '../../core/common/bad-item.ts';
import { InputError } from '../../core/common/errors.ts';
import { applyEdits, creditedEdits, describeEdit, describeEdits, type Edit } from '../../core/editing/edits.ts';
import { type Formalization, SOURCE, WORKING } from '../../core/problem/formalization.ts';
import { describeDifference } from '../../core/problem/items.ts';
import { FIELDS_PART } from '../../core/problem/parts.ts';
import { APPROVED_STATES } from '../../core/problem/review.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import { noteActivity } from '../problems/activity.ts';
import { machineMadeLines } from '../problems/credits.ts';
import { requireDataset } from '../problems/datasets.ts';
import { predictionsOf } from '../problems/formalizations.ts';
import { latestRevision } from '../problems/history.ts';
import { readPart } from '../problems/parts.ts';
import { readProblem } from '../problems/problems.ts';
import { writePart } from '../problems/revisions.ts';
import { codeVersion } from '../store/code-versions.ts';
import { selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import type { BatchChange } from './change-batches.ts';
import type { Found, FoundProposal } from './cleaning-task.ts';
import { codeOf, digest, readInputs } from './inputs.ts';
// The proposals that cleaning has found and that wait for a decision.

export const cleaningScopeSchema = z.object({ dataset: z.string(), split: z.string().optional() });
export type CleaningScope = z.infer<typeof cleaningScopeSchema>;

export interface OpenProposal {
  key: number;
  id: string;
  split: string;
  grade: ProposalGrade;
  edits: number;
  /** A hash of the changes and of what they are made on. A decision gives it, so that it cannot apply to others. */
  code: string;
  /** It would undo what a person typed, so no batch includes it. */
  overrulesPerson: boolean;
}

type StoredProposal = FoundProposal & Pick<OpenProposal, 'code' | 'overrulesPerson'>;

export interface CleaningQueue {
  proposals: OpenProposal[];
  /** The problems that cleaning has not looked at since they last changed. */
  unseen: number;
  /** Those whose key a marked given that is missing would contradict, each with the evidence. */
  doubtfulKeys: (BadItem & { key: number })[];
}

const IS_UNSETTLED = `p.review NOT IN (${[...APPROVED_STATES, 'excluded'].map((state) => `'${state}'`)})`;
const IN_SCOPE = `p.dataset = @dataset AND (@split IS NULL OR p.split = @split) AND ${IS_UNSETTLED}`;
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
  const rows = workspace.all<OpenProposal>(
    `SELECT key, id, split, grade, json_array_length(content, '$.edits') AS edits, content ->> 'code' AS code,
       content ->> 'overrulesPerson' AS overrulesPerson
     FROM problems p JOIN proposals c ON c.problem = p.key
     WHERE ${IN_SCOPE} AND grade IS NOT NULL AND ${IS_CURRENT} ORDER BY grade <> 'sure', position`,
    parameters,
  );
  const unseen = workspace.value<number>(
    `SELECT count(*) FROM problems p WHERE ${IN_SCOPE} AND NOT EXISTS (SELECT 1 FROM proposals c WHERE c.problem = p.key AND ${IS_CURRENT})`,
    parameters,
  );
  const proposals = rows.map((row) => ({ ...row, overrulesPerson: Boolean(row.overrulesPerson) }));
  const doubtfulKeys = workspace.all<BadItem & { key: number }>(
    `SELECT key, id, split, content ->> 'keyDoubt' AS message FROM problems p JOIN proposals c ON c.problem = p.key
     WHERE ${IN_SCOPE} AND grade IS NULL AND message IS NOT NULL AND ${IS_CURRENT} ORDER BY position`,
    parameters,
  );
  return { proposals, unseen: unseen ?? 0, doubtfulKeys };
}

interface CleaningInputs {
  problem: AuditCase & CleaningCase;
  /** Of all that the proposal rests on. */
  hash: string;
}

/** The problem with every other reading of it that the workspace holds. */
export function cleaningInputs(workspace: Workspace, key: number): CleaningInputs {
  const problem = { ...readInputs(workspace, key).problem, others: predictionsOf(workspace, key) };
  return { problem, hash: digest([proposalsVersion(), problem]) };
}

/** Works the proposal out, unless nothing that it rests on has changed. */
export async function refreshProposal({ workspace, pool, signal }: WorkContext, key: number): Promise<void> {
  const inputs = cleaningInputs(workspace, key);
  if (renewProposal(workspace, key, inputs)) return;
  const asOf = latestRevision(workspace);
  const found = await pool.run('propose', inputs.problem, { signal, timeoutMs: TASK_TIMEOUT_MS });
  // The problem may have been changed back meanwhile, and its proposal must not give way to this outdated one.
  if (!renewProposal(workspace, key)) storeProposal(workspace, key, inputs, asOf, found);
}

export function wasCleaned(workspace: Workspace, key: number): boolean {
  return workspace.get('SELECT 1 FROM proposals WHERE problem = ?', key) !== undefined;
}

/** Makes the stored proposal current if it was made on the problem as it now stands, as after an undo. */
export function renewProposal(workspace: Workspace, key: number, known?: CleaningInputs): boolean {
  const row = workspace.get<{ inputs: string; content: string | null }>(
    'SELECT inputs, content FROM proposals WHERE problem = ?',
    key,
  );
  const inputs = row && (known ?? cleaningInputs(workspace, key));
  if (!inputs || inputs.hash !== row?.inputs) return false;
  const stored = JSON.parse(row.content ?? '{}');
  storeProposal(workspace, key, inputs, latestRevision(workspace), stored.edits ? { proposal: stored } : stored);
  return true;
}

function storeProposal(
  workspace: Workspace,
  key: number,
  { problem: { formalization }, hash }: CleaningInputs,
  asOf: number,
  { proposal: found, keyDoubt }: Found,
): void {
  const stored: StoredProposal | undefined = found && {
    ...found,
    code: codeOf([formalization, found.grade, found.edits.map(describeEdit)]),
    overrulesPerson: overrulesPerson(workspace, key, formalization, found.edits),
  };
  const grade = found && !isRejected(workspace, key, found.edits) ? found.grade : null;
  workspace.run(
    'INSERT OR REPLACE INTO proposals VALUES (?, ?, ?, ?, ?, ?)',
    ...[key, hash, proposalsVersion(), asOf, grade, stored || keyDoubt ? JSON.stringify(stored ?? { keyDoubt }) : null],
  );
}

function overrulesPerson(workspace: Workspace, key: number, before: Formalization, edits: readonly Edit[]): boolean {
  const source = readPart(workspace, key, SOURCE);
  const [byMachine, after] = [machineMadeLines(workspace, key), describeDifference(source, applyEdits(before, edits))];
  return describeDifference(source, before).some((line) => !byMachine.has(line) && !after.includes(line));
}

/** Undefined if there is none for the problem as it now stands. */
export function openProposal(workspace: Workspace, key: number): (StoredProposal & BatchChange) | undefined {
  const { problem, hash } = cleaningInputs(workspace, key);
  const sql = 'SELECT content FROM proposals WHERE problem = ? AND inputs = ? AND grade IS NOT NULL';
  const stored = workspace.value<string>(sql, key, hash);
  if (!stored) return undefined;
  const proposal: StoredProposal = JSON.parse(stored);
  const before = problem.formalization;
  return {
    ...proposal,
    problem: key,
    label: `Clean (${proposal.grade}): ${describeEdits(proposal.edits)}`,
    before,
    ...creditedEdits(before, proposal.edits),
  };
}

/** The proposal that the queue listed under this code, or why it is in the queue no longer. */
export function listedProposal(
  workspace: Workspace,
  key: number,
  code: string,
): (StoredProposal & BatchChange) | string {
  if (!workspace.get(`SELECT 1 FROM problems p WHERE key = ? AND ${IS_UNSETTLED}`, key))
    return 'It was reviewed after its proposal was listed.';
  const proposal = openProposal(workspace, key);
  return proposal?.code === code ? proposal : 'It was changed or decided after its proposal was listed.';
}

/** `code` is that of the proposal that the person saw. */
function requireProposal(workspace: Workspace, key: number, code?: string): FoundProposal & BatchChange {
  const proposal = code === undefined ? openProposal(workspace, key) : listedProposal(workspace, key, code);
  if (typeof proposal === 'object') return proposal;
  const { id } = readProblem(workspace, key);
  throw new InputError(
    proposal
      ? `Problem ${id} was left as it is. ${proposal}`
      : `Problem ${id} has no proposal as it now stands. Clean it again.`,
  );
}

/** The change is the machine's. The problem's review state stays as it is. Returns the revision. */
export function acceptProposal(workspace: Workspace, key: number, author: string, code?: string): number {
  return workspace.transaction(() => {
    const { label, before, content, credits } = requireProposal(workspace, key, code);
    return writePart(
      workspace,
      { problem: key, part: WORKING, label, before, content, credits, machine: 'cleaning' },
      author,
    );
  });
}

export function rejectProposal(workspace: Workspace, key: number, author: string, code?: string): void {
  workspace.transaction(() => {
    const edits = JSON.stringify(requireProposal(workspace, key, code).edits.map(describeEdit));
    workspace.run(
      'INSERT OR REPLACE INTO rejections VALUES (?, ?, ?, ?)',
      key,
      edits,
      author,
      new Date().toISOString(),
    );
    workspace.run('UPDATE proposals SET grade = NULL WHERE problem = ?', key);
    noteActivity(workspace, key);
  });
}

/** Forgets the person's last rejection for this problem, so that its changes can be proposed again. */
export function takeBackRejection(workspace: Workspace, problem: number, person: string): void {
  workspace.transaction(() => {
    const { changes } = workspace.run(
      `DELETE FROM rejections WHERE problem = @problem AND edits =
        (SELECT edits FROM rejections WHERE problem = @problem AND author = @person ORDER BY created_at DESC LIMIT 1)`,
      { problem, person },
    );
    if (changes === 0)
      throw new InputError(`"${person}" has rejected no proposal for ${readProblem(workspace, problem).id}.`);
    // A stored proposal may have been hidden by the rejection.
    if (!renewProposal(workspace, problem)) workspace.run('DELETE FROM proposals WHERE problem = ?', problem);
    noteActivity(workspace, problem);
  });
}

/** Who rejects a proposal has not said which of its edits is wrong. So none of them is proposed again. */
export function isRejected(workspace: Workspace, key: number, edits: readonly Edit[]): boolean {
  const rejected = workspace.column<string>('SELECT value FROM rejections, json_each(edits) WHERE problem = ?', key);
  return edits.some((edit) => rejected.includes(describeEdit(edit)));
}
