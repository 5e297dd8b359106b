import type { Outcome } from '../../core/grading/outcome.ts';
import { changesBetween, omissionOf, type ReleaseChange } from '../../core/release/changes.ts';
import { countRelease, type ReleaseCounts } from '../../core/release/counts.ts';
import { kept } from '../../core/release/selection.ts';
import { summaryOf } from '../../core/solver/proof/summary.ts';
import { readVersions } from '../datasets/export/outgoing.ts';
import { proofOf } from '../datasets/formats/proof.ts';
import type { ExportJob, ProblemVersions } from '../datasets/formats/writer.ts';
import { machineMadeLines } from '../problems/credits.ts';
import { problemRows } from '../problems/search.ts';
import type { Workspace } from '../store/workspace.ts';
import type { Planned } from './plan.ts';

/** A problem as the release has it, unless it is left out, and how that differs from the source. `edits` are the changes that new splits did not make. */
export function asReleased(
  workspace: Workspace,
  planned: Planned,
): { versions?: ProblemVersions; changes: ReleaseChange[]; edits?: ReleaseChange[] } {
  const { key, id, split, sourceSplit, omitted, reason } = planned;
  if (omitted) return { changes: [omissionOf({ id, split: sourceSplit }, omitted.detail)] };
  const stored = readVersions(workspace, key);
  const warnings = [...new Set(planned.findings.map(({ kind }) => kind))].sort();
  const quality = { verified: planned.isVerified, review: planned.state, warnings, theorems: [], proof_steps: null };
  const versions = { ...stored, problem: { ...stored.problem, id, split }, quality };
  const changes = changesBetween(
    { problem: stored.imported, formalization: stored.source },
    versions,
    reason,
    machineMadeLines(workspace, key),
  );
  const isResplit = ({ change }: ReleaseChange): boolean =>
    (change === 'id' && id !== stored.problem.id) || (change === 'split' && split !== stored.problem.split);
  const edits = changes.filter((each) => !isResplit(each));
  return {
    versions,
    edits,
    changes: changes.map((each) => (isResplit(each) ? { ...each, reason: 'Split anew' } : each)),
  };
}

/** A search that finds no proof is the longest kind, so it is not made again. */
const WITHOUT_PROOF: (Outcome | null | undefined)[] = ['wrong', 'unsolved', 'inconsistent', 'invalid'];

export async function withShownProof(
  versions: ProblemVersions,
  { context, release }: ExportJob,
): Promise<ProblemVersions> {
  const [stored] = problemRows(context.workspace, [versions.problem.key]);
  if (!stored?.isOutcomeStale && WITHOUT_PROOF.includes(stored?.outcome)) return versions;
  // A failure of the solver costs a problem its place only where proofs were asked for.
  if (stored?.outcome === 'failed' && !release?.hasProofs) return versions;
  const proof = await proofOf(versions, context);
  if (!proof || !versions.quality) return versions;
  const { theorems, steps } = summaryOf(proof.verdict.proof);
  return { ...versions, proof, quality: { ...versions.quality, theorems, proof_steps: steps } };
}

/** Settles first which problems count as edited: those that the list of changes has an edit for. */
export function countPlan(workspace: Workspace, plan: Planned[]): ReleaseCounts {
  for (const each of kept(plan).filter(({ isEdited }) => isEdited)) {
    const { edits = [] } = asReleased(workspace, each);
    each.isEdited = edits.length > 0;
    each.isMachineEdited = edits.some(({ made_by }) => made_by === 'machine');
  }
  return countRelease(plan);
}
