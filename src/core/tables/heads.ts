import { leastBy } from '../common/lists.ts';
import { isFilled } from './columns.ts';
import type { GridCell, GridRow } from './grid.ts';
import type { Parts } from './mapping.ts';

/** The heads are looked for among this many rows. */
export const TOP_ROWS = 15;

const SENTENCE = /\S\s+\S+\s+\S.*\.\s*$|^Find\s|。|.{60}/s;

const textOf = (cell: GridCell | undefined): string =>
  (typeof cell === 'string' ? cell : cell && 'shown' in cell ? cell.shown : '').replace(/\s+/g, ' ').trim();

export function isUsualName(head: string, parts: Parts, onlyRequired = false): boolean {
  return Object.values(parts).some(
    ({ names, isRequired }) => (isRequired || !onlyRequired) && names.some((name) => name.test(head)),
  );
}

export function countUsualNames({ cells }: GridRow, parts: Parts): number {
  return new Set(cells.flatMap((cell) => (isUsualName(textOf(cell), parts) ? textOf(cell) : []))).size;
}

/** Titles, export details and names of groups may stand above the heads. They have fewer cells or fewer usual names. */
export function findHeadRow(rows: readonly GridRow[], parts: Parts): GridRow | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const width = ({ cells }: GridRow): number => cells.filter(isFilled).length;
  const widest = Math.max(...top.map(width));
  const candidates = top.filter((row) => 2 * width(row) > widest || countUsualNames(row, parts) > 1);
  return leastBy(candidates, (row) => -countUsualNames(row, parts));
}

/** A table may have no heads, and begin with its first question. */
export function isRecordOf(cells: readonly unknown[], parts: Parts): boolean {
  return cells.some((cell) => SENTENCE.test(String(cell))) && !cells.some((cell) => isUsualName(String(cell), parts));
}

/** The heads by column, and the indexes of the first and the last row that they take. `rows` are not empty. */
export function readHeads(rows: readonly GridRow[], parts: Parts): { heads: string[]; first: number; last: number } {
  const index = rows.indexOf(findHeadRow(rows, parts) as GridRow);
  const heads = Array.from(rows[index]?.cells ?? [], textOf);
  if (isRecordOf(heads, parts))
    return { heads: heads.map((_, column) => `column ${column + 1}`), first: index, last: index - 1 };
  // In heads of two rows, a column that is in no group has its name in the upper row.
  const raised = Array.from(rows[index - 1]?.cells ?? [], textOf)
    .map((name, column) => ({ name, column }))
    .filter(({ name, column }) => !heads[column] && isUsualName(name, parts) && !heads.includes(name));
  for (const { name, column } of raised) heads[column] = name;
  const joined = joinedHeads(Array.from(heads, textOf), rows[index + 1]?.cells ?? [], parts);
  return { heads: joined ?? heads, first: raised.length > 0 ? index - 1 : index, last: joined ? index + 1 : index };
}

/** Undefined unless the row below belongs to the heads, as `A B C D` under "Options" do, or a row of units. */
function joinedHeads(heads: string[], below: readonly GridCell[], parts: Parts): string[] | undefined {
  if (below.length === 0 || below.some((cell) => typeof cell !== 'string')) return undefined;
  const lower = Array.from(below, textOf);
  // pandas repeats a group's name over each of its columns.
  const upper = heads.map((head, column) => (head === heads[column - 1] ? '' : head));
  const isOwn = (column: number): boolean => Boolean(lower[column]) && lower[column] !== upper[column];
  const hasRecord = upper.some(
    (head, column) =>
      (column === upper.findIndex(Boolean) || isUsualName(head, parts, true)) &&
      isOwn(column) &&
      !isUsualName(lower[column] ?? '', parts),
  );
  if (hasRecord || lower.some((cell) => SENTENCE.test(cell))) return undefined;
  if (!lower.some((name, column) => name && !upper[column]))
    return lower.some((unit, column) => isOwn(column) && /^[\d.]|\.\w{3,4}$|.{20}/.test(unit)) ? undefined : heads;
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    const isInGroup = !upper[column] || (!upper[column + 1] && Boolean(lower[column + 1]));
    if (!isOwn(column) || !isInGroup) return upper[column] ?? '';
    const name = lower[column] ?? '';
    const isClear =
      isUsualName(name, parts) || (/^[A-Z]$/.test(name) && lower.indexOf(name) === lower.lastIndexOf(name));
    return isClear ? name : `${upper.slice(0, column + 1).findLast(Boolean) ?? ''} ${name}`.trim();
  });
}
