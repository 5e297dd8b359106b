import { posix } from 'node:path';
import { decodeText } from '../../../../core/common/decode.ts';
import { InputError } from '../../../../core/common/errors.ts';
import { DEFAULT_SPLIT } from '../../../../core/problem/problem.ts';
import { safeName } from '../../export/names.ts';
import { requireNothingLost } from '../../import/unfamiliar.ts';
import { folded, headText, resolveFrom, type Source, splitOfPath, stemOf } from '../../source/source.ts';
import { isObject, type JsonObject, parseRecord } from '../json.ts';
import { type Entry, type IncomingProblem, orReport, type ProblemReader } from '../reader.ts';
import type { Log } from '../report.ts';
import { COLUMN_NAMES } from './columns.ts';
import { parquetOpener } from './file.ts';
import { readRow } from './row.ts';

interface Place {
  source: Source;
  path: string;
  file: string;
  id: string;
}

export const parquetReader: ProblemReader = {
  format: 'parquet',
  label: 'Parquet',

  async find(source) {
    const [only, ...others] = source.files;
    if (only && others.length === 0 && (await headText(source, only)).startsWith('PAR1')) return [only];
    return source.files.filter((path) => /\.parquet$/i.test(path));
  },

  async read(source, found, { log, pool }) {
    const openParquet = parquetOpener(source, pool);
    const entries: Entry<IncomingProblem>[] = [];
    const rowsBefore = new Map<string, number>();
    let current: { name: string; rows: Promise<JsonObject[]> } | undefined;
    for (const path of found) {
      await orReport({ file: path }, log, async () => {
        const { columns, groups, readGroup } = await openParquet(path);
        if (!columns.includes('problem')) {
          throw new InputError(
            `It needs the columns "images", "problem" and "answer", and has: ${columns.join(', ')}.`,
          );
        }
        const split = splitOfFile(source, path, '');
        let number = 0;
        for (const [group, size] of groups.entries()) {
          // Entries are loaded in order, so one row group at a time is enough.
          const rows = (): Promise<JsonObject[]> => {
            if (current?.name !== `${path}:${group}`) current = { name: `${path}:${group}`, rows: readGroup(group) };
            return current.rows;
          };
          for (let index = 0; index < size; index++) {
            const before = rowsBefore.get(split) ?? 0;
            rowsBefore.set(split, before + 1);
            const place = { source, path, file: `${path}:${++number}`, id: `${split}-${before}` };
            entries.push({ file: place.file, load: async () => readProblem((await rows())[index], place, log) });
          }
        }
      });
    }
    return { source, entries };
  },
};

function readProblem(raw: JsonObject | undefined, { source, path, file, id }: Place, log: Log): IncomingProblem {
  if (!raw) throw new InputError('The file has fewer rows than it says.');
  const { image: lone, ...columns } = raw;
  const images = [columns.images ?? lone ?? []]
    .flat()
    .filter((each) => each !== null)
    .map(imageOf);
  const record = JSON.stringify(
    { ...('images' in raw ? raw : columns), images: images.map(({ path }) => ({ path })) },
    plainValue,
  );
  const row = parseRecord(record);
  const content = readRow(row, { id, splitOf: (column) => splitOfFile(source, path, column) });
  const { problem } = content;
  const warn = (kind: string, message: string): number =>
    log.reports.push({ severity: 'warning', file, id: problem.id, kind, message });
  if (images.length > 1) throw new InputError(`It has ${images.length} images, and a problem has one.`);
  requireNothingLost(row, COLUMN_NAMES, content, images.length > 0);
  if (row.answer && problem.answer === null && problem.value === null) {
    const shown = String(row.answer).slice(0, 60);
    warn('unread-answer', `The answer "${shown}" is neither a choice nor a number. It is kept for a Parquet export.`);
  }
  const [first] = images;
  const image = first?.bytes ? 'the row' : first?.path ? resolveFrom(posix.dirname(path), first.path) : null;
  return { ...content, json: { record }, image, imageBytes: first?.bytes };
}

/** `datasets` writes `{bytes, path}`; other tools write either alone. */
function imageOf(value: unknown): { bytes?: Uint8Array; path?: string } {
  const { bytes, path } = isObject(value) && !(value instanceof Uint8Array) ? value : { bytes: value, path: value };
  return {
    // A copy, or the whole row group would travel to the worker with it.
    bytes: bytes instanceof Uint8Array ? new Uint8Array(bytes) : undefined,
    path: typeof path === 'string' ? path : undefined,
  };
}

function plainValue(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return value instanceof Uint8Array ? decodeText(value) : value;
}

/** Someone who divides the rows anew names the files, and leaves the column as it was. */
function splitOfFile(source: Source, path: string, column: string): string {
  if (column && folded(stemOf(path)).startsWith(folded(safeName(column)))) return column;
  return splitOfPath(source, path, stemOf(path).split(/[-_. ]+/)) ?? (column || DEFAULT_SPLIT);
}
