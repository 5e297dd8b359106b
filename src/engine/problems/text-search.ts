import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { plainText } from '../../core/language/typeset.ts';
import type { Workspace } from '../store/workspace.ts';

/** The triggers on `search_texts` use the same number. */
const PROBLEMS_A_BLOCK = 1024;

/** `shown` is the question as the list prints it, which is not stored. */
export const SEARCHED_COLUMNS = ['question', 'shown', 'literals'] as const;
type SearchedColumn = (typeof SEARCHED_COLUMNS)[number];

interface Version {
  block: number;
  version: number;
}

/** One column of `search_texts` for a range of problems. */
interface Block {
  version: number;
  keys: number[];
  /** UTF-8, a byte to a character. */
  text: string;
  /** Where each problem's text ends. */
  ends: number[];
}

/** A byte that UTF-8 never has. */
const END = '\xFF';

/** The window asks for its first problem right after the list. */
const PREPARE_AFTER_MS = 500;
const PAUSE_MS = 2;

/** About 400 bytes a problem. SQLite scans them four times as slowly, and a trigram index is no help with common words. */
const caches = new WeakMap<Workspace, Map<string, Block>>();

/** The problems that have `wanted` in one of the columns, whatever its case. Some may be of other data sets. */
export function searchTexts(
  workspace: Workspace,
  dataset: number,
  columns: readonly SearchedColumn[],
  wanted: string,
): number[] {
  const bytes = asBytes(wanted);
  const found: number[] = [];
  for (const block of blocksOf(workspace, dataset))
    for (const column of columns) found.push(...keysWith(cached(workspace, column, block), bytes));
  return found;
}

/** Reads a large data set's texts a little at a time, so that the first search need not. */
export async function prepareSearch(workspace: Workspace, dataset: number, isAwaited = false): Promise<void> {
  if (!isAwaited) await sleep(PREPARE_AFTER_MS, undefined, { ref: false });
  for (const block of blocksOf(workspace, dataset)) {
    for (const column of SEARCHED_COLUMNS) {
      if (caches.get(workspace)?.get(`${column} ${block.block}`)?.version === block.version) continue;
      cached(workspace, column, block);
      await (isAwaited ? setImmediate() : sleep(PAUSE_MS, undefined, { ref: false }));
    }
  }
}

function blocksOf(workspace: Workspace, dataset: number): Version[] {
  return workspace.all<Version>(
    `SELECT block, version FROM search_blocks WHERE (SELECT 1 FROM problems WHERE dataset = ?
       AND key >= block * ${PROBLEMS_A_BLOCK} AND key < (block + 1) * ${PROBLEMS_A_BLOCK})`,
    dataset,
  );
}

function cached(workspace: Workspace, column: SearchedColumn, { block, version }: Version): Block {
  const cache = caches.get(workspace) ?? new Map<string, Block>();
  const known = cache.get(`${column} ${block}`);
  if (known?.version === version) return known;
  const fresh = { version, ...readBlock(workspace, column, block) };
  caches.set(workspace, cache.set(`${column} ${block}`, fresh));
  return fresh;
}

function readBlock(workspace: Workspace, column: SearchedColumn, block: number): Omit<Block, 'version'> {
  const range = [block * PROBLEMS_A_BLOCK, (block + 1) * PROBLEMS_A_BLOCK];
  if (column === 'shown') {
    const rows = workspace.all<{ key: number; text: string }>(
      'SELECT key, text FROM problems WHERE key >= ? AND key < ?',
      ...range,
    );
    return withEnds(
      rows.map(({ key }) => key),
      rows.map(({ text }) => asBytes(plainText(text).replaceAll(' ', '')) + END).join(''),
    );
  }
  const row = workspace.get<{ keys: string; bytes: Buffer | null }>(
    `SELECT json_group_array(problem) AS keys, CAST(group_concat(${column} || x'FF', '') AS BLOB) AS bytes
     FROM search_texts WHERE problem >= ? AND problem < ?`,
    ...range,
  );
  return withEnds(JSON.parse(row?.keys ?? '[]'), row?.bytes?.toString('latin1') ?? '');
}

/** In lower case like SQLite's lower(), which knows only ASCII. */
function asBytes(text: string): string {
  return Buffer.from(text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())).toString('latin1');
}

function withEnds(keys: number[], text: string): Omit<Block, 'version'> {
  const ends: number[] = [];
  for (let end = text.indexOf(END); end >= 0; end = text.indexOf(END, end + 1)) ends.push(end);
  return { keys, text, ends };
}

function keysWith({ keys, text, ends }: Block, bytes: string): number[] {
  const found: number[] = [];
  let index = 0;
  for (let at = text.indexOf(bytes); at >= 0; at = text.indexOf(bytes, ends[index])) {
    while ((ends[index] as number) < at) index++;
    found.push(keys[index] as number);
  }
  return found;
}
