import { listed } from '../../../core/audit/finding.ts';
import { count } from '../../../core/common/numbers.ts';
import { runBackupTask } from '../../backups/in-thread.ts';
import { withProgress } from '../../jobs/concurrency.ts';
import { splitNames } from '../../problems/counts.ts';
import { findDataset } from '../../problems/datasets.ts';
import type { SourceRecords } from '../formats/reader.ts';
import type { Log } from '../formats/report.ts';
import type { Tally } from './formalizations.ts';
import { identify } from './identify.ts';
import { moveBlobs } from './incoming-blobs.ts';
import { type ImportContext, type PreparedProblem, prepareProblem, storeFiles } from './prepare.ts';
import { storeProblems } from './problems.ts';
import { Staging } from './staging.ts';
import type { UpdateTally } from './update.ts';
import { updateProblems } from './update.ts';

export interface ProblemImport {
  name: string;
  format: string;
  originName: string;
  reading: SourceRecords;
  /** Merge it into the data set as a new version, or only say what that would do. */
  update?: 'apply' | 'preview';
}

export async function importProblems(
  job: ProblemImport,
  importing: ImportContext,
): Promise<Tally & Partial<UpdateTally>> {
  const { reading } = job;
  const { context, log } = importing;
  const staging = new Staging<PreparedProblem>();
  const known = findDataset(context.workspace, job.name);
  const splits = new Set(known && splitNames(context.workspace, known.key));
  try {
    const prepare = (entry: SourceRecords['entries'][number]) => prepareProblem(entry, importing);
    for await (const prepared of withProgress(reading.entries, prepare, context, 'Reading problems')) {
      if (!prepared) continue;
      splits.add(prepared.problem.split);
      staging.add(prepared);
    }
    const dataset = findDataset(context.workspace, job.name);
    const problems = await identify(staging, dataset, job.update !== undefined, importing);
    if (problems.count === 0) return { added: 0, unchanged: 0 };
    const files = await storeFiles(reading.files ?? {}, importing);
    context.signal.throwIfAborted();
    noteSimilarSplits(splits, log);
    let backup: string | undefined;
    if (job.update === 'apply') {
      context.noteChanges?.('Nothing was changed.');
      context.progress(0, 0, 'Taking a backup');
      backup = await runBackupTask('takeBackup', { folder: context.workspace.folder, kind: 'before-update' });
      log.notes.push(`To undo the update, restore the backup ${backup}.`);
    }
    if (job.update !== 'preview') await moveBlobs(importing.blobs, context.workspace.blobs);
    const batch = { ...job, problems, files };
    const tally = await (job.update ? updateProblems(context, batch, log, backup) : storeProblems(context, batch, log));
    noteFlags(log);
    return tally;
  } finally {
    staging.discard();
  }
}

/** Such as `val`, `VAL` and `val.`. They stay apart, since only a person knows whether that was meant. */
function noteSimilarSplits(splits: Set<string>, log: Log): void {
  for (const alike of Map.groupBy(splits, (split) => split.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')).values()) {
    if (alike.length === 1) continue;
    const message = `The splits ${listed(alike.map((split) => `"${split}"`))} differ only in case or punctuation. If they are one, correct the file and import it as an update.`;
    log.reports.push({ severity: 'warning', file: alike[0] as string, kind: 'similar-splits', message });
    log.notes.push(message);
  }
}

function noteFlags({ reports, notes }: Log): void {
  const reported = (kind: string): number => reports.filter((report) => report.kind === kind).length;
  const [doubtful, missing] = [reported('doubtful-offset'), reported('missing-image')];
  if (doubtful > 0) {
    notes.push(`The keypoints may be off the diagram in ${count(doubtful, 'problem')}: drag them all at once there.`);
  }
  if (missing > 0) notes.push(`${count(missing, 'problem')} came in without an image.`);
}
