import { InputError, messageOf } from '../../../../core/common/errors.ts';
import { uniqueBy } from '../../../../core/common/lists.ts';
import { choiceIndex, letteredChoices } from '../../../../core/problem/fields.ts';
import type { Guess, Mapping, Parts } from '../../../../core/tables/mapping.ts';
import { PROBLEM_PARTS } from '../../../../core/tables/problem-columns.ts';
import { REPLY_PARTS } from '../../../../core/tables/reply-columns.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import type { Source } from '../../source/source.ts';
import { answerText } from '../parquet/columns.ts';
import type { Log } from '../report.ts';
import { withoutShard } from './file-names.ts';
import { planTables } from './plan.ts';
import { describeTable, rowLoader } from './read.ts';
import { readReplyRow, withReplyTable } from './replies.ts';
import type { TableEntry } from './rows.ts';

const SHOWN = 3;
const OPENED_FILES = 100;
const SHOWN_IMAGE_BYTES = 2 ** 20;

/** How a table would be read: its columns, and its first rows by that mapping. */
export interface TablePreview extends Guess {
  file: string;
  /** Their labels, by name. */
  parts: Record<string, string>;
  /** The sheets or subsets to choose from, if there are several. */
  tables: string[];
  /** What would be left out, and why. */
  notes: string[];
  rows: {
    heading: string;
    lines: string[];
    /** A data URL. */
    image?: string;
    fault?: string;
  }[];
}

const labelsOf = (parts: Parts): Record<string, string> =>
  Object.fromEntries(Object.entries(parts).map(([part, { label }]) => [part, label]));

async function shown(
  entries: TableEntry[],
  show: (entry: TableEntry) => Promise<TablePreview['rows'][number]>,
): Promise<TablePreview['rows']> {
  return Promise.all(
    entries
      .slice(0, SHOWN)
      .map((entry) => show(entry).catch((error) => ({ heading: entry.file, lines: [], fault: messageOf(error) }))),
  );
}

export async function previewProblems(
  source: Source,
  files: readonly string[],
  pool: WorkerPool,
  map?: Mapping,
): Promise<TablePreview> {
  const log: Log = { reports: [], notes: [] };
  const { tables, names } = await planTables(source, uniqueBy(files, withoutShard).slice(0, OPENED_FILES), {
    pool,
    log,
    map,
  });
  const table = tables.find(({ guess }) => Object.keys(guess.doubts).length > 0) ?? tables[0];
  const notes = (): string[] => [...log.reports.map(({ file, message }) => `${file}: ${message}`), ...log.notes];
  if (!table) throw new InputError(notes()[0] ?? 'It has no rows.');
  for (const each of tables) describeTable(each, log);
  const loadRow = rowLoader(source, files, log, map);
  const rows = await shown(table.entries, async (entry) => {
    const { problem, image, imageBytes, keyFault, idKind } = await loadRow(table, entry);
    const bytes =
      imageBytes ?? (image === null ? undefined : await source.read(image, SHOWN_IMAGE_BYTES).catch(() => undefined));
    const right = letteredChoices(problem.choices)[choiceIndex(problem.answer)];
    const key = keyFault ? `none. ${keyFault}` : (right ?? answerText(problem)) || 'none';
    return {
      heading: `${problem.split} / ${idKind === 'none' ? entry.file : problem.id}`,
      lines: [
        problem.text.slice(0, 300),
        letteredChoices(problem.choices).join('   '),
        `Key: ${key}`,
        image !== null && !bytes ? `Image: ${image} (not shown)` : '',
      ].filter(Boolean),
      image:
        bytes && bytes.length <= SHOWN_IMAGE_BYTES
          ? `data:image/png;base64,${Buffer.from(bytes).toString('base64')}`
          : undefined,
    };
  });
  return { file: table.path, parts: labelsOf(PROBLEM_PARTS), ...table.guess, tables: names, notes: notes(), rows };
}

export async function previewReplies(file: string, pool: WorkerPool, map?: Mapping): Promise<TablePreview> {
  return withReplyTable(file, pool, map, async (entries, guess, tables) => {
    const rows = await shown(entries, async (entry) => {
      const { id, replies } = await readReplyRow(entry, guess.mapping);
      return { heading: `Problem ${id}`, lines: replies.slice(0, SHOWN).map(({ reply }) => reply.slice(-300)) };
    });
    return { file, parts: labelsOf(REPLY_PARTS), ...guess, tables, notes: [], rows };
  });
}
