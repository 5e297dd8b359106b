import { InputError } from '../../../core/common/errors.ts';
import { count } from '../../../core/common/numbers.ts';
import { WORKING } from '../../../core/problem/formalization.ts';
import { FIELDS_PART, partNamed, REVIEW_PART } from '../../../core/problem/parts.ts';
import { reviewLabel } from '../../../core/problem/undo.ts';
import { keyIn } from '../../../core/tables/key.ts';
import { SOURCE_AUTHOR } from '../../problems/conflicts.ts';
import { machineMadeLines } from '../../problems/credits.ts';
import { type Dataset, requireDataset, storeDatasetFile } from '../../problems/datasets.ts';
import { keysBySourceSplit } from '../../problems/lists.ts';
import { readPart, sourcePart } from '../../problems/parts.ts';
import { readProblem, sourceFields } from '../../problems/problems.ts';
import { writePart } from '../../problems/revisions.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type Report, reportError } from '../formats/report.ts';
import type { Tally } from './formalizations.ts';
import type { IdentifiedProblem } from './identify.ts';
import type { ImportContext, PreparedProblem } from './prepare.ts';
import { type NewProblems, storeProblems } from './problems.ts';
import { flagSharedImages } from './shared-images.ts';
import { stagedRows } from './staging.ts';
import { GONE, planUpdate } from './update-problem.ts';

const MESSAGES = {
  updated: 'It follows the new version.',
  merged: 'The new version and the edits made here are merged.',
  conflict: 'The new version and the edits made here conflict. Those edits stand until someone settles it.',
};
/** The report is stored with the job, so it cannot grow without end. */
const MOST_REPORTED = 5000;

export interface UpdateCounts {
  /** Of those that differ: how many were untouched here, merged with their edits, or conflict with them. */
  updated: number;
  merged: number;
  conflicts: number;
  /** No longer in the source. */
  gone: number;
}

/**
 * Each problem is updated whole or not at all, so an update that was stopped is finished by running it again. `backup`
 * was taken just before. Without one, this is a preview.
 */
