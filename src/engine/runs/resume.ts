import { InputError } from '../../core/common/errors.ts';
import type { Engine } from '../api/engine.ts';
import { updateJob } from '../jobs/records.ts';
import type { JobHandle } from '../jobs/runner.ts';
import { hasReplyFrom } from '../models/calls.ts';
import { listProfiles } from '../models/profiles.ts';
import type { Workspace } from '../store/workspace.ts';
import { modelsOfRun } from './kind.ts';
import { kindOf } from './kinds.ts';
import { listRuns, type Run, readRun } from './results.ts';

export function resumeRun({ workspace, jobs }: Engine, id: number): JobHandle<unknown> {
  const run = readRun(workspace, id);
  if (run.imported !== undefined && run.done < run.total)
    throw new InputError(`The import of run ${id} was cut short. Remove the run, and import ${run.imported} again.`);
  if (run.status !== 'running') takeCorrectedModels(workspace, run);
  return jobs.resume(kindOf(run), id);
}

/** A model that has not replied yet is taken from its profile again, so that a wrong name can be corrected. */
function takeCorrectedModels(workspace: Workspace, run: Run): void {
  const profiles = listProfiles(workspace);
  const corrected = modelsOfRun(run).flatMap(([role, pinned]) => {
    const profile = profiles.find(({ name }) => name === pinned.profile);
    const wasAtFault = run.status === 'paused' && run.message.includes(`"${pinned.profile}"`);
    if (!profile || !wasAtFault || hasReplyFrom(workspace, run.id, pinned.model)) return [];
    return [[role, { ...pinned, model: profile.model, images: profile.images, extraBody: profile.extraBody }]];
  });
  if (corrected.length > 0)
    updateJob(workspace, run.id, { config: { ...run.config, ...Object.fromEntries(corrected) } });
}

/** The runs that cannot go on without an endpoint. */
export function unfinishedRunsOn(workspace: Workspace, profile: string): number[] {
  return listRuns(workspace)
    .filter((run) => !run.complete && modelsOfRun(run).some(([, pinned]) => pinned.profile === profile))
    .map(({ id }) => id)
    .reverse();
}
