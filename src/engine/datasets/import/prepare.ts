import { InputError } from '../../../core/common/errors.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import type { Flag, Problem } from '../../../core/problem/problem.ts';
import type { StoredImage } from '../../images/ingest.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { SourceRecord } from '../../problems/source-records.ts';
import { shifted } from '../formats/figure-fields.ts';
import { LIMITS, requireWithin } from '../formats/limits.ts';
import { type Entry, type IncomingProblem, orReport, type RecordForm } from '../formats/reader.ts';
import type { Log } from '../formats/report.ts';
import type { Source } from '../source/source.ts';
import type { Staging } from './staging.ts';

/** A problem whose files are copied and whose points are on its image. */
export interface PreparedProblem extends RecordForm {
  file: string;
  problem: Problem;
  formalization: Formalization;
  record: SourceRecord;
  image: StoredImage | null;
  flags: Flag[];
}

/** What every step of one import works with. */
export interface ImportContext extends JobContext, Staging {
  source: Source;
  /** The imported file or folder's name. */
  originName: string;
  log: Log;
}

export async function prepareProblem(
  entry: Entry<IncomingProblem>,
  context: ImportContext,
): Promise<PreparedProblem | undefined> {
  const { source, blobs, pool, signal, log } = context;
  const incoming = await orReport(entry, log, entry.load);
  if (!incoming) return undefined;
  const { problem, formalization, idKind, stated, writtenKey } = incoming;
  const files = await storeFiles(incoming.files ?? {}, context);
  const prepared: PreparedProblem = {
    file: entry.file,
    problem,
    formalization,
    ...{ idKind, stated, writtenKey },
    record: { json: incoming.json, files },
    image: null,
    flags: [...(incoming.flags ?? [])],
  };
  if (incoming.image === null) return prepared;
  try {
    const bytes = incoming.imageBytes ?? (await source.read(incoming.image, LIMITS.imageBytes));
    requireWithin(bytes.length, LIMITS.imageBytes, 'The file');
    const figure = incoming.cropped && formalization.points.length > 0 ? formalization : undefined;
    const input = { bytes, blobs: blobs.folder, figure };
    const result = await pool.run('ingestImage', input, { signal });
    if ('fault' in result) throw new InputError(result.fault);
    prepared.image = result.image;
    if (result.fit) prepared.formalization = shifted(formalization, result.fit.offset);
    if (result.fit?.doubt) prepared.flags.push({ kind: 'doubtful-offset', message: result.fit.doubt });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    prepared.flags.push({ kind: 'missing-image', message: `No image from ${incoming.image}. ${error.message}` });
  }
  return prepared;
}

/** Copies files, and gives their content hashes under the same names. */
export async function storeFiles(
  paths: Record<string, string>,
  { source, blobs, signal, log }: ImportContext,
): Promise<Record<string, string>> {
  const hashes: [string, string][] = [];
  for (const [name, file] of Object.entries(paths)) {
    signal.throwIfAborted();
    const bytes = await orReport({ file }, log, () => source.read(file, LIMITS.fileBytes));
    if (bytes) hashes.push([name, await blobs.put(bytes)]);
  }
  return Object.fromEntries(hashes);
}