export async function updateProblems(
  context: ImportContext,
  batch: NewProblems,
  backup: string | undefined,
): Promise<Tally & UpdateCounts> {
  const { workspace, signal, progress, log } = context;
  const isPreview = backup === undefined;
  const dataset = requireDataset(workspace, batch.name);
  const tally = { added: 0, unchanged: 0, updated: 0, merged: 0, conflicts: 0, gone: 0 };
  const hasUnread = log.reports.some(({ severity }) => severity === 'error');
  const report = (each: Report): void => void (log.reports.length < MOST_REPORTED && log.reports.push(each));
  const wayOn = `Run it again to finish it, or restore the backup ${backup} to undo it.`;
  let excluded = 0;
  const found = new Set<number>();
  const fresh = stagedRows<PreparedProblem>(context);
  const update = (key: number, prepared: PreparedProblem): void => {
    found.add(key);
    const place = { file: prepared.file, id: prepared.problem.id };
    try {
      const plan = planUpdate(workspace, key, prepared);
      if (!plan) return void tally.unchanged++;
      const { outcome, differences } = plan;
      if (!isPreview) workspace.transaction(() => plan.apply(batch));
      tally[outcome === 'conflict' ? 'conflicts' : outcome]++;
      const severity = outcome === 'conflict' ? 'warning' : 'note';
      report({ ...place, severity, kind: outcome, message: MESSAGES[outcome], differences });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reportError(log, place, 'not-updated', error.message);
    }
  };
  // Between transactions, all that the tally counts is stored.
  const noteChanges = (added = 0): void => {
    const changed = tally.updated + tally.merged + tally.conflicts + excluded + added;
    if (isPreview || changed === 0) return;
    context.noteChanges?.(`The update had changed ${count(changed, 'problem')} by then. ${wayOn}`);
  };
  const each = <Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> =>
    inShortTransactions(workspace, items, work, () => signal.throwIfAborted(), noteChanges);

  let done = 0;
  const keyedRows = new Set<string>();
  await each(batch.problems, (row) => {
    progress(++done, batch.problems.length, 'Comparing');
    if (row.known !== undefined) {
      if (namesStoredChoice(workspace, row.known, row)) keyedRows.add(row.file);
      return update(row.known, row);
    }
    const place = { file: row.file, id: row.problem.id };
    if (isBare(row)) {
      const message = 'No problem has this id, and the record has no question, image or literals to make one of.';
      return reportError(log, place, 'unknown-id', message);
    }
    if (!row.wasRemoved) fresh.push(row);
    report({ ...place, ...reportOnNew(row) });
  });
  log.reports = log.reports.filter(({ kind, file }) => kind !== 'unread-answer' || !keyedRows.has(file));
  // A record that could not be read must not pass for one that is gone.
  await each(hasUnread ? [] : goneProblems(workspace, dataset, found), (key) => {
    const review = readPart(workspace, key, REVIEW_PART);
    if (review.state === 'excluded') return;
    const { id, split } = readProblem(workspace, key);
    const isUntouched = review.state === 'unchecked' && !hasOwnWork(workspace, key);
    if (isUntouched) excluded++;
    if (isUntouched && !isPreview)
      writePart(
        workspace,
        { problem: key, part: REVIEW_PART, kind: 'update', label: reviewLabel(GONE), content: GONE },
        SOURCE_AUTHOR,
      );
    const message = `It is no longer in the source. ${isUntouched ? 'It is marked excluded.' : 'Someone has worked on it, so it stays as it is.'}`;
    report({ severity: 'warning', file: `${split}/${id}`, id, kind: 'gone', message });
    tally.gone++;
  });
  tally.added = fresh.length;
  if (isPreview) return tally;
  await each(Object.entries(batch.files), ([path, blob]) => storeDatasetFile(workspace, dataset.key, path, blob));
  if (fresh.length > 0) await storeProblems(context, { ...batch, problems: fresh, isUpdate: true }, noteChanges);
  else await flagSharedImages(workspace, dataset.key);
  return tally;
}

/** The reader could not read such a key, since the row leaves out the choices. */
function namesStoredChoice(workspace: Workspace, key: number, { writtenKey, problem }: PreparedProblem): boolean {
  if (!writtenKey || problem.choices.length > 0) return false;
  return keyIn(writtenKey, sourceFields(workspace, key)).answer !== null;
}

function isBare({ problem, image, formalization }: PreparedProblem): boolean {
  return problem.text === '' && image === null && formalization.literals.length + formalization.points.length === 0;
}

function reportOnNew({ wasRemoved, resembles }: IdentifiedProblem): Pick<Report, 'severity' | 'kind' | 'message'> {
  if (wasRemoved) return { severity: 'note', kind: 'removed-here', message: 'It was removed here, and stays so.' };
  if (resembles === undefined) return { severity: 'note', kind: 'new', message: 'It is new.' };
  const message = `It is taken for new, though it resembles ${resembles}. If it is a new version of that, give it that id in a column "id".`;
  return { severity: 'warning', kind: 'new', message };
}

/** What cleaning or the diagram parser changed is nobody's work, and can be made again. */
function hasOwnWork(workspace: Workspace, key: number): boolean {
  const byMachine = machineMadeLines(workspace, key);
  return [FIELDS_PART, WORKING].some((part) =>
    partNamed(part)
      .differences(sourcePart(workspace, key, part), readPart(workspace, key, part))
      .some((line) => !byMachine.has(line)),
  );
}

/** Only in splits of which the new version has most: a file with a few corrected problems says nothing of the others. */
function goneProblems(workspace: Workspace, dataset: Dataset, found: Set<number>): number[] {
  // Those that earlier versions dropped would otherwise come to outnumber the rest.
  return keysBySourceSplit(workspace, dataset.key, GONE).flatMap((all) => {
    const missing = all.filter((key) => !found.has(key));
    return missing.length < all.length / 2 ? missing : [];
  });
}
