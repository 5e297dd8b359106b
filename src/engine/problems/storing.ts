import type { Flag, Problem } from '../../core/problem/problem.ts';
import type { StoredImage } from '../images/ingest.ts';
import { notePlainImage } from '../store/plain-images.ts';
import { readSetting, storeSetting } from '../store/settings.ts';
import type { Workspace } from '../store/workspace.ts';
import { columnValues, FIELD_COLUMNS } from './problems.ts';

// Adding, moving and deleting problems, and storing what their source says. Edits go through `writePart`.

const LAST_KEY = 'last problem key';

/** Windows and runs know problems by their keys, so the key of a removed one is never given out again. */
export function nextProblemKey(workspace: Workspace): number {
  const last = workspace.value<number>('SELECT max(key) FROM problems') ?? 0;
  return 1 + Math.max(last, Number(readSetting(workspace, LAST_KEY) ?? 0));
}

/** Call it before removing problems. */
export function retireProblemKeys(workspace: Workspace): void {
  storeSetting(workspace, LAST_KEY, String(nextProblemKey(workspace) - 1));
}

export function nextPosition(workspace: Workspace, dataset: number): number {
  return (workspace.value<number>('SELECT max(position) FROM problems WHERE dataset = ?', dataset) ?? -1) + 1;
}

/** Adds it at the end of the data set, and returns its key. */
export function appendProblem(workspace: Workspace, dataset: number, problem: Problem, addedAs?: string): number {
  const [key, position] = [nextProblemKey(workspace), nextPosition(workspace, dataset)];
  const columns = [
    'key',
    'dataset',
    'position',
    'added_as',
    'shapes',
    'goals',
    'variant',
    ...FIELD_COLUMNS.map(({ column }) => column),
  ];
  workspace.run(
    `INSERT INTO problems (${columns}) VALUES (${columns.map(() => '?')})`,
    ...[key, dataset, position, addedAs ?? null, JSON.stringify(problem.shapes), JSON.stringify(problem.goals)],
    JSON.stringify(problem.variant) ?? null,
    ...columnValues(problem),
  );
  return key;
}

export function storeImage(workspace: Workspace, problem: number, image: StoredImage | null, flags: Flag[]): void {
  if (image?.isPlain) notePlainImage(workspace, image.hash);
  workspace.run(
    'UPDATE problems SET image = ?, image_width = ?, image_height = ?, pixel_hash = ?, flags = ? WHERE key = ?',
    ...[image?.hash, image?.width, image?.height, image?.pixelHash].map((value) => value ?? null),
    ...[JSON.stringify(flags), problem],
  );
}

export function storeFlags(workspace: Workspace, problem: number, flags: Flag[]): void {
  workspace.run('UPDATE problems SET flags = ? WHERE key = ?', JSON.stringify(flags), problem);
}

/** Stores what the source says of a problem and nobody can edit. */
export function storeDetails(workspace: Workspace, problem: number, { shapes, goals, variant }: Problem): void {
  const sql = `UPDATE problems SET shapes = ?, goals = ?, variant = @variant,
    original = iif(variant ->> 'of' = @variant ->> 'of', original, NULL) WHERE key = ?`;
  workspace.run(sql, JSON.stringify(shapes), JSON.stringify(goals), problem, {
    variant: JSON.stringify(variant) ?? null,
  });
}

/** Gives each problem a name by which files of changes carry it. */
export function markAllAdded(workspace: Workspace, dataset: number): void {
  workspace.run('UPDATE problems SET added_as = hex(randomblob(16)) WHERE dataset = ?', dataset);
}

/** Moves all problems to the end of another data set. False if some stay behind, since their ids are taken there. */
export function moveProblems(workspace: Workspace, from: number, to: number): boolean {
  const sql = 'UPDATE OR IGNORE problems SET dataset = ?, position = position + ? WHERE dataset = ?';
  workspace.run(sql, to, nextPosition(workspace, to), from);
  return workspace.value('SELECT 1 FROM problems WHERE dataset = ?', from) === undefined;
}

export function deleteProblem(workspace: Workspace, dataset: number, problem: number): void {
  workspace.run('DELETE FROM problems WHERE key = ? AND dataset = ?', problem, dataset);
}
