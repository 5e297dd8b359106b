import { listed } from '../../../core/audit/finding.ts';
import { InputError } from '../../../core/common/errors.ts';
import { count } from '../../../core/common/numbers.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import { runBackupTask } from '../../backups/in-thread.ts';
import { withProgress } from '../../jobs/concurrency.ts';
import { splitNames } from '../../problems/counts.ts';
import { findDataset, requireDataset } from '../../problems/datasets.ts';
import type { ImportConfig } from '../config.ts';
import type { Entry, IncomingProblem } from '../formats/reader.ts';
import type { Log } from '../formats/report.ts';
import type { Detection } from './detect.ts';
import type { Imported } from './formalizations.ts';
import { identify } from './identify.ts';
import { type ImportContext, type PreparedProblem, prepareProblem, storeFiles } from './prepare.ts';
import { storeProblems } from './problems.ts';
import { moveBlobs, stagedRows } from './staging.ts';
import { type UpdateCounts, updateProblems } from './update.ts';

/** Adds the source's problems to a data set, or merges them into it as a new version. */
export async function importProblems(
  request: ImportConfig,
  { reader, files: found, format, label, suggestedName }: Detection,
  context: ImportContext,
): Promise<Imported & Partial<UpdateCounts>> {
  const { workspace, pool, log } = context;
  const { update: isUpdate = false, preview: isPreview, map } = request;
  if (!reader || request.as !== undefined) {
    const reason = reader ? `"${request.as}" names formalizations` : `${request.path} holds ${label} formalizations`;
    throw new InputError(`${reason}. Say which data set they belong to (--into NAME).`);
  }
  const name = request.name?.trim() || suggestedName;
  const existing = (isUpdate ? requireDataset : findDataset)(workspace, name);
  if (existing && existing.format !== format) {
    throw new InputError(`The data set "${name}" was imported from another format. Choose another name.`);
  }
  const names = { dataset: name, formalizations: SOURCE };
  const reading = await reader.read(context.source, found, { log, pool, map, isUpdate });
  const inSource = { ...context, source: reading.source };

  const staged = stagedRows<PreparedProblem>(context);
  const splits = new Set(existing && splitNames(workspace, existing.key));
  const prepare = (entry: Entry<IncomingProblem>) => prepareProblem(entry, inSource);
  for await (const prepared of withProgress(reading.entries, prepare, context, 'Reading problems')) {
    if (!prepared) continue;
    splits.add(prepared.problem.split);
    staged.push(prepared);
  }
  const problems = await identify(staged, findDataset(workspace, name), isUpdate, context);
  if (problems.length === 0) return { ...names, added: 0, unchanged: 0 };
  const files = await storeFiles(reading.files ?? {}, inSource);
  context.signal.throwIfAborted();
  noteSimilarSplits(splits, log);

  let backup: string | undefined;
  if (isUpdate && !isPreview) {
    context.noteChanges?.('Nothing was changed.');
    context.progress(0, 0, 'Taking a backup');
    backup = await runBackupTask('takeBackup', { folder: workspace.folder, kind: 'before-update' });
    log.notes.push(`To undo the update, restore the backup ${backup}.`);
  }
  if (!isPreview) await moveBlobs(context.blobs, workspace.blobs);
  const batch = { name, format, originName: context.originName, problems, files };
  const tally = await (isUpdate ? updateProblems(context, batch, backup) : storeProblems(context, batch));
  noteFlags(log);
  return { ...names, ...tally };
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
