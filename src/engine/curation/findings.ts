import { type Finding, gravestFirst, suspicionOf, weightOf } from '../../core/audit/finding.ts';
import type { Severity } from '../../core/audit/kinds.ts';
import { FINDING_KIND_NAMES, FINDING_KINDS, type FindingKind, SEVERITIES } from '../../core/audit/kinds.ts';
import { InputError } from '../../core/common/errors.ts';
import { uniqueBy } from '../../core/common/lists.ts';
import { noteActivity } from '../problems/activity.ts';
import { IN_DATASET, NEAR_DATASET } from '../problems/of-dataset.ts';
import { readProblem } from '../problems/problems.ts';
import { countWithdrawal } from '../problems/withdrawals.ts';
import { isAmong, selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { storeSuspicion } from './audits.ts';
import { codeOf } from './inputs.ts';

export interface Dismissal {
  reason: string;
  author: string;
  createdAt: string;
}

export interface StoredFinding extends Omit<Finding, 'evidence'> {
  /** The same for as long as the kind and the evidence are. */
  code: string;
  dismissed: Dismissal | null;
}

type Row = Omit<StoredFinding, 'literals' | 'points' | 'dismissed'> & {
  literals: string;
  points: string;
} & Partial<Dismissal>;

const MAX_REASON_LENGTH = 2000;

export function withCodes(findings: readonly Finding[]): StoredFinding[] {
  const coded = findings.map(({ evidence, ...rest }) => ({
    code: codeOf([rest.kind, evidence ?? rest.message]),
    ...rest,
    dismissed: null,
  }));
  return uniqueBy(coded, ({ code }) => code);
}

/** The gravest first, dismissed ones included. */
export function readFindings(workspace: Workspace, problem: number): StoredFinding[] {
  const rows = workspace.all<Row>(
    `SELECT code, kind, severity, message, literals, points, reason, author, created_at AS createdAt
     FROM findings f LEFT JOIN dismissals USING (problem, code) WHERE problem = ? ORDER BY f.rowid`,
    problem,
  );
  return rows.sort(gravestFirst).map(({ reason, author = '', createdAt = '', ...row }) => ({
    ...row,
    literals: JSON.parse(row.literals),
    points: JSON.parse(row.points),
    dismissed: reason ? { reason, author, createdAt } : null,
  }));
}

export interface FindingGroup {
  kind: FindingKind;
  severity: Severity;
  findings: number;
  keys: number[];
}

/** The open findings of these problems, by kind and severity. They come from one pass over an index, with no join. */
export function findingGroups(workspace: Workspace, problems: readonly number[]): FindingGroup[] {
  const isWanted = isAmong(problems);
  const lists = SEVERITIES.map((each) => `json_group_array(problem) FILTER (WHERE severity = '${each}') AS ${each}`);
  return workspace
    .all<Record<Severity, string> & { kind: FindingKind }>(`SELECT kind, ${lists} FROM open_findings GROUP BY kind`)
    .flatMap((row) =>
      SEVERITIES.flatMap((severity) => {
        const all = (JSON.parse(row[severity]) as number[]).filter(isWanted).sort((a, b) => a - b);
        const keys = all.filter((key, index) => key !== all[index - 1]);
        return all.length === 0 ? [] : { kind: row.kind, severity, findings: all.length, keys };
      }),
    );
}

/** The kinds of a data set's open errors and warnings. Some may be of other data sets. */
export function graveFindings(
  workspace: Workspace,
  dataset: number,
): { problem: number; kind: FindingKind; severity: 'error' | 'warning' }[] {
  const sql = `SELECT DISTINCT problem, kind, severity FROM open_findings WHERE severity IN ('error', 'warning') AND ${NEAR_DATASET}`;
  return workspace.all(sql, { dataset });
}

/**
 * For each problem, the weightiest open finding that is at least as grave as `severity` or is of one of `kinds`. A
 * leak's warning is on both twins, of which one should stay, so it counts only by its kind.
 */
export function weightiestFindings(
  workspace: Workspace,
  dataset: number,
  severity: 'error' | 'warning' | null,
  kinds: readonly FindingKind[],
): Map<number, FindingKind> {
  if (!severity && kinds.length === 0) return new Map();
  const rows = workspace.all<{ problem: number; kind: FindingKind }>(
    `SELECT problem, kind FROM open_findings WHERE (kind IN (SELECT value FROM json_each(@kinds))
       OR @severity IS NOT NULL AND severity IN ('error', @severity) AND kind <> 'leaked-problem') AND ${IN_DATASET}
     ORDER BY weight, kind`,
    { dataset, severity, kinds: JSON.stringify(kinds) },
  );
  return new Map(rows.map(({ problem, kind }) => [problem, kind]));
}

export function problemsWithTwinFindings(workspace: Workspace): number[] {
  const kinds = FINDING_KIND_NAMES.filter((kind) => FINDING_KINDS[kind].group === 'twins');
  const sql = 'SELECT problem FROM findings WHERE kind IN (SELECT value FROM json_each(?))';
  return selectKeys(workspace, sql, JSON.stringify(kinds));
}

export function readDismissals(workspace: Workspace, problem: number): (Dismissal & { code: string })[] {
  const sql = 'SELECT code, reason, author, created_at AS createdAt FROM dismissals WHERE problem = ? ORDER BY code';
  return workspace.all(sql, problem);
}

/** Replaces the findings that the problem has by itself, or those that it has as a twin. Call it in a transaction. */
export function replaceFindings(
  workspace: Workspace,
  problem: number,
  part: 'own' | 'twins',
  findings: readonly Finding[],
): void {
  const isInPart = ({ kind }: { kind: FindingKind }): boolean =>
    (FINDING_KINDS[kind].group === 'twins') === (part === 'twins');
  const [before, after] = [readFindings(workspace, problem).filter(isInPart), withCodes(findings).sort(gravestFirst)];
  const summary = (list: StoredFinding[]): string =>
    JSON.stringify(
      list.map(({ code, severity, message, literals, points }) => [code, severity, message, literals, points]),
    );
  if (summary(before) === summary(after)) return;
  for (const { code } of before) workspace.run('DELETE FROM findings WHERE problem = ? AND code = ?', problem, code);
  for (const each of after) {
    workspace.run(
      `INSERT OR IGNORE INTO findings (problem, code, kind, severity, weight, message, literals, points)
       VALUES (@problem, @code, @kind, @severity, @weight, @message, @literals, @points)`,
      {
        ...each,
        problem,
        weight: weightOf(each),
        literals: JSON.stringify(each.literals),
        points: JSON.stringify(each.points),
      },
    );
  }
  updateSuspicion(workspace, problem);
}

export function dismissFinding(
  workspace: Workspace,
  problem: number,
  code: string,
  reason: string,
  author: string,
): void {
  if (reason.trim() === '') throw new InputError('Give a reason for dismissing the finding.');
  if (reason.length > MAX_REASON_LENGTH)
    throw new InputError(`A reason may have ${MAX_REASON_LENGTH} characters at most.`);
  workspace.transaction(() => {
    requireFinding(workspace, problem, code);
    saveDismissal(workspace, problem, code, { reason: reason.trim(), author, createdAt: new Date().toISOString() });
  });
}

/** The finding need not be here yet: another workspace gives the same evidence the same code. */
export function saveDismissal(workspace: Workspace, problem: number, code: string, dismissal: Dismissal): void {
  workspace.run('INSERT OR REPLACE INTO dismissals VALUES (@problem, @code, @reason, @author, @createdAt)', {
    ...dismissal,
    problem,
    code,
  });
  updateSuspicion(workspace, problem);
  noteActivity(workspace, problem);
}

export function restoreFinding(workspace: Workspace, problem: number, code: string): void {
  workspace.transaction(() => {
    requireFinding(workspace, problem, code);
    if (removeDismissal(workspace, problem, code)) countWithdrawal(workspace, 'dismissal', [problem], code);
  });
}

export function removeDismissal(workspace: Workspace, problem: number, code: string): boolean {
  const { changes } = workspace.run('DELETE FROM dismissals WHERE problem = ? AND code = ?', problem, code);
  updateSuspicion(workspace, problem);
  noteActivity(workspace, problem);
  return changes > 0;
}

function requireFinding(workspace: Workspace, problem: number, code: string): void {
  const findings = readFindings(workspace, problem);
  if (findings.some((each) => each.code === code)) return;
  const known = findings.map((each) => `${each.code} (${each.kind})`).join(', ') || 'none';
  throw new InputError(`Problem ${readProblem(workspace, problem).id} has no finding ${code} now. It has: ${known}.`);
}

function updateSuspicion(workspace: Workspace, problem: number): void {
  const open = workspace.all<Finding>('SELECT kind, severity FROM open_findings WHERE problem = ?', problem);
  storeSuspicion(workspace, problem, suspicionOf(open));
}
