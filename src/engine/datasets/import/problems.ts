import { InputError } from '../../../core/common/errors.ts';
import { count } from '../../../core/common/numbers.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import type { Flag } from '../../../core/problem/problem.ts';
import type { Dataset } from '../../problems/datasets.ts';
import {
  createDataset,
  datasetFiles,
  deleteDataset,
  findDataset,
  moveDatasetFiles,
  storeDatasetFile,
  storeDatasetName,
} from '../../problems/datasets.ts';
import { readProblem } from '../../problems/problems.ts';
import { readSourceRecord } from '../../problems/source-records.ts';
import { markAllAdded, moveProblems } from '../../problems/storing.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Report } from '../formats/report.ts';
import type { Tally } from './formalizations.ts';
import type { IdentifiedProblem } from './identify.ts';
import type { ImportContext, PreparedProblem } from './prepare.ts';
import { attachSource, insertProblem, type Origin } from './rows.ts';
import { flagSharedImages } from './shared-images.ts';
import { isSameRecord, withEarlierParts } from './source-record.ts';
import type { Rows } from './staging.ts';
import { storeUnseen } from './unfinished.ts';
import { withUnstated } from './unstated.ts';

const SEVERITIES: Partial<Record<Flag['kind'], Report['severity']>> = { 'doubtful-offset': 'note' };

/** Files of changes carry the problems of a later import up to this size. Everyone makes a larger import themselves. */
const MOST_CARRIED = 500;

export interface NewProblems extends Origin {
  name: string;
  problems: Rows<IdentifiedProblem>;
  /** Content hashes by their path in an export. */
  files: Record<string, string>;
  /** They are new in a version of the source. */
  isUpdate?: boolean;
}

/**
 * New problems gather in a hidden data set, which at the end gets its name or joins the one that has it. A problem
 * that is there already keeps its source, and with it every edit.
 */
export function storeProblems(
  context: ImportContext,
  batch: NewProblems,
  onAdded = (added: number): void => context.noteChanges?.(`It had added ${count(added, 'problem')} by then.`),
): Promise<Tally> {
  const { workspace, log } = context;
  return storeUnseen(context, async (unfinished) => {
    const existing = findDataset(workspace, batch.name);
    const hidden = workspace.transaction(() => {
      const key = createDataset(workspace, unfinished.token, batch.format);
      unfinished.hide(key, SOURCE);
      return key;
    });
    const tally = { added: 0, unchanged: 0 };
    let foundImages = 0;
    await unfinished.store(batch.problems, (prepared) => {
      const { file, problem, image, flags, known } = prepared;
      if (known === undefined) {
        insertProblem(workspace, hidden, prepared, batch);
        tally.added++;
      } else if (differsFromStored(workspace, known, prepared)) {
        const message =
          'It differs from the problem imported before, which is kept. Import it as an update (--update) to merge the two.';
        log.reports.push({ severity: 'warning', file, id: problem.id, kind: 'changed-source', message });
        return;
      } else {
        tally.unchanged++;
        if (!image || readProblem(workspace, known).image) return;
        attachSource(workspace, known, withUnstated(workspace, known, prepared), batch);
        foundImages++;
      }
      for (const { kind, message } of flags) {
        log.reports.push({ severity: SEVERITIES[kind] ?? 'warning', file, id: problem.id, kind, message });
      }
    });
    const kept = existing && datasetFiles(workspace, existing.key);
    const files = Object.entries(batch.files).filter(([path]) => !kept?.has(path));
    await unfinished.store(files, ([path, blob]) => storeDatasetFile(workspace, hidden, path, blob));
    if (foundImages > 0) log.notes.push(`Added ${count(foundImages, 'image')} that had been missing.`);
    if (!existing) await flagSharedImages(workspace, hidden, log);
    unfinished.reveal(() =>
      existing
        ? join(workspace, hidden, existing, !batch.isUpdate && tally.added <= MOST_CARRIED)
        : giveName(workspace, hidden, batch.name),
    );
    onAdded(tally.added);
    if (existing && tally.added + foundImages > 0) await flagSharedImages(workspace, existing.key, log);
    return tally;
  });
}

function giveName(workspace: Workspace, hidden: number, name: string): void {
  if (findDataset(workspace, name))
    throw new InputError(`A data set named "${name}" was made meanwhile. Import again.`);
  storeDatasetName(workspace, hidden, name);
}

function join(workspace: Workspace, hidden: number, { key, name }: Dataset, areCarried: boolean): void {
  if (areCarried) markAllAdded(workspace, hidden);
  if (!moveProblems(workspace, hidden, key))
    throw new InputError(`Some of these problems were added to "${name}" meanwhile. Import again.`);
  moveDatasetFiles(workspace, hidden, key);
  deleteDataset(workspace, hidden);
}

function differsFromStored(workspace: Workspace, key: number, incoming: PreparedProblem): boolean {
  const { image } = readProblem(workspace, key);
  const record = readSourceRecord(workspace, key);
  const isOtherImage = image !== null && incoming.image !== null && image.hash !== incoming.image.hash;
  return isOtherImage || !record || !isSameRecord(record, withEarlierParts(record, incoming.record));
}
