import { changesBetween, omissionOf, type ReleaseChange } from '../../core/release/changes.ts';
import { readVersions } from '../datasets/export/outgoing.ts';
import type { ProblemVersions } from '../datasets/formats/writer.ts';
import { machineMadeLines } from '../problems/history.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Planned } from './plan.ts';

/** A problem as the release has it, unless it is left out, and how that differs from the source. */
export function asReleased(
  workspace: Workspace,
  planned: Planned,
): { versions?: ProblemVersions; changes: ReleaseChange[] } {
  const { key, id, split, sourceSplit, omitted, reason } = planned;
  if (omitted) return { changes: [omissionOf({ id, split: sourceSplit }, omitted.detail)] };
  const stored = readVersions(workspace, key);
  const versions = { ...stored, problem: { ...stored.problem, id, split } };
  const changes = changesBetween(
    { problem: stored.imported, formalization: stored.source },
    versions,
    reason,
    machineMadeLines(workspace, key),
  );
  const isDealt = ({ change }: ReleaseChange): boolean =>
    change === 'id' || (change === 'split' && split !== stored.problem.split);
  return { versions, changes: changes.map((each) => (isDealt(each) ? { ...each, reason: 'Split anew' } : each)) };
}
