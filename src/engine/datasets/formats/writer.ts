import { isDeepStrictEqual } from 'node:util';
import type { Formalization } from '../../../core/problem/formalization.ts';
import type { ChatTarget } from '../../../core/release/selection.ts';
import type { Verdict } from '../../../core/solver/verdict.ts';
import { isUprightPng } from '../../images/display.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { Dataset, StoredProblem } from '../../problems/problems.ts';
import type { Output } from '../export/output.ts';
import type { SourceRecord } from '../import/source-record.ts';
import type { JsonObject } from './json.ts';
import type { Log } from './report.ts';
import type { keptOf } from './table/kept.ts';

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
  /** As text, in a release with proofs. */
  proof?: ReleasedProof;
}

/** Only a proof that the checker confirmed, and that does not contradict the key, is fit to train on. */
export interface ReleasedProof {
  text: string;
  verdict: Verdict;
}

export interface OutgoingProblem extends ProblemVersions {
  /** Present when the problem goes out in the format that it came in. */
  record?: SourceRecord;
  /** What the row of a table that it came from has beside it. */
  kept: ReturnType<typeof keptOf>;
  /** The split's name as a file or folder. */
  splitName: string;
}

export interface ExportJob {
  dataset: Dataset;
  /** Every problem is written. */
  isWhole: boolean;
  hasProofs?: boolean;
  /** What a chat's assistant says. */
  target?: ChatTarget;
  /** Problems that the format's consumer cannot take, with the reason. */
  leftOut: { split: string; id: string; reason: string }[];
  /** Nothing is drawn anew, because builds of the image library differ in the last bit of a pixel. */
  isRepeatable?: boolean;
  coordinates: 'source' | 'image';
  output: Output;
  context: JobContext;
  log: Log;
}

/** `Row` is what a problem leaves for its split's own file. */
export interface Writer<Row> {
  /** Null if the problem is left out. */
  writeProblem(outgoing: OutgoingProblem): Promise<Row | null>;
  openSplit?(splitName: string): SplitFile<Row>;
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

/** For layouts whose readers expect a PNG and ignore EXIF orientation. */
export async function asUprightPng(bytes: Buffer, { pool, signal }: JobContext): Promise<Uint8Array> {
  return isUprightPng(bytes) ? bytes : pool.run('uprightPng', bytes, { signal });
}

export function leaveOut({ leftOut }: ExportJob, { problem: { split, id } }: ProblemVersions, reason: string): null {
  leftOut.push({ split, id, reason });
  return null;
}
