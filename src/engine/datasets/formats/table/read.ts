import { posix } from 'node:path';
import { InputError } from '../../../../core/common/errors.ts';
import { firstFew } from '../../../../core/common/numbers.ts';
import { type Row, valuesIn } from '../../../../core/tables/columns.ts';
import { isOwnTable } from '../../../../core/tables/key-column.ts';
import {
  asUpdate,
  keyPartOf,
  type Mapping,
  printMapping,
  requireSure,
  spareColumns,
  splitColumns,
} from '../../../../core/tables/mapping.ts';
import { hasPicture, levelIn } from '../../../../core/tables/problem-cells.ts';
import { guessProblemColumns, IMAGE_FILE } from '../../../../core/tables/problem-columns.ts';
import { RELEASE_FILES } from '../../export/release-files.ts';
import { resolveFrom, type Source } from '../../source/source.ts';
import { pairWithImages, withShapes } from '../images/labelme-files.ts';
import { imagesReader } from '../images/read.ts';
import type { Entry, IncomingProblem, ProblemReader } from '../reader.ts';
import type { Log } from '../report.ts';
import { imageFinder } from './image-files.ts';
import { type ProblemTable, planTables } from './plan.ts';
import { type ProblemRow, readRow } from './row.ts';
import { TABLE_FILE, type TableEntry } from './rows.ts';

/** What lies beside the problems in a release, or in a data set from the Hugging Face Hub. */
const NOT_PROBLEMS = [
  ...Object.values(RELEASE_FILES),
  'dataset_info.json',
  'dataset_infos.json',
  'dataset_dict.json',
  'state.json',
];

export function tablesIn({ files }: Source): string[] {
  return files.length === 1 && !IMAGE_FILE.test(files[0] ?? '')
    ? files
    : files.filter((path) => TABLE_FILE.test(path) && !NOT_PROBLEMS.includes(posix.basename(path)));
}

function noteOnce({ notes }: Log, note: string): void {
  if (!notes.includes(note)) notes.push(note);
}

/** Gives the function that reads a row of one of the tables, and finds its image. */
export function rowLoader(
  source: Source,
  files: readonly string[],
  log: Log,
  map?: Mapping,
  isUpdate = false,
): (table: ProblemTable, entry: TableEntry) => Promise<ProblemRow> {
  const findImage = imageFinder(source, files);
  return async ({ path, sample, guess, split }, { load, key }) => {
    const row = await load();
    // Later rows of JSON may have columns that the first ones lacked.
    const isNew = Object.keys(row).some((column) => !guess.columns.includes(column));
    const own = isNew
      ? guessProblemColumns([...sample, row], { ...map, ...(guess.mapping.split === '' && { split: '' }) })
      : guess;
    if (isNew) requireSure('Its columns differ from those of the first rows', own);
    const read = readRow(row, { ...own, split, key, isUpdate });
    if (read.image === null || read.imageBytes) return read;
    const found = await findImage(read.image, path, own.mapping.image ?? '');
    if (found === undefined && source.neighbours)
      noteOnce(log, "If the images lie outside the table's folder, import the folder that holds both.");
    return { ...read, image: found ?? resolveFrom(posix.dirname(path), read.image) };
  };
}

/** Adds what a person should know of how a table is read. */
export function describeTable({ guess, sample, reports = [] }: ProblemTable, log: Log): void {
  const { level } = guess.mapping;
  log.reports.push(...reports);
  for (const column of spareColumns(guess).filter((each) => valuesIn(sample, each).some(hasPicture)))
    noteOnce(log, `The pictures in "${column}" are not the problems' images, and are kept as a further column.`);
  if (keyPartOf(guess.mapping) === undefined && spareColumns(guess).length > 0)
    noteOnce(log, `No column was taken for the key. The further columns are ${firstFew(spareColumns(guess), 10)}.`);
  if (level && valuesIn(sample, level).some((cell) => levelIn(cell) === null))
    noteOnce(log, `A level is a number, so the words in "${level}" are kept as a further column.`);
}

export function tableReader(format: string): ProblemReader {
  return {
    format,
    label: format === 'parquet' ? 'Parquet' : 'A table of problems',
    find: async (source) => tablesIn(source),

    async read(source, found, { log, pool, map, isUpdate }) {
      const entries: Entry<IncomingProblem>[] = [];
      const { tables } = await planTables(source, found, { pool, log, map });
      const loadRow = rowLoader(source, found, log, map, isUpdate);
      const annotated = await pairWithImages(source, await imagesReader.find(source), log);
      for (const table of isUpdate ? tables.map((each) => ({ ...each, guess: asUpdate(each.guess) })) : tables) {
        const { path, guess } = table;
        requireSure(path, guess);
        await requireDecimalPoints(table);
        if (!isOwnTable(guess)) noteOnce(log, `The columns were read as ${printMapping(guess.mapping)}.`);
        describeTable(table, log);
        for (const entry of table.entries) {
          const load = async (): Promise<IncomingProblem> => {
            const { keyFault, ...incoming } = await loadRow(table, entry);
            if (keyFault)
              log.reports.push({
                severity: 'warning',
                file: entry.file,
                id: incoming.idKind === 'none' ? undefined : incoming.problem.id,
                kind: 'unread-answer',
                message: `${keyFault} ${isUpdate ? 'The row gives no key.' : 'The problem has no key.'}`,
              });
            const shapes = incoming.formalization.points.length === 0 && annotated.get(incoming.image ?? '');
            return shapes ? withShapes(incoming, source, shapes, log) : incoming;
          };
          entries.push({ file: entry.file, id: entry.id, load });
        }
      }
      return { source, entries };
    },
  };
}

/** Beside a key such as 3,5 no reader can tell whether 1.200 and 1,200 are above a thousand, so the table is refused. */
async function requireDecimalPoints({ path, entries, guess: { mapping, columns } }: ProblemTable): Promise<void> {
  if (!/\.[ct]sv$/i.test(path)) return;
  const numeric = [mapping[keyPartOf(mapping) ?? 'answer'], ...splitColumns(mapping.choices ?? '', columns)].filter(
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
