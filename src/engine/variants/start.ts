import { InputError } from '../../core/common/errors.ts';
import { isSameJson } from '../../core/common/lists.ts';
import { validated } from '../../core/common/validation.ts';
import { describeFilter } from '../../core/release/selection.ts';
import type { VaryReport } from '../../core/review/varying.ts';
import type { Engine } from '../api/engine.ts';
import { type Job, listJobs } from '../jobs/records.ts';
import type { JobHandle } from '../jobs/runner.ts';
import type { Workspace } from '../store/workspace.ts';
import { type VaryConfig, type VaryRequest, varySchema } from './config.ts';
import { VARY_JOB } from './job.ts';
import { hasMadeAny } from './rows.ts';

/** The jobs that are running, or have made a part of their data set and have problems left or failed. The newest comes first. */
export function unfinishedVarying(workspace: Workspace): Job<VaryConfig>[] {
  const jobs = listJobs(workspace, [VARY_JOB.name]) as Job<VaryConfig, VaryReport>[];
  return jobs.filter(
    ({ id, status, result }) => status === 'running' || (result?.failed.length !== 0 && hasMadeAny(workspace, id)),
  );
}

/** The same request resumes a job that was stopped. */
export function startVarying(
  { workspace, jobs }: Pick<Engine, 'workspace' | 'jobs'>,
  request: VaryRequest,
): JobHandle<VaryReport> {
  const config = validated(varySchema, request, 'The options');
  const earlier = unfinishedVarying(workspace).find((job) => job.config.dataset === config.dataset);
  if (!earlier) return jobs.start(VARY_JOB, config);
  if (earlier.status === 'running') throw new InputError(`Job ${earlier.id} is making "${config.dataset}" just now.`);
  if (isSameJson(earlier.config, config)) return jobs.resume(VARY_JOB, earlier.id);
  throw new InputError(
    `"${config.dataset}" was begun with other options (${describeOptions(earlier.config)}). Give those to go on, or choose another name.`,
  );
}

function describeOptions({ originals, count, seed, changes, separately, filter, credit }: VaryConfig): string {
  const options = [
    `from ${originals}`,
    `count ${count}`,
    `seed ${seed}`,
    `change ${changes.join()}`,
    separately && 'separately',
    describeFilter(filter),
    credit && `credit ${credit}`,
  ];
  return options.filter(Boolean).join('; ');
}
