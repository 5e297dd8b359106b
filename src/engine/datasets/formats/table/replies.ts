import { z } from 'zod';
import { InputError, withPlace } from '../../../../core/common/errors.ts';
import { only } from '../../../../core/common/lists.ts';
import { cellAt, isFilled } from '../../../../core/tables/columns.ts';
import { chooseTables, type Guess, guessColumns, type Mapping, TABLE_PART } from '../../../../core/tables/mapping.ts';
import { idText } from '../../../../core/tables/problem-cells.ts';
import { type ImportedReply, REPLY_PARTS, type ReplyPart, repliesIn } from '../../../../core/tables/reply-columns.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import { withSource } from '../../source/open.ts';
import * as field from '../fields.ts';
import type { TableEntry } from './rows.ts';
import { sampleTables } from './sample.ts';

/** Opens one file of another harness's replies. */
export async function withReplyTable<Result>(
  file: string,
  pool: WorkerPool,
  map: Mapping | undefined,
  use: (entries: TableEntry[], guess: Guess<ReplyPart>, tables: string[]) => Promise<Result>,
): Promise<Result> {
  return withSource(file, async (source) => {
    const path = only(source.files);
    if (path === undefined) throw new InputError(`${file} is not one file of replies.`);
    const tables = await sampleTables(source, path, pool, REPLY_PARTS, map).catch((error) => {
      throw withPlace(file, error);
    });
    const names = tables.map(({ name = path }) => name);
    const { chosen, doubt } = chooseTables(names, map?.[TABLE_PART]);
    const read = tables.filter(({ name = path }) => chosen.includes(name));
    const entries = read.flatMap((table) => table.entries);
    const guess = guessColumns<ReplyPart>(
      REPLY_PARTS,
      read.flatMap(({ sample }) => sample),
      map,
    );
    if (doubt) guess.doubts[TABLE_PART] = doubt;
    if (!guess.mapping.id && entries[0]?.key !== undefined) delete guess.doubts.id;
    return await use(entries, guess, names.length > 1 ? names : []);
  });
}

export async function readReplyRow(
  entry: TableEntry,
  mapping: Mapping<ReplyPart>,
): Promise<{ id: string; split: string; question: unknown; replies: ImportedReply[] }> {
  const row = await entry.load();
  const cell = (part: ReplyPart): unknown => {
    const value = mapping[part] ? cellAt(row, mapping[part]) : undefined;
    return typeof value === 'bigint' ? String(value) : value;
  };
  if (isFilled(row.error) && !isFilled(cell('reply')))
    throw new InputError(`Its request failed: ${JSON.stringify(row.error).slice(0, 100)}.`);
  const { id, split } = field.readFields(z.object({ id: field.requiredName, split: field.name }), {
    id: typeof cell('id') === 'string' ? idText(cell('id')) : (cell('id') ?? entry.key),
    split: cell('split'),
  });
  return { id, split, question: cell('text'), replies: repliesIn(cell('reply'), cell('finish_reason')) };
}
