import { z } from 'zod';
import { GRADES, type ProposalGrade } from '../../core/cleaning/proposal.ts';
import { chunks, isSameJson } from '../../core/common/lists.ts';
import { adopted } from '../../core/editing/take-over.ts';
import { describeDifference } from '../../core/problem/difference.ts';
import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import { sharedOrigins } from '../../core/similarity/coverage.ts';
import { inParallel } from '../jobs/concurrency.ts';
import type { JobKind } from '../jobs/runner.ts';
import { machineMadeLines } from '../problems/credits.ts';
import { refreshOutcomes, withoutOutcome } from '../problems/outcomes.ts';
import { readPart } from '../problems/parts.ts';
import {
  problemKeys,
  readFormalization,
  readProblem,
  requireDataset,
  requireFormalizationName,
} from '../problems/problems.ts';
import type { Workspace } from '../store/workspace.ts';
import { readDiagramsOf } from './job.ts';
import { addToLot, type LotItem, PROBLEMS_A_COMMIT } from './lots.ts';
import { cleaningQueue, cleaningScopeSchema, openProposal, problemsToClean, refreshProposal } from './proposals.ts';
export const cleanConfigSchema = cleaningScopeSchema.extend({
  /** Makes the proposals of this grade or better, as one lot. */
  apply: z.enum(GRADES).optional(),
});

export interface CleanReport {
  proposals: Record<ProposalGrade, number>;
  applied: number;
  /** Problems on which cleaning itself failed, with the reason. */
  failed: string[];
}

/** Readings and proposals are stored as they come, so starting it again does only what is missing. */
export const CLEAN_JOB: JobKind<z.infer<typeof cleanConfigSchema> & { author: string }, CleanReport> = {
  name: 'clean',
  prepare: ({ dataset, split }, workspace) => void problemKeys(workspace, requireDataset(workspace, dataset), split),
  async run({ apply, author, ...scope }, context) {
    const { workspace, pool, signal, progress } = context;
    const keys = problemsToClean(workspace, scope);
    await readDiagramsOf(context, keys);
    const failed: string[] = [];
    let done = 0;
    await inParallel(keys, 2 * pool.size, async (key) => {
      signal.throwIfAborted();
      await refreshProposal(context, key).catch((error: Error) => {
        signal.throwIfAborted();
        failed.push(`${readProblem(workspace, key).id}: ${error.message}`);
      });
      progress(++done, keys.length, 'weighing the readings');
    });

    const { proposals } = cleaningQueue(workspace, scope);
    const chosen = proposals.filter(({ grade }) => apply && GRADES.indexOf(grade) <= GRADES.indexOf(apply));
    let applied = 0;
    for (const some of chunks(chosen, PROBLEMS_A_COMMIT)) {
      signal.throwIfAborted();
      applied += (
        await addToLot(
          context,
          some
            .flatMap(({ key }) => openProposal(workspace, key) ?? [])
            .filter((item) => !undoesPerson(workspace, item)),
          author,
        )
      ).length;
      progress(applied, chosen.length, 'making the changes');
    }
    // The filters then tell what is left.
    if (apply) await refreshOutcomes(context, withoutOutcome(workspace, scope));
    const amountOf = (wanted: ProposalGrade): number => proposals.filter(({ grade }) => grade === wanted).length;
    return { proposals: { sure: amountOf('sure'), likely: amountOf('likely') }, applied, failed };
  },
};

/** What a person has typed is not overruled in bulk. Such a proposal stays in the queue. */
function undoesPerson(workspace: Workspace, { problem, before, content }: LotItem): boolean {
  const source = readPart(workspace, problem, SOURCE);
  const [byMachine, after] = [machineMadeLines(workspace, problem), describeDifference(source, content)];
  return describeDifference(source, before).some((line) => !byMachine.has(line) && !after.includes(line));
}

/** Makes another formalization the working one, in those of the problems that have it. Returns how many changed. */
export const ADOPT_JOB: JobKind<{ dataset: string; forms: string; keys: number[]; author: string }, number> = {
  name: 'adopt',
  prepare: ({ dataset, forms }, workspace) =>
    requireFormalizationName(workspace, requireDataset(workspace, dataset), forms),
  async run({ forms, keys, author }, context) {
    const { workspace, signal, progress } = context;
    let [done, changed] = [0, 0];
    for (const some of chunks(keys, PROBLEMS_A_COMMIT)) {
      signal.throwIfAborted();
      const items = some.flatMap((problem) => {
        const [before, other] = [readPart(workspace, problem, WORKING), readFormalization(workspace, problem, forms)];
        const content = other && adopted(before, other.content, sharedOrigins(other));
        return content && !isSameJson(content, before) ? [{ problem, label: `Adopt ${forms}`, before, content }] : [];
      });
      changed += (await addToLot(context, items, author)).length;
      done += some.length;
      progress(done, keys.length);
    }
    return changed;
  },
};
