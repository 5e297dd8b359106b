import { auditProblem } from '../../src/core/audit/audit.ts';
import type { AuditCase } from '../../src/core/audit/case.ts';
import type { Proposal } from '../../src/core/cleaning/proposal.ts';
import { suggestRepairs } from '../../src/core/cleaning/repairs.ts';
import { drawSample, randomStream } from '../../src/core/common/random.ts';
import { applyEdits } from '../../src/core/editing/edits.ts';
import { outcomeOf } from '../../src/core/grading/outcome.ts';
import { goldValue, isSameValue } from '../../src/core/grading/value.ts';
import { similarity } from '../../src/core/similarity/similarity.ts';
import { solverInput } from '../../src/core/solver/input.ts';
import { solve } from '../../src/core/solver/solve.ts';
import { withInk } from '../../src/engine/curation/check-task.ts';
import { withCodes } from '../../src/engine/curation/findings.ts';
import { readInputs } from '../../src/engine/curation/inputs.ts';
import type { Dataset } from '../../src/engine/problems/datasets.ts';
import { problemKeys, type StoredProblem } from '../../src/engine/problems/problems.ts';
import type { Workspace } from '../../src/engine/store/workspace.ts';
import { type Planted, plantError } from './plant.ts';

export interface Trial {
  stored: StoredProblem;
  imagePath?: string;
  original: AuditCase;
  planted: Planted;
}

export interface Outcome extends Trial {
  hadError: boolean;
  /** An error or warning that the untouched problem does not have. */
  isCaught: boolean;
  first: Proposal | undefined;
  isFirstRight: boolean;
}

/** Random problems that the solver gets right, each with one planted error. */
export function drawTrials(workspace: Workspace, dataset: Dataset, size: number, seed: number): Trial[] {
  const keys = problemKeys(workspace, dataset);
  const trials: Trial[] = [];
  for (const key of drawSample(keys, keys.length, randomStream(seed))) {
    const { stored, problem, imagePath } = readInputs(workspace, key);
    const original = { ...problem, reading: undefined };
    const verdict = solve(solverInput(original.formalization));
    if (outcomeOf(verdict, stored) !== 'right') continue;
    const planted = plantError(original, verdict.usedLiterals, randomStream(seed, trials.length + 1));
    if (trials.push({ stored, imagePath, original, planted }) === size) break;
  }
  return trials;
}

/** The checks see the changed problem alone: not its source, and no other problem. */
export async function runTrial(trial: Trial, reading?: AuditCase['reading']): Promise<Outcome> {
  const { isInked } = await withInk({ problem: trial.original, imagePath: trial.imagePath });
  const [original, changed] = [trial.original, trial.planted.problem].map((each) => ({
    ...each,
    reading,
    isInked,
  })) as [AuditCase, AuditCase];
  const before = withCodes(auditProblem(original));
  const isCaught = withCodes(auditProblem(changed)).some(
    ({ code, severity }) =>
      severity !== 'note' && !before.some((old) => old.code === code && old.severity === severity),
  );
  const [first] = reading ? suggestRepairs(changed) : [];
  const hadError = before.some(({ severity }) => severity === 'error');
  return {
    ...trial,
    hadError,
    isCaught,
    first,
    isFirstRight: first !== undefined && restores(first, changed, original),
  };
}

/** The key and the literals are as they were, in canonical form. Another edit that also leads to the key does not count. */
function restores({ edits }: Proposal, changed: AuditCase, original: AuditCase): boolean {
  const key = { ...changed.key, answer: edits[0]?.kind === 'answer' ? edits[0].answer : changed.key.answer };
  const { jaccard } = similarity(applyEdits(changed.formalization, edits), original.formalization, 'canonical');
  return jaccard === 1 && isSameValue(goldValue(key), goldValue(original.key));
}
