import { InputError } from '../../../core/common/errors.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import type { Flag, Problem } from '../../../core/problem/problem.ts';
import type { Mapping } from '../../../core/tables/mapping.ts';
import type { WorkerPool } from '../../jobs/pool.ts';
import { readText, type Source } from '../source/source.ts';
import { jsonLines } from './json.ts';
import { type Log, reportError } from './report.ts';

export const FIGURE_PARTS = ['points', 'lines', 'circles', 'arcs', 'literals'] as const;
export const RECORD_PARTS = [
  'split',
  'text',
  'choices',
  'choiceValues',
  'key',
  'shapes',
  'goals',
  'radii',
  ...FIGURE_PARTS,
] as const;
export type RecordPart = (typeof RECORD_PARTS)[number];

/** How a record says what it says, which decides what problem it is and what an update takes from it. */
export interface RecordForm {
  /** Unless the id is the source's own: the record has `none`, or an `index` that may only count the rows. */
  idKind?: 'none' | 'index';
  /** The parts that it states even where they are empty. Any other empty part is one that it leaves out. */
  stated?: readonly RecordPart[];
  /** A table's key as its cell has it. It may name a choice that the row leaves out. */
  writtenKey?: string;
}

export interface IncomingProblem extends RecordForm {
  problem: Problem;
  formalization: Formalization;
  /** The source's JSON as written, by part. */
  json: Record<string, string>;
  /** A path in the source; null if the record names no image. */
  image: string | null;
  /** Where the record itself holds the image. `image` then only names it in messages. */
  imageBytes?: Uint8Array;
  /** Further files that go back out with the problem: their names there, and their paths in the source. */
  files?: Record<string, string>;
  /** The points are shifted by an offset that the source does not record. */
  cropped?: boolean;
  /** Its id in data sets of other formats that the source draws on; undefined where it is not from there. */
  idIn?: Record<string, string | undefined>;
  flags?: Flag[];
}

export interface IncomingFormalization {
  id: string;
  /** Known only where the file states it. */
  split?: string;
  formalization: Formalization;
  /** A corrected ground truth that comes with the prediction. */
  corrected?: Formalization;
}

/** One record, read on demand so that a broken one fails alone. */
export interface Entry<Content> {
  /** The file, and the line if it has lines, for messages. */
  file: string;
  id?: string;
  load(): Content | Promise<Content>;
}

export interface SourceRecords {
  /** What its paths refer to: the source that was given, unless the layout reaches beyond it. */
  source: Source;
  entries: Entry<IncomingProblem>[];
  /** Files of no single problem: their paths in an export, and in the source. */
  files?: Record<string, string>;
}

interface ReadOptions {
  log: Log;
  pool: WorkerPool;
  /** The records join problems that exist, so their questions and keys are not wanted. */
  onlyFormalizations?: true;
  /** The records correct problems that exist, so one with an id need not repeat its question. */
  isUpdate?: boolean;
  /** For a table: which columns hold what, where that is not to be guessed. */
  map?: Mapping;
}

export interface ProblemReader {
  format: string;
  label: string;
  /** The files of the source that are in this format. */
  find(source: Source): Promise<string[]>;
  read(source: Source, found: string[], options: ReadOptions): Promise<SourceRecords>;
}

/** Turns bad input into a report, so that the rest can go on. Any other failure stops the job. */
export async function orReport<Result>(
  place: { file: string; id?: string },
  log: Log,
  read: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    reportError(log, place, 'broken-record', error.message);
    return undefined;
  }
}

/** The records of a JSON Lines file, each with its place. A file that cannot be read is reported, and has none. */
export async function recordLines(source: Source, path: string, log: Log): Promise<{ file: string; text: string }[]> {
  const lines = await orReport({ file: path }, log, async () => jsonLines(await readText(source, path)));
  return (lines ?? []).map(({ line, text }) => ({ file: `${path}:${line}`, text }));
}
