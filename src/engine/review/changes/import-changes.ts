import { basename } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { InputError } from '../../../core/common/errors.ts';
import { chunks } from '../../../core/common/lists.ts';
import { validated } from '../../../core/common/validation.ts';
import { readContent } from '../../../core/problem/parts.ts';
import type { MergeReport } from '../../../core/review/merge-report.ts';
import { wholeSignOffSchema } from '../../../core/review/sign-off.ts';
import { readWhole } from '../../datasets/formats/exchange/lines.ts';
import { IMAGES_FORMAT } from '../../datasets/formats/images/read.ts';
import { type JsonLine, jsonLines, parseObject, parseRecord } from '../../datasets/formats/json.ts';
import type { PreparedProblem } from '../../datasets/import/prepare.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { JobKind } from '../../jobs/runner.ts';
import { storeComment } from '../../problems/comments.ts';
import { createDataset, type Dataset, requireDataset } from '../../problems/datasets.ts';
import { sourceName, wasRemoved } from '../../problems/removed.ts';
import { addSharedVersion } from '../../problems/shared-versions.ts';
import { storeSignOff } from '../../problems/sign-offs.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findProblem, insertAdded, unpackAdded } from './added-problems.ts';
import type { AnyEntry, EntryFormat } from './changes-file.ts';
import { CHANGES_FORMAT, CURRENT_FORMAT, type Header, headerSchema, type ProblemChanges } from './changes-file.ts';
import { earlierFormat } from './earlier-formats.ts';
import { datasetOfChanges } from './find-dataset.ts';
import { mergeMarks } from './merge-marks.ts';
import { withOwnIds } from './other-ids.ts';
import { applyVersions, shareEdits } from './shared-versions.ts';
import { sourceMisfit } from './source-marks.ts';

const LINES_AT_ONCE = 100;

interface Incoming {
  line: number;
  entry: ProblemChanges;
  /** For a problem that is not here yet. */
  prepared?: PreparedProblem;
}

/** Each problem is merged whole or not at all, so a merge that was stopped is finished by running it again. */
export const MERGE_JOB: JobKind<{ path: string; dataset?: string }, MergeReport> = {
  name: 'merge',
  async run({ path, dataset: into }, context) {
    const { workspace, progress, signal } = context;
    const [header, ...lines] = jsonLines(await readWhole(path));
    const { geoformChanges: version, dataset: name, formerNames, signOffs } = readHeader(header, basename(path));
    const format: EntryFormat = version === CHANGES_FORMAT ? CURRENT_FORMAT : earlierFormat(version);
    const dataset =
      into === undefined
        ? datasetFor(workspace, [name, ...formerNames], lines, format)
        : requireDataset(workspace, into);
    const report: MergeReport = { dataset: dataset.name, merged: 0, unchanged: 0, conflicts: 0, skipped: [] };
    const skip = (line: number, error: unknown): void => {
      if (!(error instanceof InputError)) throw error;
      report.skipped.push({ line, message: error.message });
    };
    const mergeLine = (incoming: Incoming): void => {
      try {
        const { isChanged, conflicts } = workspace.transaction(() => mergeEntry(workspace, dataset, incoming));
        report.conflicts += conflicts;
        if (isChanged) report.merged++;
        else if (conflicts === 0) report.unchanged++;
      } catch (error) {
        skip(incoming.line, error);
      }
    };
    const withOwnId = withOwnIds(workspace, dataset, format);
    const readLine = async ({ line, text }: JsonLine): Promise<Incoming> => {
      const entry = format.convert(await withOwnId(readEntry(text, format)), workspace, dataset);
      return { line, entry, prepared: await prepareMissing(context, dataset, entry) };
    };
    let done = 0;
    for (const batch of chunks(lines, LINES_AT_ONCE)) {
      const read: Incoming[] = [];
      for (const each of batch)
        await readLine(each).then(
          (incoming) => read.push(incoming),
          (error) => skip(each.line, error),
        );
      await inShortTransactions(workspace, read, mergeLine, () => signal.throwIfAborted());
      done += batch.length;
      progress(done, lines.length);
      await yieldToEventLoop();
    }
    for (const signOff of signOffs) {
      try {
        if (storeSignOff(workspace, dataset.key, validated(wholeSignOffSchema, signOff, 'Not a sign-off')))
          report.signOffs = (report.signOffs ?? 0) + 1;
      } catch (error) {
        skip(header?.line ?? 1, error);
      }
    }
    report.skipped.sort((a, b) => a.line - b.line);
    return report;
  },
};

