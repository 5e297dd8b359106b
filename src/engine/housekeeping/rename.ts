import { z } from 'zod';
import { FINDING_KINDS } from '../../core/audit/kinds.ts';
import { InputError } from '../../core/common/errors.ts';
import { count } from '../../core/common/numbers.ts';
import { validated } from '../../core/common/validation.ts';
import { isBlind } from '../../core/problem/parts.ts';
import { readFindings, saveDismissal } from '../curation/findings.ts';
import { relativesOf, TwinPass } from '../curation/twins.ts';
import type { WorkContext } from '../jobs/context.ts';
import { renameDatasetInJobs, renameInJobs, requireIdle, updateJob } from '../jobs/records.ts';
import { type Dataset, findDataset, requireDataset, storeDatasetName } from '../problems/datasets.ts';
import { renameFormalizations, withFormalization } from '../problems/formalizations.ts';
import { problemKeys } from '../problems/problems.ts';
import { renameInPapers } from '../runs/experiments/dependents.ts';
import { requireFreeFormsName } from '../runs/formalizing/plan.ts';
import { readRun } from '../runs/results.ts';
import { inShortTransactions } from '../store/short-transactions.ts';
import type { Workspace } from '../store/workspace.ts';
import { FORMS_KEYS, requireStoredForms } from './removal-plan.ts';

const nameSchema = z.string().trim().min(1, 'give a name').max(200);

/** A data set or, with `forms`, its formalizations of that name. A problem's id is one of its fields. */
export const renamingSchema = z.object({ dataset: z.string(), forms: z.string().optional(), to: nameSchema });
type Renaming = z.infer<typeof renamingSchema>;

export async function rename(context: WorkContext, renaming: Renaming): Promise<void> {
  const { dataset: name, forms, to } = validated(renamingSchema, renaming, 'The new name');
  const dataset = requireDataset(context.workspace, name);
  if (to === (forms ?? name)) return;
  await (forms === undefined
    ? renameDataset(context, dataset, to)
    : renameForms(context.workspace, dataset, forms, to));
}

/** Without a title, the run is named by its setting again. */
export function renameRun(workspace: Workspace, id: number, title: string): void {
  const given = validated(z.string().trim().max(200), title, 'The title');
  updateJob(workspace, readRun(workspace, id).id, { title: given || null });
}

async function renameDataset(context: WorkContext, dataset: Dataset, to: string): Promise<void> {
  const { workspace } = context;
  const relatives = await relativesOf(workspace, problemKeys(workspace, dataset));
  workspace.transaction(() => {
    requireIdle(workspace, dataset.name);
    if (findDataset(workspace, to)) throw new InputError(`There is a data set named "${to}" already.`);
    storeDatasetName(workspace, dataset.key, to);
    renameDatasetInJobs(workspace, dataset.name, to);
  });
  // Their twins' findings name the data set, so they get new codes, and their dismissals must follow.
  const pass = new TwinPass(workspace);
  await inShortTransactions(workspace, relatives, (key) => {
    const before = readFindings(workspace, key);
    pass.update([key]);
    for (const { code, kind, dismissed } of readFindings(workspace, key)) {
      const earlier = FINDING_KINDS[kind].group === 'twins' && before.find((each) => each.kind === kind)?.dismissed;
      if (earlier && !dismissed) saveDismissal(workspace, key, code, earlier);
    }
  });
}

/** If it is cut short, asking for it again finishes it. */
async function renameForms(workspace: Workspace, dataset: Dataset, forms: string, to: string): Promise<void> {
  requireStoredForms(workspace, dataset, forms);
  if (isBlind(forms)) throw new InputError("A blind annotation has its annotator's name.");
  requireFreeFormsName(to);
  requireIdle(workspace, dataset.name);
  const keys = withFormalization(workspace, problemKeys(workspace, dataset), forms);
  const taken = withFormalization(workspace, keys, to).length;
  if (taken > 0) throw new InputError(`"${to}" is taken for ${count(taken, 'problem')} of these. Choose another name.`);
  workspace.transaction(() => {
    renameInPapers(workspace, dataset.name, forms, to);
    for (const key of FORMS_KEYS) renameInJobs(workspace, dataset.name, key, forms, to);
  });
  await inShortTransactions(workspace, keys, (key) => renameFormalizations(workspace, [key], forms, to));
}
