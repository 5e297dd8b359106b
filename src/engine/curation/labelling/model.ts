import { hasKey } from '../../../core/grading/value.ts';
import type { LabelEstimate } from '../../../core/review/labelling.ts';
import { DEFAULT_ROUNDS, DIAGRAM_PARSER } from '../../../core/runs/formalizer/stages.ts';
import { formalizeSchema } from '../../../core/runs/options.ts';
import type { Engine } from '../../api/engine.ts';
import type { RunContext } from '../../jobs/context.ts';
import { listJobs } from '../../jobs/records.ts';
import { readRoles, requireProfile } from '../../models/profiles.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { withFormalization } from '../../problems/formalizations.ts';
import { missingImageOf, problemKeys, readProblem } from '../../problems/problems.ts';
import { findProblems } from '../../problems/search.ts';
import { FORMALIZE_RUN } from '../../runs/formalizing/jobs.ts';
import { type FormalizeConfig, planFormalize } from '../../runs/formalizing/plan.ts';
import { readRun } from '../../runs/results.ts';
import { resumeRun } from '../../runs/resume.ts';
import { problemsInRun } from '../../runs/run-rows.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type CleaningScope, problemsToClean } from '../proposals.ts';
import { followStep } from './follow.ts';

const STEP = 'asking the model';

/** The model corrects the parsers' draft. Where its reading is to confirm another's value, it reads alone. */
export const formsOf = (formalizer: string): { correcting: string; alone: string } => ({
  correcting: `label-${formalizer}`,
  alone: `label-${formalizer}-alone`,
});

/** `chosen` is null for no model, and undefined for the usual formalizer, if there is one. */
export function formalizerOf(workspace: Workspace, chosen: string | null | undefined): string | null {
  const name = chosen === undefined ? (readRoles(workspace).formalizer ?? null) : chosen;
  return name === null ? null : requireProfile(workspace, name).name;
}

/** Those that are neither settled by a reviewer nor known to be verified. */
export function problemsLeft(workspace: Workspace, scope: CleaningScope): number[] {
  const verified = new Set(findProblems(workspace, { ...scope, state: 'verified' }));
  return problemsToClean(workspace, scope).filter((key) => !verified.has(key));
}

function problemsToAsk(workspace: Workspace, scope: CleaningScope, formalizer: string): number[] {
  const keys = problemsLeft(workspace, scope);
  const read = new Set(
    Object.values(formsOf(formalizer)).flatMap((forms) => withFormalization(workspace, keys, forms)),
  );
  return keys.filter((key) => !read.has(key));
}

export function estimateLabelling(
  workspace: Workspace,
  scope: CleaningScope,
  formalizer: string | null,
): LabelEstimate {
  // This refuses a split that the data set lacks.
  problemKeys(workspace, requireDataset(workspace, scope.dataset), scope.split);
  const problems = formalizer === null ? 0 : problemsToAsk(workspace, scope, formalizer).length;
  return { formalizer, problems, calls: problems * (1 + DEFAULT_ROUNDS) };
}

/** Finishes the runs that an earlier labelling left, and starts others for the remaining problems. Returns them all. */
export async function askModel(
  engine: Engine,
  context: RunContext,
  scope: CleaningScope,
  formalizer: string,
): Promise<number[]> {
  const { workspace } = context;
  const forms = formsOf(formalizer);
  const wanted = new Set(problemsToAsk(workspace, scope, formalizer));
  const runs = listJobs(workspace, [FORMALIZE_RUN.name]).flatMap(({ id, config }) => {
    const { dataset, split, as, problems = [] } = config as FormalizeConfig;
    const isOurs = dataset === scope.dataset && split === scope.split && Object.values(forms).includes(as);
    return isOurs && problems.some((key) => wanted.has(key)) && !readRun(workspace, id).complete ? id : [];
  });
  for (const id of runs) await followStep(engine, context, STEP, () => resumeRun(engine, id));

  const tried = new Set(runs.flatMap((id) => problemsInRun(workspace, id)));
  const proved = new Set(findProblems(workspace, { ...scope, state: 'ungraded' }));
  const groups = Map.groupBy(
    [...wanted].filter((key) => !tried.has(key) && !missingImageOf(readProblem(workspace, key))),
    (key) => (proved.has(key) && !hasKey(readProblem(workspace, key)) ? forms.alone : forms.correcting),
  );
  for (const [as, problems] of groups) {
    const without = as === forms.alone ? ['preformalization'] : [];
    // Not the working labels: cleaning may have chosen those by the key, on which the formalizer must not depend.
    const request = formalizeSchema.parse({ ...scope, formalizer, as, without, diagram: DIAGRAM_PARSER });
    const { config } = planFormalize(workspace, request, problems);
    const { id } = await followStep(engine, context, STEP, () => engine.jobs.start(FORMALIZE_RUN, config));
    runs.push(id);
  }
  return runs;
}
