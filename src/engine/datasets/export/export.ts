import { join, resolve } from 'node:path';
import { type BadItem, describeBadItem } from '../../../core/common/bad-item.ts';
import { InputError } from '../../../core/common/errors.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import { WORKING } from '../../../core/problem/formalization.ts';
import type { JobContext } from '../../jobs/context.ts';
import { Batch } from '../../problems/batch.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { requireFormalizationName } from '../../problems/formalizations.ts';
import { problemKeys } from '../../problems/problems.ts';
import type { ExportConfig } from '../config.ts';
import { type ExportFormat, FORMATS } from '../formats/export-formats.ts';
import type { Log } from '../formats/report.ts';
import { exportJob, type LeftOut, type ProblemVersions } from '../formats/writer.ts';
import { readHead } from '../source/folder.ts';
import { safeName } from './names.ts';
import { isEdited, readVersions } from './outgoing.ts';
import type { Output } from './output.ts';
import { publish } from './publish.ts';
import { RELEASE_FILES } from './release-files.ts';
import { listLeftOut, writeProblems } from './write-problems.ts';

export interface ExportReport extends Log {
  dataset: string;
  format: ExportFormat;
  out: string;
  /** How many the format's own files have. */
  problems: number;
  /** How many problems differ from their source. */
  edited: number;
  /** How many more the format cannot take. PGPS9K's companion file has them. */
  leftOut: number;
  failed: BadItem[];
}

/** Writes everything or nothing, and replaces only files that an earlier export of this data set wrote. */
export async function exportDataset(request: ExportConfig, context: JobContext): Promise<ExportReport> {
  const { workspace } = context;
  const { format, forms = WORKING, coordinates = 'source' } = request;
  const dataset = requireDataset(workspace, request.dataset);
  requireFormalizationName(workspace, dataset, forms);
  const keys = problemKeys(workspace, dataset, request.split);
  await requireNoRelease(request.out);
  const batch = new Batch(context);

  async function write(output: Output): Promise<ExportReport> {
    const isWhole = request.split === undefined;
    const job = exportJob({ dataset, isWhole, coordinates, output, context, batch });
    const lacking: string[] = [];
    let [edited, completed] = [0, 0];
    function onWritten(versions: ProblemVersions): void {
      if (versions.isLacking) lacking.push(versions.problem.id);
      if (isEdited(versions)) edited++;
      if (versions.isCompleted) completed++;
    }
    const isSound = (key: number): boolean => batch.causeOf(key) === undefined;
    const sound = keys.filter(isSound);
    const read = (key: number): ProblemVersions => readVersions(workspace, key, forms);
    await writeProblems({ keys: sound, read, onWritten, step: 'Writing problems' }, format, job);
    const { failed } = batch;
    if (failed[0] && failed.length === keys.length)
      throw new InputError(`No problem could be written. ${describeBadItem(failed[0])}`);
    if (!sound.every(isSound)) return output.restart().then(() => write(output));

    const { leftOut, log } = job;
    await listLeftOut([...leftOut, ...failed.map(({ message, ...name }) => ({ ...name, reason: message }))], output);
    if (leftOut.length > 0) log.notes.push(describeLeftOut(leftOut));
    if (lacking.length > 0) {
      const how = `${count(lacking.length, 'problem')} went out without a formalization, having none named "${forms}"`;
      log.notes.push(`${how}: ${firstFew(lacking)}.`);
    }
    if (completed > 0) {
      log.notes.push(
        `"${forms}" has only the diagrams or only the questions. The rest of ${count(completed, 'problem')} is from "${WORKING}".`,
      );
    }
    const counts = { problems: sound.length - leftOut.length, edited, leftOut: leftOut.length };
    return { dataset: dataset.name, format, out: resolve(request.out), ...counts, failed, ...log };
  }

  // A problem that has moved to another split must not stay in its old one too.
  const supersedes = (path: string): boolean => {
    const split = FORMATS[format].splitFiles.exec(path)?.[1];
    return split !== undefined && (request.split === undefined || split === safeName(request.split));
  };
  return publish({ out: request.out, dataset, supersedes }, context, write);
}

function describeLeftOut(leftOut: LeftOut[]): string {
  const reasons = [...Map.groupBy(leftOut, ({ reason }) => reason)].map(([reason, all]) => `${reason} (${all.length})`);
  return `${RELEASE_FILES.leftOut} lists the ${count(leftOut.length, 'problem')} that the format cannot take: ${reasons.sort().join('; ')}.`;
}

/** A release's manifest vouches for the whole folder, which an export would change under it. */
async function requireNoRelease(out: string): Promise<void> {
  const manifest = await readHead(join(out, RELEASE_FILES.manifest)).catch(() => undefined);
  if (!manifest?.includes('"generator": "Geoform Studio')) return;
  throw new InputError(
    `${out} holds a release, which an export would spoil. Nothing was changed. Choose another folder, or release again.`,
  );
}
