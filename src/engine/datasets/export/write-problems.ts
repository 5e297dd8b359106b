import { count } from '../../../core/common/numbers.ts';
import { mapInOrder } from '../../jobs/concurrency.ts';
import { exchangeWriter } from '../formats/exchange/write.ts';
import type { ExportFormat } from '../formats/export-formats.ts';
import { geometry3kWriter } from '../formats/geometry3k/write.ts';
import { parquetWriter } from '../formats/parquet/write.ts';
import { pgps9kWriter } from '../formats/pgps9k/write.ts';
import { firstFew } from '../formats/report.ts';
import type { ExportJob, ProblemVersions, SplitFile, Writer } from '../formats/writer.ts';
import { readSourceRecord } from '../import/source-record.ts';
import { PathClaims, safeName } from './names.ts';
import { RELEASE_FILES } from './release-files.ts';

const WRITERS: Record<ExportFormat, (job: ExportJob) => Writer<unknown>> = {
  geometry3k: geometry3kWriter,
  pgps9k: pgps9kWriter,
  jsonl: exchangeWriter,
  parquet: parquetWriter,
};

/** Writes the problems as they come, and returns each split's name as a file or folder. */
export async function writeProblems(
  problems: AsyncIterable<ProblemVersions>,
  format: ExportFormat,
  job: ExportJob,
): Promise<Map<string, string>> {
  const { workspace, pool } = job.context;
  const writer = WRITERS[format](job);
  const claims = new PathClaims();
  for (const name of Object.values(RELEASE_FILES)) claims.claim(name.replace(/\.jsonl$/, ''), '');
  const splitNames = new Map<string, string>();
  const files = new Map<string, SplitFile<unknown> | undefined>();
  const imageless: string[] = [];

  async function write(versions: ProblemVersions): Promise<{ splitName: string; row: unknown }> {
    const { key, id, split, flags } = versions.problem;
    if (flags.some(({ kind }) => kind === 'missing-image')) imageless.push(id);
    const splitName = claims.claim(safeName(split), split);
    splitNames.set(split, splitName);
    const stored = readSourceRecord(workspace, key);
    const record = stored?.format === format ? stored : undefined;
    return { splitName, row: await writer.writeProblem({ ...versions, record, splitName }) };
  }

  for await (const { splitName, row } of mapInOrder(problems, pool.size * 4, write)) {
    if (!files.has(splitName)) files.set(splitName, writer.openSplit?.(splitName));
    await files.get(splitName)?.add(row);
  }
  for (const file of files.values()) await file?.close();
  await writer.finish?.();
  if (imageless.length > 0) {
    const how = `${count(imageless.length, 'problem')} went out without an image, which was missing at import`;
    job.log.notes.push(`${how}: ${firstFew(imageless)}.`);
  }
  return splitNames;
}
