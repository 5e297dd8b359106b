import { join, resolve } from 'node:path';
import { InputError } from '../../../core/common/errors.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import { WORKING } from '../../../core/problem/formalization.ts';
import type { JobContext } from '../../jobs/context.ts';
import { inOrder } from '../../jobs/in-order.ts';
import { problemKeys, requireDataset, requireFormalizationName } from '../../problems/problems.ts';
import { EXPORT_FORMATS, type ExportFormat, FORMATS } from '../formats/export-formats.ts';
import type { Log, Report } from '../formats/report.ts';
import type { ProblemVersions } from '../formats/writer.ts';
import { readHead } from '../source/folder.ts';
import { safeName } from './names.ts';
import { isEdited, readVersions } from './outgoing.ts';
import { publish } from './publish.ts';
import { RELEASE_FILES } from './release-files.ts';
import { writeProblems } from './write-problems.ts';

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
  /** How many problems differ from their source. */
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
  await requireNoRelease(request.out);
  const log: Log = { reports: [], notes: [] };
  const lacking: string[] = [];
  let [edited, completed] = [0, 0];

  async function read(key: number): Promise<ProblemVersions> {
    const versions = readVersions(workspace, key, forms);
    if (versions.isLacking) lacking.push(versions.problem.id);
    if (isEdited(versions)) edited++;
    if (versions.isCompleted) completed++;
    return versions;
  }

  // A problem that has moved to another split must not stay in its old one too.
  const supersedes = (path: string): boolean => {
    const split = FORMATS[format].splitFiles.exec(path)?.[1];
    return split !== undefined && (request.split === undefined || split === safeName(request.split));
  };
  await publish({ out: request.out, dataset, supersedes }, context, async (output) => {
    const job = { dataset, isWhole: request.split === undefined, coordinates, output, context, log, leftOut: [] };
    await writeProblems(inOrder(keys, read, context, 'Writing problems'), format, job);
  });

  if (lacking.length > 0) {
    const how = `${count(lacking.length, 'problem')} went out without a formalization, having none named "${forms}"`;
    log.notes.push(`${how}: ${firstFew(lacking)}.`);
  }
  if (completed > 0) {
    log.notes.push(
      `"${forms}" has only the diagrams or only the questions. The rest of ${count(completed, 'problem')} is from "${WORKING}".`,
    );
  }
  return { dataset: dataset.name, format, out: resolve(request.out), problems: keys.length, edited, ...log };
}

/** A release's manifest vouches for the whole folder, which an export would change under it. */
async function requireNoRelease(out: string): Promise<void> {
  const manifest = await readHead(join(out, RELEASE_FILES.manifest)).catch(() => undefined);
  if (!manifest?.includes('"generator": "Geoform Studio')) return;
  throw new InputError(
    `${out} holds a release, which an export would spoil. Nothing was changed. Choose another folder, or release again.`,
  );
}
