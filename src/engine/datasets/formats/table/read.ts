import { posix } from 'node:path';
import { InputError } from '../../../../core/common/errors.ts';
import type { Row } from '../../../../core/tables/columns.ts';
import {
  type Guess,
  type Mapping,
  NO_COLUMN,
  printMapping,
  requireSure,
  splitColumns,
} from '../../../../core/tables/mapping.ts';
import { guessProblemColumns, type ProblemPart } from '../../../../core/tables/problem-columns.ts';
import type { WorkerPool } from '../../../jobs/pool.ts';
import { RELEASE_FILES } from '../../export/release-files.ts';
import type { Source } from '../../source/source.ts';
import type { Entry } from '../reader.ts';
import { type IncomingProblem, orReport, type ProblemReader } from '../reader.ts';
import { type RowPlace, readRow } from './row.ts';
import { openTable, sampleRows, TABLE_FILE, type TableEntry } from './rows.ts';

/** A data set from Parquet keeps that format's name, since an export to Parquet writes its rows back as they came. */
export const TABLE_FORMATS = ['table', 'parquet'];

/** What lies beside the problems in a release, or in a data set from the Hugging Face Hub. */
const NOT_PROBLEMS = [...Object.values(RELEASE_FILES), 'dataset_info.json', 'dataset_infos.json', 'state.json'];

export interface SourceTable {
  path: string;
  entries: TableEntry[];
  sample: Row[];
  guess: Guess<ProblemPart>;
}

export async function readTable(source: Source, path: string, pool: WorkerPool, map?: Mapping): Promise<SourceTable> {
  const entries = await openTable(source, path, pool);
  const sample = await sampleRows(entries);
  return { path, entries, sample, guess: guessProblemColumns(sample, map) };
}

export function tablesIn({ files }: Source): string[] {
  return files.length === 1 && !/\.(?:png|jpe?g|webp|gif|tiff?|avif)$/i.test(files[0] ?? '')
    ? files
    : files.filter((path) => TABLE_FILE.test(path) && !NOT_PROBLEMS.includes(posix.basename(path)));
}

export function placeOf(source: Source, { path, guess }: SourceTable, { key }: TableEntry): RowPlace {
  return { source, path, ...guess, key };
}

export function tableReader(format: string): ProblemReader {
  return {
    format,
    label: format === 'parquet' ? 'Parquet' : 'A table of problems',
    find: async (source) => tablesIn(source),

    async read(source, found, { log, pool, map }) {
      const entries: Entry<IncomingProblem>[] = [];
      for (const path of found) {
        const table = await orReport({ file: path }, log, () => readTable(source, path, pool, map));
        if (!table) continue;
        if (found.length > 1 && table.guess.mapping.text === NO_COLUMN) {
          log.reports.push({
            severity: 'warning',
            file: path,
            kind: 'skipped-file',
            message: 'It has no column of questions.',
          });
          continue;
        }
        requireSure(path, table.guess);
        await requireDecimalPoints(table);
        const note = `The columns were read as ${printMapping(table.guess.mapping)}.`;
        if (!log.notes.includes(note) && !table.guess.columns.includes('details')) log.notes.push(note);
        const { guess } = table;
        table.entries.forEach((entry) => {
          const load = async (): Promise<IncomingProblem> => {
            const row = await entry.load();
            // Later rows of JSON may have columns that the first ones lacked.
            const isNew = Object.keys(row).some((column) => !guess.columns.includes(column));
            const own = isNew ? guessProblemColumns([...table.sample, row], map) : guess;
            requireSure('Its columns differ from those of the first rows', own);
            const { unread, ...incoming } = readRow(row, placeOf(source, { ...table, guess: own }, entry));
            const message = `The answer "${unread?.slice(0, 60)}" is neither a choice nor a number. It is kept for a Parquet export.`;
            if (unread)
              log.reports.push({
                severity: 'warning',
                file: entry.file,
                id: incoming.idKind === 'none' ? undefined : incoming.problem.id,
                kind: 'unread-answer',
                message,
              });
            return incoming;
          };
          entries.push({ file: entry.file, id: entry.id, load });
        });
      }
      return { source, entries };
    },
  };
}

/** Beside a key such as 3,5 no reader can tell whether 1.200 and 1,200 are above a thousand, so the table is refused. */
async function requireDecimalPoints({ path, entries, guess: { mapping, columns } }: SourceTable): Promise<void> {
  if (!/\.[ct]sv$/i.test(path)) return;
  const numeric = [mapping.answer, ...splitColumns(mapping.choices ?? '', columns)].filter(
    (column) => column !== undefined,
  );
  const [commas, groups]: [string[], string[]] = [[], []];
  for (const { file, load } of entries) {
    // A broken row is reported when it is read.
    const row: Row = await Promise.resolve()
      .then(load)
      .catch(() => ({}));
    for (const cell of numeric.map((column) => String(row[column] ?? '').trim())) {
      if (/^-?[\d.\s]*\d,(?:\d{1,2}|\d{4,})$/.test(cell)) commas.push(`"${cell}" in ${file}`);
      if (/^-?[1-9]\d{0,2}[.,]\d{3}$/.test(cell)) groups.push(`"${cell}" in ${file}`);
    }
  }
  if (commas[0] && groups[0])
    throw new InputError(
      `${commas[0]} has a decimal comma, so ${groups[0]} can be read in two ways. Save the table with decimal points.`,
    );
}
