import { SOURCE } from '../../../core/problem/formalization.ts';
import { storeImported } from '../../problems/formalizations.ts';
import { storeSourceRecord } from '../../problems/source-records.ts';
import { appendProblem, storeImage } from '../../problems/storing.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { PreparedProblem } from './prepare.ts';

export interface Origin {
  format: string;
  /** The imported file or folder's name. */
  originName: string;
  /** For a problem that other workspaces lack: the name by which files of changes carry it. */
  addedAs?: string;
}

/** Adds it at the end of the data set, and returns its key. */
export function insertProblem(
  workspace: Workspace,
  dataset: number,
  prepared: PreparedProblem,
  origin: Origin,
): number {
  const key = appendProblem(workspace, dataset, prepared.problem, origin.addedAs);
  attachSource(workspace, key, prepared, origin);
  return key;
}

/** Everything that depends on the image, which may turn up only in a later import. */
export function attachSource(workspace: Workspace, key: number, prepared: PreparedProblem, origin: Origin): void {
  const { image, flags, record, formalization } = prepared;
  storeImage(workspace, key, image, flags);
  storeSourceRecord(workspace, key, origin.format, record);
  storeImported(workspace, key, { name: SOURCE, content: formalization, flags: [] }, origin.originName);
}