function datasetFor(
  workspace: Workspace,
  names: [string, ...string[]],
  lines: JsonLine[],
  format: EntryFormat,
): Dataset {
  const found = datasetOfChanges(workspace, names, (dataset) =>
    lines.slice(0, LINES_AT_ONCE).flatMap(({ text }) => {
      try {
        return format.convert(readEntry(text, format), workspace, dataset);
      } catch {
        // The merge itself reports a bad line.
        return [];
      }
    }),
  );
  // A data set that was made of images, one by one, comes whole.
  const isWhole = lines.length > 0 && lines.every(({ text }) => text.includes('"added":{'));
  if (!found && isWhole) createDataset(workspace, names[0], IMAGES_FORMAT);
  return found ?? requireDataset(workspace, names[0]);
}

function readHeader(first: JsonLine | undefined, path: string): Header {
  const header = first?.text.includes('geoformChanges')
    ? headerSchema.safeParse(parseObject(first.text)).data
    : undefined;
  if (!header) throw new InputError(`${path} is not a file of changes: its first line has no "geoformChanges".`);
  if (header.geoformChanges > CHANGES_FORMAT)
    throw new InputError(`A newer Geoform Studio wrote ${path}. Update the app.`);
  return header;
}

function readEntry(text: string, { schema }: EntryFormat): AnyEntry {
  return validated(schema, parseRecord(text), "Not a problem's changes");
}

/** Undefined unless the entry brings a problem that is not here yet. */
async function prepareMissing(
  context: JobContext,
  dataset: Dataset,
  entry: ProblemChanges,
): Promise<PreparedProblem | undefined> {
  const { added } = entry;
  if (findProblem(context.workspace, dataset, entry) !== undefined) return undefined;
  if (wasRemoved(context.workspace, dataset.key, added?.as ?? sourceName(entry)))
    throw new InputError(`Problem ${entry.id} was removed here.`);
  return added && unpackAdded(context, added);
}

function mergeEntry(
  workspace: Workspace,
  dataset: Dataset,
  { entry, prepared }: Incoming,
): { isChanged: boolean; conflicts: number } {
  const { id, split, added } = entry;
  const known = findProblem(workspace, dataset, entry);
  const problem = known ?? (added && prepared && insertAdded(workspace, dataset, added, prepared));
  if (problem === undefined) throw new InputError(`"${dataset.name}" has no problem ${id} imported in ${split}.`);
  // A problem that came with the file has the file's source.
  const misfit = known !== undefined && sourceMisfit(workspace, problem, entry.source);
  if (misfit) throw new InputError(`Problem ${id} ${misfit}`);
  const outcomes = [...Map.groupBy(entry.versions, ({ part }) => part)].map(([part, own]) => {
    shareEdits(workspace, problem, part);
    for (const { editId, seen, author, credits, content, source } of own)
      addSharedVersion(workspace, problem, part, {
        ...{ id: editId, parents: seen, author, credits },
        content: readContent(part, content),
        source: source === undefined ? undefined : readContent(part, source),
      });
    return applyVersions(workspace, problem, part);
  });
  const news = [
    known === undefined,
    ...outcomes.map(({ isChanged }) => isChanged),
    ...entry.comments.map((comment) => storeComment(workspace, problem, comment)),
    mergeMarks(workspace, problem, entry),
  ];
  return { isChanged: news.includes(true), conflicts: outcomes.reduce((total, { conflicts }) => total + conflicts, 0) };
}
