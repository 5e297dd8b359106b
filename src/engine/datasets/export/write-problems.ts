import { listed } from '../../../core/audit/finding.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import { csvLine } from '../../../core/common/table.ts';
import { plainText } from '../../../core/language/typeset.ts';
import { pointNames } from '../../../core/problem/formalization.ts';
import { mapInOrder } from '../../jobs/concurrency.ts';
import type { ReleaseFormat } from '../formats/export-formats.ts';
import { FORMATS } from '../formats/export-formats.ts';

import { keptOf } from '../formats/table/kept.ts';
import { TABLE_FORMATS } from '../formats/table/read.ts';
import type { ExportJob, ProblemVersions, SplitFile, Writer } from '../formats/writer.ts';
import { readSourceRecord } from '../import/source-record.ts';
import { naturalOrder } from '../source/source.ts';
import { PathClaims, safeName } from './names.ts';
import { RELEASE_FILES } from './release-files.ts';

/** Writes the problems as they come, and returns each split's name as a file or folder. */
export async function writeProblems(
  problems: AsyncIterable<ProblemVersions>,
  format: ReleaseFormat,
  job: ExportJob,
): Promise<Map<string, string>> {
  const { workspace, pool } = job.context;
  const writer: Writer<unknown> = (await FORMATS[format].writer())(job);
  const claims = new PathClaims();
  for (const name of Object.values(RELEASE_FILES)) claims.claim(name.replace(/\.jsonl$/, ''), '');
  const splitNames = new Map<string, string>();
  const files = new Map<string, SplitFile<unknown> | undefined>();
  const imageless: string[] = [];

  async function write(versions: ProblemVersions): Promise<{ splitName: string; row: unknown }> {
    const { key, id, split, flags } = versions.problem;
    if (flags.some(({ kind }) => kind === 'missing-image')) imageless.push(id);
    const splitName = claims.claim(safeName(split), split);
    const lost = pointsOnlyInText(versions);
    if (lost.length > 0) {
      const message = `The text names ${listed(lost)}, which the source's formalization had and this one lacks. Edit the text too.`;
      job.log.reports.push({ severity: 'warning', file: splitName, id, kind: 'point-only-in-text', message });
    }
    splitNames.set(split, splitName);
    const stored = readSourceRecord(workspace, key);
    const record = stored?.format === format ? stored : undefined;
    return {
      splitName,
      row: await writer.writeProblem({
        ...versions,
        record,
        splitName,
        kept: keptOf(TABLE_FORMATS.includes(stored?.format ?? '') ? stored : undefined),
      }),
    };
  }

  for await (const { splitName, row } of mapInOrder(problems, pool.size * 4, write)) {
    if (row === null) continue;
    if (!files.has(splitName)) files.set(splitName, writer.openSplit?.(splitName));
    await files.get(splitName)?.add(row);
  }
  for (const file of files.values()) await file?.close();
  await writer.finish?.();
  await listLeftOut(job);
  if (imageless.length > 0) {
    const how = `${count(imageless.length, 'problem')} went out without an image, which was missing at import`;
    job.log.notes.push(`${how}: ${firstFew(imageless)}.`);
  }
  return new Map([...splitNames].filter(([, name]) => files.has(name)));
}

async function listLeftOut({ leftOut, output, log }: ExportJob): Promise<void> {
  output.retired.add(RELEASE_FILES.leftOut);
  if (leftOut.length === 0) return;
  leftOut.sort((a, b) => naturalOrder(a.split, b.split) || naturalOrder(a.id, b.id));
  const lines = [['split', 'id', 'reason'], ...leftOut.map(({ split, id, reason }) => [split, id, reason])];
  await output.write(RELEASE_FILES.leftOut, `\ufeff${lines.map(csvLine).join('')}`);
  const reasons = [...Map.groupBy(leftOut, ({ reason }) => reason)].map(([reason, all]) => `${reason} (${all.length})`);
  log.notes.push(
    `The format cannot take ${count(leftOut.length, 'problem')}, which ${RELEASE_FILES.leftOut} lists: ${reasons.join('; ')}.`,
  );
}

/** Renaming a keypoint rewrites the literals, but not the question. */
function pointsOnlyInText({ problem, source, formalization }: ProblemVersions): string[] {
  if (formalization === source || formalization.literals.length === 0) return [];
  const inText = new Set(plainText(problem.text).match(/(?<!\p{Ll}{2})\p{Lu}'?(?!\p{Ll})/gu));
  const kept = pointNames(formalization);
  return [...pointNames(source)].filter((name) => inText.has(name) && !kept.has(name));
}
