import { InputError } from '../../core/common/errors.ts';
import type { Formalization } from '../../core/problem/formalization.ts';
import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { Flag } from '../../core/problem/problem.ts';
import { keysAmong, selectKeys } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import { type Dataset, listOrNone } from './datasets.ts';
import { distinctValues } from './of-dataset.ts';

export interface StoredFormalization {
  name: string;
  /** The last edit's revision; 0 for what nobody edited. */
  revision: number;
  flags: Flag[];
  content: Formalization;
}

export function readFormalization(
  workspace: Workspace,
  problem: number,
  name: string,
): StoredFormalization | undefined {
  const row = workspace.get<{ revision: number; flags: string; content: string }>(
    'SELECT revision, flags, content FROM formalizations WHERE problem = ? AND name = ?',
    problem,
    name,
  );
  if (row) return { name, revision: row.revision, flags: JSON.parse(row.flags), content: JSON.parse(row.content) };
  const source = name === WORKING ? readFormalization(workspace, problem, SOURCE) : undefined;
  return source && { ...source, name };
}

/** The names that a problem has formalizations stored under, in order. */
export function storedNames(workspace: Workspace, problem: number): string[] {
  return workspace.column('SELECT name FROM formalizations WHERE problem = ? ORDER BY name', problem);
}

/** What files and runs have made of a problem, apart from its source. */
export function predictionsOf(workspace: Workspace, problem: number): { name: string; content: Formalization }[] {
  const sql = `SELECT name, content FROM formalizations
    WHERE problem = ? AND origin IN ('file', 'run') AND name <> '${SOURCE}' ORDER BY name`;
  return workspace
    .all<{ name: string; content: string }>(sql, problem)
    .map(({ name, content }) => ({ name, content: JSON.parse(content) }));
}

/** Without those that an import is still storing. */
export function formalizationNames(workspace: Workspace, dataset: Dataset): string[] {
  const hidden = workspace.column('SELECT forms FROM unfinished_imports WHERE dataset = ?', dataset.key);
  const names = distinctValues(workspace, 'formalizations', 'name', dataset.key);
  return [...new Set([WORKING, SOURCE, ...names.filter((name) => !hidden.includes(name))])];
}

export function requireFormalizationName(workspace: Workspace, dataset: Dataset, name: string): void {
  const names = formalizationNames(workspace, dataset);
  if (names.includes(name)) return;
  throw new InputError(`"${dataset.name}" has no formalizations named "${name}". ${listOrNone('It has', names)}`);
}

/** The names of the files and folders that its problems were imported from. */
export function importedNames(workspace: Workspace, dataset: Dataset): string[] {
  const sql = `SELECT DISTINCT origin_name FROM problems p JOIN formalizations f ON f.problem = p.key
    WHERE p.dataset = ? AND f.name = '${SOURCE}' ORDER BY origin_name`;
  return workspace.column(sql, dataset.key);
}

/** Those of `keys` that have a formalization of this name. */
export function withFormalization(workspace: Workspace, keys: readonly number[], forms: string): number[] {
  if (forms === WORKING) return [...keys];
  return keysAmong(keys, selectKeys(workspace, 'SELECT problem FROM formalizations WHERE name = ?', forms));
}

/** Those of `keys` whose formalization of this name has a literal. */
export function withLiterals(workspace: Workspace, keys: number[], forms: string): number[] {
  const sql = `SELECT problem FROM formalizations f WHERE instr(content, '"literals":[]') = 0 AND (name = @forms
    OR @forms = '${WORKING}' AND name = '${SOURCE}' AND NOT EXISTS (SELECT 1 FROM formalizations WHERE problem = f.problem AND name = @forms))`;
  return keysAmong(keys, selectKeys(workspace, sql, { forms }));
}

/** Where a stored formalization comes from. */
export interface FormalizationOrigin {
  problem: number;
  origin: 'person' | 'file' | 'run';
  /** The person, the file or the run's number. */
  originName: string;
  hasDiagram: 0 | 1;
  /** Its keypoints are those of the ground truth. */
  isCopied: 0 | 1;
}

/** Of those of the problems that have a formalization of this name. */
export function originsOf(workspace: Workspace, problems: readonly number[], name: string): FormalizationOrigin[] {
  return workspace.all(
    `SELECT problem, origin, origin_name AS originName, instr(content, '"origin":"diagram"') > 0 AS hasDiagram,
       instr(flags, '"copied-points"') > 0 AS isCopied
     FROM json_each(?) wanted CROSS JOIN formalizations ON problem = wanted.value AND name = ?`,
    ...[JSON.stringify(problems), name],
  );
}

export function storeImported(
  workspace: Workspace,
  problem: number,
  { name, content, flags }: Omit<StoredFormalization, 'revision'>,
  originName: string,
): void {
  workspace.run(
    `INSERT OR REPLACE INTO formalizations (problem, name, origin, origin_name, flags, content)
     VALUES (?, ?, 'file', ?, ?, ?)`,
    ...[problem, name, originName, JSON.stringify(flags), JSON.stringify(content)],
  );
}

/** One that is there already stays. */
export function storeRunOutput(
  workspace: Workspace,
  problem: number,
  name: string,
  content: Formalization,
  run: number,
): void {
  workspace.run(
    "INSERT OR IGNORE INTO formalizations (problem, name, origin, origin_name, content) VALUES (?, ?, 'run', ?, ?)",
    ...[problem, name, String(run), JSON.stringify(content)],
  );
}

/** Only for `writePart`. The source stays a file's, whoever updates it. */
export function storeEdited(
  workspace: Workspace,
  problem: number,
  name: string,
  content: Formalization,
  edit: { author: string; revision: number },
): void {
  workspace.run(
    name === SOURCE
      ? 'UPDATE formalizations SET content = @content WHERE problem = @problem AND name = @name'
      : `INSERT INTO formalizations (problem, name, origin, origin_name, revision, content)
         VALUES (@problem, @name, 'person', @author, @revision, @content)
         ON CONFLICT DO UPDATE SET origin = 'person', origin_name = @author, revision = @revision, content = @content`,
    { ...edit, problem, name, content: JSON.stringify(content) },
  );
}

export function renameFormalizations(
  workspace: Workspace,
  problems: readonly number[],
  from: string,
  to: string,
): void {
  const sql = 'UPDATE formalizations SET name = ? WHERE name = ? AND problem IN (SELECT value FROM json_each(?))';
  workspace.run(sql, to, from, JSON.stringify(problems));
}

export function deleteFormalization(workspace: Workspace, problem: number, name: string): void {
  workspace.run('DELETE FROM formalizations WHERE problem = ? AND name = ?', problem, name);
}
