import { setImmediate as breathe } from 'node:timers/promises';
import { InputError } from '../../core/errors.ts';
import type { MergeReport } from '../../core/review/merge-report.ts';
import { readWhole } from '../formats/exchange/lines.ts';
import { type JsonLine, jsonLines, parseObject, parseRecord } from '../formats/json.ts';

import { chunks } from '../jobs/ordered.ts';
import type { JobKind } from '../jobs/runner.ts';
import { storeComment } from '../review/comments.ts';
import { SOURCE_SPLIT } from '../review/fields.ts';
import { contentOf } from '../review/schemas.ts';
import { validated } from '../validation.ts';
import { type Dataset, requireDataset } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';

import { CHANGES_FORMAT, type Entry, entrySchema, headerSchema, sourceMark } from './changes-file.ts';
import { mergeMarks } from './merge-marks.ts';
import { mergeVersion } from './merge-version.ts';

const PROBLEMS_PER_TRANSACTION = 100;

/** Each problem is merged whole or not at all, so a merge that was stopped is finished by running it again. */
export const MERGE_JOB: JobKind<{ path: string; dataset?: string }, MergeReport> = {
  name: 'merge',
  async run({ path, dataset: into }, { workspace, progress, signal }) {
    const [header, ...lines] = jsonLines(await readWhole(path));
    const named = datasetNamedIn(header, path);
    const dataset = requireDataset(workspace, into ?? named);
    const report: MergeReport = { dataset: dataset.name, merged: 0, unchanged: 0, conflicts: 0, skipped: [] };
    const mergeLine = ({ line, text }: JsonLine): void => {
      try {
        const entry = validated(entrySchema, parseRecord(text), "Not a problem's changes");
        const { isChanged, conflicts } = workspace.transaction(() => mergeEntry(workspace, dataset, entry));
        report.conflicts += conflicts;
        if (isChanged) report.merged++;
        else if (conflicts === 0) report.unchanged++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        report.skipped.push({ line, message: error.message });
      }
    };
    let done = 0;
    for (const batch of chunks(lines, PROBLEMS_PER_TRANSACTION)) {
      signal.throwIfAborted();
      workspace.transaction(() => batch.forEach(mergeLine));
      done += batch.length;
      progress(done, lines.length);
      await breathe();
    }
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

function mergeEntry(workspace: Workspace, dataset: Dataset, entry: Entry): { isChanged: boolean; conflicts: number } {
  const { id, split } = entry;
  const sql = `SELECT key FROM problems p WHERE dataset = ? AND id = ? AND ${SOURCE_SPLIT} = ?`;
  const problem = workspace.get<{ key: number }>(sql, dataset.key, id, split)?.key;
  if (problem === undefined) throw new InputError(`"${dataset.name}" has no problem ${id} imported in ${split}.`);
  if (sourceMark(workspace, problem) !== entry.source) {
    throw new InputError(`Problem ${id} was imported from another source there, so its changes do not fit here.`);
  }
  const outcomes = entry.versions.map((version) =>
    mergeVersion(workspace, problem, { ...version, content: contentOf(version.part, version.content) }),
  );
  const news = [
    outcomes.includes('merged'),
    ...entry.comments.map((comment) => storeComment(workspace, problem, comment)),
    mergeMarks(workspace, problem, entry),
  ];
  return { isChanged: news.includes(true), conflicts: outcomes.filter((outcome) => outcome === 'conflict').length };
}
