import { type Change, changesBetween, omissionOf } from '../../core/release/changes.ts';
import { readVersions } from '../formats/outgoing.ts';
import type { ProblemVersions } from '../formats/writer.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Planned } from './plan.ts';

/** A problem as the release has it, unless it is left out, and how that differs from the source. */
export function asReleased(workspace: Workspace, planned: Planned): { versions?: ProblemVersions; changes: Change[] } {
  const { key, id, split, sourceSplit, omitted, reason } = planned;
  if (omitted) return { changes: [omissionOf({ id, split: sourceSplit }, omitted.detail)] };
  const stored = readVersions(workspace, key);
  const versions = { ...stored, problem: { ...stored.problem, id, split } };
  const changes = changesBetween({ problem: stored.imported, formalization: stored.source }, versions, reason);
  const isDealt = ({ change }: Change): boolean =>
    change === 'id' || (change === 'split' && split !== stored.problem.split);
  return { versions, changes: changes.map((each) => (isDealt(each) ? { ...each, reason: 'Split anew' } : each)) };
}
