import { z } from 'zod';
import { GRADES, type ProposalGrade } from '../../core/cleaning/proposal.ts';
import type { BadItem } from '../../core/common/bad-item.ts';
import { isSameJson, omit } from '../../core/common/lists.ts';
import type { Machine } from '../../core/problem/credits.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { describeDifference } from '../../core/problem/items.ts';
import { sharedOrigins } from '../../core/similarity/coverage.ts';
import { adopted } from '../../core/similarity/take-over.ts';
import type { RunContext } from '../jobs/context.ts';
import { findJob } from '../jobs/records.ts';
import type { JobKind } from '../jobs/runner.ts';
import { Batch } from '../problems/batch.ts';
import { requireDataset } from '../problems/datasets.ts';
import { originsOf, readFormalization, requireFormalizationName } from '../problems/formalizations.ts';
import { refreshOutcomes, withoutOutcome } from '../problems/outcomes.ts';
import { readPart } from '../problems/parts.ts';
import { problemKeys } from '../problems/problems.ts';
import type { Workspace } from '../store/workspace.ts';
import { type BatchChange, type BatchReport, ChangeBatch, type Listed, listedSchema } from './change-batches.ts';
import { readDiagramsOf } from './job.ts';
import { cleaningQueue, cleaningScopeSchema, listedProposal, problemsToClean, refreshProposal } from './proposals.ts';

export const cleanConfigSchema = cleaningScopeSchema.extend({
  /** Makes the proposals of this grade or better, as one batch. */
  apply: z.enum(GRADES).optional(),
  /** Makes these proposals of the queue, as one batch, and looks for no others. */
  listed: listedSchema.optional(),
});

export interface CleanReport extends BatchReport {
  proposals: Record<ProposalGrade, number>;
  /** Problems that were cleaned from their other formalizations alone, since they have no diagram to read. */
  unread: BadItem[];
  /** Problems in which a marked given that is missing would prove another choice. */
  doubtfulKeys: BadItem[];
}

/** Readings and proposals are stored as they come, so starting it again does only what is missing. */
export const CLEAN_JOB: JobKind<z.infer<typeof cleanConfigSchema> & { author: string }, CleanReport> = {
  name: 'clean',
  prepare: ({ dataset, split }, workspace) => void problemKeys(workspace, requireDataset(workspace, dataset), split),
  async run({ dataset, split, apply, listed }, context) {
    const { workspace } = context;
    const scope = { dataset, split };
    const batch = new Batch(context);
    const keys = listed?.map(({ key }) => key) ?? problemsToClean(workspace, scope);
    const unread = listed ? [] : await readDiagramsOf(context, keys, batch);
    // A problem whose diagram failed gets no proposal: the diagram might have spoken against it.
    await batch.forEach(keys, 'weighing the evidence', (key) => refreshProposal(context, key));

    const { proposals, doubtfulKeys } = cleaningQueue(workspace, scope);
    const amountOf = (wanted: ProposalGrade): number => proposals.filter(({ grade }) => grade === wanted).length;
    const found = {
      proposals: { sure: amountOf('sure'), likely: amountOf('likely') },
      unread,
      doubtfulKeys: doubtfulKeys.map((each) => omit(each, ['key'])),
    };
    const chosen = listed ?? (apply && proposals.filter(({ grade }) => GRADES.indexOf(grade) <= GRADES.indexOf(apply)));
    if (!chosen) return { ...found, applied: 0, undoable: 0, left: [], failed: batch.failed };

    const changes = await applyProposals(context, batch, chosen);
    // The filters then tell what is left.
    await refreshOutcomes(context, withoutOutcome(workspace, scope), batch);
    return { ...found, ...changes.report };
  },
};

async function applyProposals(context: RunContext, batch: Batch, chosen: Listed): Promise<ChangeBatch> {
  const changes = new ChangeBatch(context, batch);
  const codes = new Map(chosen.map(({ key, code }) => [key, code]));
  const itemOf = (key: number): BatchChange | undefined => {
    if (batch.causeOf(key)) return undefined;
    const proposal = listedProposal(context.workspace, key, codes.get(key) as string);
    if (typeof proposal === 'string') return changes.leave(key, proposal);
    return proposal.overrulesPerson
      ? changes.leave(key, "Its proposal would undo a person's edit, so it stays in the queue.")
      : proposal;
  };
  await changes.addAll([...codes.keys()], itemOf);
  return changes;
}

/** Makes another formalization the working one, in those of the problems that have it. */
export const ADOPT_JOB: JobKind<{ dataset: string; forms: string; keys: number[]; author: string }, BatchReport> = {
  name: 'adopt',
  prepare: ({ dataset, forms }, workspace) =>
    requireFormalizationName(workspace, requireDataset(workspace, dataset), forms),
  async run({ forms, keys }, context) {
    const { workspace } = context;
    const changes = new ChangeBatch(context, new Batch(context));
    await changes.addAll(keys, (problem) => {
      const [before, other] = [readPart(workspace, problem, WORKING), readFormalization(workspace, problem, forms)];
      const content = other && adopted(before, other.content, sharedOrigins(other));
      if (!content || isSameJson(content, before)) return undefined;
      const author = writerOf(workspace, problem, forms);
      const credits = author && [{ lines: describeDifference(before, content), author }];
      return { problem, label: `Adopt ${forms}`, before, content, credits };
    });
    return changes.report;
  },
};

/** Undefined for an imported formalization, since a file does not tell. */
function writerOf(workspace: Workspace, problem: number, forms: string): Machine | undefined {
  const [stored] = originsOf(workspace, [problem], forms);
  if (stored?.origin !== 'run') return undefined;
  const config = findJob(workspace, Number(stored.originName))?.config as { formalizer?: unknown } | undefined;
  return config && !config.formalizer ? 'diagram parser' : 'formalizer';
}
