import { listed } from '../../../core/audit/finding.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import { csvLine } from '../../../core/common/table.ts';
import { plainText } from '../../../core/language/typeset.ts';
import { pointNames } from '../../../core/problem/formalization.ts';
import { withProgress } from '../../jobs/concurrency.ts';
import { missingImageOf } from '../../problems/problems.ts';
import { FORMATS, type ReleaseFormat } from '../formats/export-formats.ts';
import type { ExportJob, LeftOut, ProblemVersions, SplitFile, Writer } from '../formats/writer.ts';
import { naturalOrder } from '../source/source.ts';
import { PathClaims, safeName } from './names.ts';
import { outgoingOf } from './outgoing.ts';
import type { Output } from './output.ts';
import { RELEASE_FILES } from './release-files.ts';

export interface ProblemSupply {
  keys: readonly number[];
  read(key: number): ProblemVersions | Promise<ProblemVersions>;
  /** Is told, in order, of each problem that the format took. */
  onWritten?(versions: ProblemVersions): void | Promise<void>;
  /** For the progress bar. */
  step: string;
}

/**
 * Writes the problems in order, and returns each split's name as a file or folder. A problem that fails is put down in
 * the job's batch. Some of its files may be there, so the caller clears the output and writes again without it.
 */
export async function writeProblems(
  { keys, read, onWritten, step }: ProblemSupply,
  format: ReleaseFormat,
  job: ExportJob,
): Promise<Map<string, string>> {
  const writer: Writer<unknown> = (await FORMATS[format].writer())(job);
  const claims = new PathClaims();
  for (const name of Object.values(RELEASE_FILES)) claims.claim(name.replace(/\.jsonl$/, ''), '');
  const splitNames = new Map<string, string>();
  const files = new Map<string, SplitFile<unknown>>();
  const imageless: string[] = [];

  async function write(key: number): Promise<{ versions: ProblemVersions; splitName: string; row: unknown }> {
    const versions = await read(key);
    const { id, split } = versions.problem;
    const splitName = claims.claim(safeName(split), split);
    const lost = pointsOnlyInText(versions);
    if (lost.length > 0) {
      const message = `The text names ${listed(lost)}, which the source's formalization had and this one lacks. Edit the text too.`;
      job.log.reports.push({ severity: 'warning', file: splitName, id, kind: 'point-only-in-text', message });
    }
    return { versions, splitName, row: await writer.writeProblem(outgoingOf(versions, format, splitName, job)) };
  }

  const attempt = (key: number) =>
    write(key).catch((error: NodeJS.ErrnoException) => {
      // A full or locked destination is no problem's fault.
      if (error.syscall) throw error;
      return job.batch.fail(key, error);
    });
  for await (const written of withProgress(keys, attempt, job.context, step)) {
    if (!written || written.row === null) continue;
    const { versions, splitName, row } = written;
    const { id, split } = versions.problem;
    if (missingImageOf(versions.problem)) imageless.push(id);
    splitNames.set(split, splitName);
    if (!files.has(splitName)) files.set(splitName, writer.openSplit(splitName));
    await files.get(splitName)?.add(row);
    await onWritten?.(versions);
  }
  for (const file of files.values()) await file.close();
  await writer.finish?.();
  if (imageless.length > 0) {
    const how = `${count(imageless.length, 'problem')} went out without an image, which was missing at import`;
    job.log.notes.push(`${how}: ${firstFew(imageless)}.`);
  }
  return splitNames;
}

export async function listLeftOut(leftOut: Omit<LeftOut, 'key'>[], output: Output): Promise<void> {
  output.retired.add(RELEASE_FILES.leftOut);
  if (leftOut.length === 0) return;
  const sorted = leftOut.toSorted((a, b) => naturalOrder(a.split, b.split) || naturalOrder(a.id, b.id));
  const lines = [['split', 'id', 'reason'], ...sorted.map(({ split, id, reason }) => [split, id, reason])];
  await output.write(RELEASE_FILES.leftOut, `\ufeff${lines.map(csvLine).join('')}`);
}

/** Renaming a keypoint rewrites the literals, but not the question. */
function pointsOnlyInText({ problem, source, formalization }: ProblemVersions): string[] {
  if (formalization === source || formalization.literals.length === 0) return [];
  const inText = new Set(plainText(problem.text).match(/(?<!\p{Ll}{2})\p{Lu}'?(?!\p{Ll})/gu));
  const kept = pointNames(formalization);
  return [...pointNames(source)].filter((name) => inText.has(name) && !kept.has(name));
}
