import { isDeepStrictEqual } from 'node:util';
import { omit } from '../../../core/common/lists.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import { type ChatTarget, QUALITY_KEYS, type RowQuality } from '../../../core/release/selection.ts';
import type { Verdict } from '../../../core/solver/verdict.ts';
import { isUprightPng } from '../../images/display.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { Batch } from '../../problems/batch.ts';
import type { Dataset } from '../../problems/datasets.ts';
import type { StoredProblem } from '../../problems/problems.ts';
import type { SourceRecord } from '../../problems/source-records.ts';
import type { Output } from '../export/output.ts';
import type { JsonObject } from './json.ts';
import type { Log } from './report.ts';
import type { KeptCells } from './table/kept.ts';

export interface ProblemVersions {
  problem: StoredProblem;
  /** The one to write. */
  formalization: Formalization;
  /** The two as imported. A field is written anew only where it differs from these. */
  imported: StoredProblem;
  source: Formalization;
  /** It has no formalization of the name that was asked for. */
  isLacking: boolean;
  /** That formalization has only the diagram or only the question, and the rest is from `working`. */
  isCompleted: boolean;
  /** Only in a release. */
  proof?: ReleasedProof;
  /** Only in a release. */
  quality?: RowQuality;
}

/** Only a proof that the checker confirmed, and that does not contradict the key, is fit to train on. */
export interface ReleasedProof {
  text: string;
  verdict: Verdict;
}

export interface OutgoingProblem extends ProblemVersions {
  /** Present when the problem goes out in the format that it came in. */
  record?: SourceRecord;
  /** What its source has beside it. A release has only the columns that were named. */
  kept: KeptCells;
  /** The split's name as a file or folder. */
  splitName: string;
}

/** What only a release asks of a writer. It also draws nothing anew, because builds of the image library differ in the last bit of a pixel. */
export interface ReleaseTerms {
  hasProofs: boolean;
  /** What a chat's assistant says. */
  target: ChatTarget;
  /** The source's other columns that go out. */
  keepColumns: string[];
  /** Gathers the names of all its other columns. */
  otherColumns: Set<string>;
  /** By problem, what took a writer long to find when the format was tried. */
  results: Map<number, unknown>;
}

/** A problem that the format's consumer cannot take. */
export interface LeftOut {
  key: number;
  split: string;
  id: string;
  reason: string;
}

export interface ExportJob {
  dataset: Dataset;
  /** Every problem is written. */
  isWhole: boolean;
  release?: ReleaseTerms;
  leftOut: LeftOut[];
  /** Has the problems that failed. */
  batch: Batch;
  coordinates: 'source' | 'image';
  output: Output;
  context: JobContext;
  log: Log;
}

export function exportJob(given: Omit<ExportJob, 'leftOut' | 'log'>): ExportJob {
  return { ...given, leftOut: [], log: { reports: [], notes: [] } };
}

/** `Row` is what a problem leaves for its split's own file. */
export interface Writer<Row> {
  /** Null if the problem is left out. */
  writeProblem(outgoing: OutgoingProblem): Promise<Row | null>;
  openSplit(splitName: string): SplitFile<Row>;
  finish?(): Promise<void>;
}

export interface SplitFile<Row> {
  add(row: Row): Promise<void>;
  close(): Promise<void>;
}

/** The fields of `now` that differ from `before`. */
export function changedFields(now: JsonObject, before: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(now).filter(([key, value]) => !isDeepStrictEqual(value, before[key])));
}

/** The source's other columns as keys of a record. One whose name the format uses for something else goes under `other_columns`. */
export function asKeys(columns: JsonObject | undefined, used: readonly string[]): JsonObject {
  const clashing = Object.entries(columns ?? {}).filter(([name]) => used.includes(name) || name === 'other_columns');
  return { ...omit(columns ?? {}, used), ...(clashing.length > 0 && { other_columns: Object.fromEntries(clashing) }) };
}

/** A record of a release. A kept column that has the name of one of these keys goes under `other_columns`. */
export function withQuality(record: JsonObject, quality: RowQuality | undefined): JsonObject {
  const clashing = QUALITY_KEYS.filter((name) => quality && name in record).map((name) => [name, record[name]]);
  const others = { ...(record.other_columns as JsonObject | undefined), ...Object.fromEntries(clashing) };
  return { ...record, ...(clashing.length > 0 && { other_columns: others }), ...quality };
}

/** For layouts whose readers expect a PNG and ignore EXIF orientation. */
export async function asUprightPng(bytes: Buffer, { pool, signal }: JobContext): Promise<Uint8Array> {
  return isUprightPng(bytes) ? bytes : pool.run('uprightPng', bytes, { signal });
}

/** The problem's image: as it came if it goes out in its own format, and otherwise as an upright PNG. */
export async function outgoingImage(
  hash: string,
  { record }: OutgoingProblem,
  context: JobContext,
): Promise<Uint8Array> {
  const bytes = await context.workspace.blobs.read(hash);
  return record ? bytes : asUprightPng(bytes, context);
}

/** A split's file with a line for each problem. */
export function openLines(output: Output, splitName: string): SplitFile<string> {
  const file = output.open(`${splitName}.jsonl`);
  return { add: (line) => file.add(`${line}\n`), close: file.close };
}

export function leaveOut(
  { leftOut }: ExportJob,
  { problem: { key, split, id } }: ProblemVersions,
  reason: string,
): null {
  leftOut.push({ key, split, id, reason });
  return null;
}

/** A release goes through its problems twice, to try the format and to write them. This work is done once. */
export async function once<Result>(
  { release }: ExportJob,
  { problem }: ProblemVersions,
  work: () => Promise<Result>,
): Promise<Result> {
  const result = release?.results.has(problem.key) ? (release.results.get(problem.key) as Result) : await work();
  release?.results.set(problem.key, result);
  return result;
}
