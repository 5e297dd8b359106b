import type { Formalization } from '../../core/model/formalization.ts';
import { isUprightPng } from '../images/display.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Dataset, StoredProblem } from '../workspace/problems.ts';
import type { Output } from './output/output.ts';
import type { Log } from './report.ts';
import type { SourceRecord } from './store/source-record.ts';

export interface OutgoingProblem {
  problem: StoredProblem;
  /** The one to write. */
  formalization: Formalization;
  /** As imported. A field is written anew only where the two differ. */
  source: Formalization;
  /** Present when the problem goes out in the format that it came in. */
  record?: SourceRecord;
  /** The split's name as a file or folder. */
  splitName: string;
}

export interface ExportJob {
  dataset: Dataset;
  /** Every split is written. */
  isWhole: boolean;
  coordinates: 'source' | 'image';
  output: Output;
  context: JobContext;
  log: Log;
}

/** `Row` is what a problem leaves for its split's own file. */
export interface Writer<Row> {
  writeProblem(outgoing: OutgoingProblem): Promise<Row>;
  writeSplit?(splitName: string, rows: Row[]): Promise<void>;
  finish?(): Promise<void>;
}

/** For layouts whose readers expect a PNG and ignore EXIF orientation. */
export async function asUprightPng(bytes: Buffer, { pool, signal }: JobContext): Promise<Uint8Array> {
  return isUprightPng(bytes) ? bytes : pool.run('uprightPng', bytes, { signal });
}
