import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { emptyFormalization, SOURCE, WORKING } from '../../core/model/formalization.ts';
import { count } from '../../core/text/numbers.ts';
import { InputError } from '../errors.ts';
import type { JobContext } from '../jobs/context.ts';
import {
  problemKeys,
  readFormalization,
  readProblem,
  requireDataset,
  requireFormalizationName,
} from '../workspace/problems.ts';
import { exchangeWriter } from './exchange/write.ts';
import { EXPORT_FORMATS, type ExportFormat } from './export-formats.ts';
import { geometry3kWriter } from './geometry3k/write.ts';
import { inOrder } from './in-order.ts';
import { PathClaims, safeName } from './output/names.ts';
import { publish } from './output/publish.ts';
import { pgps9kWriter } from './pgps9k/write.ts';
import { firstFew, type Log, type Report } from './report.ts';
import { readSourceRecord } from './store/source-record.ts';
import type { ExportJob, OutgoingProblem, Writer } from './writer.ts';

export { EXPORT_FORMATS };

const WRITERS: Record<ExportFormat, (job: ExportJob) => Writer<unknown>> = {
  geometry3k: geometry3kWriter,
  pgps9k: pgps9kWriter,
  jsonl: exchangeWriter,
};

export interface ExportRequest {
  dataset: string;
  format: ExportFormat;
  out: string;
  split?: string;
  /** The formalizations to write; `working` unless named. */
  forms?: string;
  /** The frame of Geometry3K's keypoints. */
  coordinates?: 'source' | 'image';
}

export interface ExportReport {
  dataset: string;
  format: ExportFormat;
  out: string;
  problems: number;
  /** How many formalizations differ from their source. */
  edited: number;
  reports: Report[];
  notes: string[];
}

/** Writes everything or nothing, and replaces only files that an earlier export of this data set wrote. */
export async function exportDataset(request: ExportRequest, context: JobContext): Promise<ExportReport> {
  const { workspace } = context;
  const { format, forms = WORKING, coordinates = 'source' } = request;
  if (!EXPORT_FORMATS.includes(format)) {
    throw new InputError(`Cannot export to "${format}". The formats are: ${EXPORT_FORMATS.join(', ')}.`);
  }
  const dataset = requireDataset(workspace, request.dataset);
  requireFormalizationName(workspace, dataset, forms);
  const keys = problemKeys(workspace, dataset, request.split);
  const log: Log = { reports: [], notes: [] };
  const splitNames = new PathClaims();
  const lacking: string[] = [];
  const imageless: string[] = [];
  let edited = 0;

  function outgoing(key: number): OutgoingProblem {
    const problem = readProblem(workspace, key);
    const source = readFormalization(workspace, key, SOURCE)?.content ?? emptyFormalization();
    const chosen = readFormalization(workspace, key, forms)?.content;
    const content = chosen ?? emptyFormalization();
    // Only the annotator corrects the offset; a prediction lies on the same image as the source.
    const formalization = forms === WORKING ? content : { ...content, offset: source.offset };
    const record = readSourceRecord(workspace, key);
    if (!chosen) lacking.push(problem.id);
    if (problem.flags.some(({ kind }) => kind === 'missing-image')) imageless.push(problem.id);
    if (!isDeepStrictEqual(formalization, source)) edited++;
    const splitName = splitNames.claim(safeName(problem.split), problem.split);
    return { problem, formalization, source, record: record?.format === format ? record : undefined, splitName };
  }

  await publish(request.out, dataset, context, async (output) => {
    const writer = WRITERS[format]({
      dataset,
      isWhole: request.split === undefined,
      coordinates,
      output,
      context,
      log,
    });
    const write = async (key: number): Promise<{ splitName: string; row: unknown }> => {
      const next = outgoing(key);
      return { splitName: next.splitName, row: await writer.writeProblem(next) };
    };
    const rows: Awaited<ReturnType<typeof write>>[] = [];
    for await (const row of inOrder(keys, write, context, 'Writing problems')) rows.push(row);
    for (const [splitName, ofSplit] of Map.groupBy(rows, (each) => each.splitName)) {
      await writer.writeSplit?.(
        splitName,
        ofSplit.map(({ row }) => row),
      );
    }
    await writer.finish?.();
  });

  const wentWithout = (ids: string[], what: string): void => {
    if (ids.length > 0) log.notes.push(`${count(ids.length, 'problem')} went out without ${what}: ${firstFew(ids)}.`);
  };
  wentWithout(lacking, `a formalization, having none named "${forms}"`);
  wentWithout(imageless, 'an image, which was missing at import');
  return { dataset: dataset.name, format, out: resolve(request.out), problems: keys.length, edited, ...log };
}
