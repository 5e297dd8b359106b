import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import type { BadItem } from '../../../core/common/bad-item.ts';
import { uniqueBy } from '../../../core/common/lists.ts';
import { hasKey } from '../../../core/grading/value.ts';
import {
  CAUSES,
  type Cause,
  type LabelReport,
  type LabelStanding,
  type ProposedKey,
} from '../../../core/review/labelling.ts';
import type { Engine } from '../../api/engine.ts';
import type { RunContext, WorkContext } from '../../jobs/context.ts';
import { listJobs } from '../../jobs/records.ts';
import type { JobKind } from '../../jobs/runner.ts';
import { Batch, badItem } from '../../problems/batch.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { problemKeys, readProblem } from '../../problems/problems.ts';
import { findProblems } from '../../problems/search.ts';
import { storedStandings } from '../../problems/standings.ts';
import { type RunRow, readRows } from '../../runs/run-rows.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { BatchReport } from '../change-batches.ts';
import { ADOPT_JOB, CLEAN_JOB } from '../cleaning.ts';
import { draftFromQuestion, fillProblems } from '../detect.ts';
import { refreshFilter } from '../filtered.ts';
import { type CleaningScope, cleaningScopeSchema, problemsToClean } from '../proposals.ts';
import { draftsToReplace } from './adoption.ts';
import { followStep } from './follow.ts';
import { proposeKey } from './keys.ts';
import { askModel, formsOf, problemsLeft } from './model.ts';

const LABEL = 'label';

export const labelSchema = cleaningScopeSchema.extend({
  /** Null for no model. */
  formalizer: z.string().nullable(),
});
type LabelConfig = z.infer<typeof labelSchema> & { author: string };

/**
 * Detecting, the formalizer and cleaning, one after the other. Each of them does only what is missing, so starting it
 * again resumes it. Approved and excluded problems are left alone.
 */
export function labelJob(engine: Engine): JobKind<LabelConfig, LabelReport> {
  return {
    name: LABEL,
    prepare: CLEAN_JOB.prepare,
    async run({ dataset, split, formalizer, author }, context) {
      const { workspace } = context;
      const scope = { dataset, split };
      const filled = await fillProblems(context, problemsToClean(workspace, scope), author, 'drafting');
      const batch = new Batch(context);
      let drafted = filled.filled;
      await batch.forEach(filled.withoutImage > 0 ? problemsToClean(workspace, scope) : [], 'drafting', async (key) => {
        drafted += Number(draftFromQuestion(workspace, key, author));
        // Parsing waits for nothing, and would keep the window's requests and the heartbeat out.
        await setImmediate();
      });
      const { runs, adoption } =
        formalizer === null
          ? { runs: [] }
          : await correctWithModel(engine, context, { ...scope, formalizer, author }, batch);
      // A job of its own, since batches are undone in the order of their jobs.
      const { result: cleaning } = await followStep(engine, context, 'cleaning', () =>
        engine.jobs.start(CLEAN_JOB, { ...scope, apply: 'likely', author }),
      );
      const standing = await standingOf(context, scope);

      const proposedKeys: ProposedKey[] = [];
      await batch.forEach(problemsToClean(workspace, scope), 'looking for keys', async (key) => {
        const proposed = await proposeKey(context, key);
        if (proposed) proposedKeys.push(proposed);
      });
      const rows = runs.flatMap((run) => readRows(workspace, run));
      const itemsOf = (some: RunRow[]): BadItem[] => some.map(({ key, message }) => badItem(workspace, key, message));
      const failedCalls = itemsOf(rows.filter(({ outcome }) => outcome === 'failed'));
      const failed = [
        ...filled.failed,
        ...failedCalls,
        ...(adoption?.failed ?? []),
        ...cleaning.failed,
        ...batch.failed,
      ];
      return {
        ...standing,
        drafted,
        runs,
        adopted: adoption?.applied ?? 0,
        cleaned: cleaning.applied,
        proposedKeys: proposedKeys.sort((a, b) => a.key - b.key),
        unread: cleaning.unread,
        unanswered: itemsOf(rows.filter(({ unaligned }) => unaligned)),
        doubtfulKeys: cleaning.doubtfulKeys,
        failed: uniqueBy(failed, (item) => JSON.stringify([item.split, item.id])),
      };
    },
  };
}

async function correctWithModel(
  engine: Engine,
  context: RunContext,
  { formalizer, author, ...scope }: LabelConfig & { formalizer: string },
  batch: Batch,
): Promise<{ runs: number[]; adoption?: BatchReport }> {
  await refreshFilter(context, { ...scope, state: 'verified' });
  const runs = await askModel(engine, context, scope, formalizer);
  const forms = formsOf(formalizer).correcting;
  const keys = await draftsToReplace(context, problemsLeft(context.workspace, scope), forms, batch);
  if (keys.length === 0) return { runs };
  const { result } = await followStep(engine, context, "taking the model's labels", () =>
    engine.jobs.start(ADOPT_JOB, { dataset: scope.dataset, forms, keys, author }),
  );
  return { runs, adoption: result };
}

/** It first solves and checks what has changed. */
export async function standingOf(context: WorkContext, scope: CleaningScope): Promise<LabelStanding> {
  const { workspace } = context;
  await refreshFilter(context, { ...scope, state: 'verified' });
  const inState = (state: Cause | 'verified'): number[] => findProblems(workspace, { ...scope, state });
  const kinds = storedStandings(workspace, inState('unverified')).flatMap(({ gaps }) => [
    ...new Set(gaps?.map(({ kind }) => kind)),
  ]);
  return {
    problems: problemKeys(workspace, requireDataset(workspace, scope.dataset), scope.split).length,
    verified: inState('verified').length,
    left: (Object.keys(CAUSES) as Cause[])
      .map((state) => ({ state, problems: inState(state).length }))
      .filter(({ problems }) => problems > 0),
    gaps: [...Map.groupBy(kinds, (kind) => kind)]
      .map(([kind, all]) => ({ kind, problems: all.length }))
      .sort((a, b) => b.problems - a.problems),
  };
}

/** The keys that labelling last proposed for the problems that still have none. */
export function openKeyProposals(workspace: Workspace, { dataset, split }: CleaningScope): ProposedKey[] {
  const proposals: ProposedKey[] = [];
  const undecided = new Set(problemsToClean(workspace, { dataset, split }));
  for (const { config, result } of listJobs(workspace, [LABEL])) {
    const scope = config as LabelConfig;
    if (scope.dataset !== dataset || !result) continue;
    proposals.push(...(result as LabelReport).proposedKeys.filter(({ key }) => undecided.has(key)));
    // Earlier labellings count only for the splits that this one left out.
    if (scope.split === undefined) break;
    for (const key of undecided) if (readProblem(workspace, key).split === scope.split) undecided.delete(key);
  }
  return proposals.filter(({ key }) => !hasKey(readProblem(workspace, key)));
}
