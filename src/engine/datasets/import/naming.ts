import type { Dataset } from '../../problems/datasets.ts';
import { removedFromSource, sourceName } from '../../problems/removed.ts';
import type { Workspace } from '../../store/workspace.ts';
import { contentId, shortHash } from './content-id.ts';
import type { RowContent } from './contents.ts';

/**
 * Whether an index only counts the rows, from 0 or 1 and perhaps anew in each file. Such numbers change when a row is
 * deleted. A broken row leaves a gap, so one step in ten may be longer.
 */
export function countsRows(rows: readonly RowContent[]): boolean {
  const numbers = rows.flatMap(({ idKind, id }) => (idKind === 'index' ? Number(id) : []));
  const steps = numbers.map((number, place) => (number <= 1 ? 1 : number - (numbers[place - 1] ?? 0)));
  return steps.every((step) => step >= 1) && steps.filter((step) => step !== 1).length <= steps.length / 10;
}

/**
 * For rows with the same question, choices and image: each one's id, and then the id that it would have alone. Where
 * they differ in other columns, those count too, so that the rows' order does not decide which is which.
 */
export function idsFromContent(alike: readonly RowContent[]): [RowContent, string[]][] {
  const differ = (part: 'key' | 'record'): boolean => alike.some((row) => row[part] !== alike[0]?.[part]);
  const byKey = Map.groupBy(alike, ({ key }) => key);
  const areCopies = !differ('record');
  return alike.map((row) => {
    const id = contentId(row, row.imageHash);
    if (areCopies) return [row, [id]];
    const sharesKey = (byKey.get(row.key)?.length ?? 0) > 1;
    return [row, [`q-${shortHash([id, row.key, sharesKey && row.record])}`, id]];
  });
}

/** Gives the function that tells whether a row, under an id, is a problem that was removed from the data set. */
export function removalCheck(workspace: Workspace, dataset?: Dataset): (row: RowContent, id: string) => boolean {
  const removed = dataset ? removedFromSource(workspace, dataset.key) : [];
  const names = new Set(removed.map(({ name }) => name));
  const ids = new Set(removed.map(({ id }) => id));
  return ({ split, statesSplit }, id) => (statesSplit ? names.has(sourceName({ split, id })) : ids.has(id));
}
