import { basename } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { InputError } from '../../../core/common/errors.ts';
import { chunks } from '../../../core/common/lists.ts';
import { validated } from '../../../core/common/validation.ts';
import { WORKING } from '../../../core/problem/formalization.ts';
import type { PartContent } from '../../../core/problem/parts.ts';
import { FIELDS_PART } from '../../../core/problem/parts.ts';
import type { Reviewed } from '../../../core/problem/review.ts';
import { reviewOf } from '../../../core/problem/review.ts';
import type { SharedVersion } from '../../../core/problem/versions.ts';
import type { MergeReport } from '../../../core/review/merge-report.ts';
import { readWhole } from '../../datasets/formats/exchange/lines.ts';
import { IMAGES_FORMAT } from '../../datasets/formats/images/read.ts';
import { type JsonLine, jsonLines, parseObject, parseRecord } from '../../datasets/formats/json.ts';
import type { PreparedProblem } from '../../datasets/import/prepare.ts';
import { createDataset } from '../../datasets/import/rows.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { JobKind } from '../../jobs/runner.ts';
import { storeComment } from '../../problems/comments.ts';
import { sentContent, sourcePart } from '../../problems/parts.ts';
import {
  type Dataset,
  findBySource,
  findDataset,
  requireDataset,
  sourceName,
  wasRemoved,
} from '../../problems/problems.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findAdded, insertAdded, unpackAdded } from './added-problems.ts';
import { CHANGES_FORMAT, entrySchema, headerSchema, type ProblemChanges, sourceMark } from './changes-file.ts';
import { mergeMarks } from './merge-marks.ts';
import { addVersion, applyVersions, shareEdits } from './shared-versions.ts';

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
    const named = datasetNamedIn(header, basename(path));
    // A data set that was made of images, one by one, comes whole.
    const isWhole = lines.length > 0 && lines.every(({ text }) => text.includes('"added":{'));
    if (into === undefined && isWhole && !findDataset(workspace, named)) createDataset(workspace, named, IMAGES_FORMAT);
    const dataset = requireDataset(workspace, into ?? named);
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
    let done = 0;
    for (const batch of chunks(lines, LINES_AT_ONCE)) {
      const read: Incoming[] = [];
      for (const each of batch)
        await readLine(context, dataset, each).then(
          (incoming) => read.push(incoming),
          (error) => skip(each.line, error),
        );
      await inShortTransactions(workspace, read, mergeLine, () => signal.throwIfAborted());
      done += batch.length;
      progress(done, lines.length);
      await yieldToEventLoop();
    }
    report.skipped.sort((a, b) => a.line - b.line);
    return report;
  },
};

function datasetNamedIn(first: JsonLine | undefined, path: string): string {
  const header = first?.text.includes('geoformChanges')
    ? headerSchema.safeParse(parseObject(first.text)).data
    : undefined;
  if (!header) throw new InputError(`${path} is not a file of changes: its first line has no "geoformChanges".`);
  if (header.geoformChanges > CHANGES_FORMAT)
    throw new InputError(`A newer Geoform Studio wrote ${path}. Update the app.`);
  return header.dataset;
}

async function readLine(context: JobContext, dataset: Dataset, { line, text }: JsonLine): Promise<Incoming> {
  const entry = validated(entrySchema, parseRecord(text), "Not a problem's changes");
  const { added } = entry;
  if (
    wasRemoved(context.workspace, dataset.key, added?.as ?? sourceName(entry)) &&
    keyOf(context.workspace, dataset, entry) === undefined
  )
    throw new InputError(`Problem ${entry.id} was removed here.`);
  const isNew = added && findAdded(context.workspace, dataset, entry) === undefined;
  return { line, entry, prepared: isNew ? await unpackAdded(context, added) : undefined };
}

function keyOf(workspace: Workspace, dataset: Dataset, entry: ProblemChanges): number | undefined {
  return entry.added ? findAdded(workspace, dataset, entry) : findBySource(workspace, dataset.key, entry);
}

function mergeEntry(
  workspace: Workspace,
  dataset: Dataset,
  { entry, prepared }: Incoming,
): { isChanged: boolean; conflicts: number } {
  const { id, split, added } = entry;
  const known = keyOf(workspace, dataset, entry);
  const problem = known ?? (added && prepared && insertAdded(workspace, dataset, added, prepared));
  if (problem === undefined) throw new InputError(`"${dataset.name}" has no problem ${id} imported in ${split}.`);
  if (sourceMark(workspace, problem) !== entry.source)
    throw new InputError(
      `Problem ${id} was imported from another source there. Its changes fit once both have the same version.`,
    );
  const versions = versionsOf(workspace, problem, entry);
  const outcomes = [...Map.groupBy(versions, ({ part }) => part)].map(([part, own]) => {
    shareEdits(workspace, problem, part);
    for (const version of own) addVersion(workspace, problem, part, version);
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

/** In a file of version 1, an approval does not say what its reviewer saw: that is the problem as the file has it. */
function versionsOf(
  workspace: Workspace,
  problem: number,
  entry: ProblemChanges,
): (SharedVersion & { part: string })[] {
  const versions = entry.versions.map(({ part, editId, author, seen, content }) => ({
    ...{ part, id: editId, author, parents: seen },
    content: sentContent(workspace, problem, part, content),
  }));
  const sent = (name: string): PartContent =>
    versions.findLast(({ part }) => part === name)?.content ?? sourcePart(workspace, problem, name);
  const reviewed = { formalization: sent(WORKING), fields: sent(FIELDS_PART) } as Reviewed;
  return versions.map(({ content, ...version }) => ({
    ...version,
    content: 'state' in content && !content.seen ? reviewOf(content, version.author, reviewed) : content,
  }));
}
