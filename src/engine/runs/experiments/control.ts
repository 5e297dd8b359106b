import { InputError } from '../../../core/common/errors.ts';
import type { Engine } from '../../api/engine.ts';
import { updateJob } from '../../jobs/records.ts';
import type { JobHandle } from '../../jobs/runner.ts';
import type { StopRequest } from '../../jobs/stop.ts';
import { kindOf, linksOf, type RunSetup } from '../kinds.ts';
import { resumeRun } from '../resume.ts';
import type { ExperimentPlan } from './plan.ts';
import { describeExperiment, readExperiment, storePaper } from './records.ts';

/** Starts all of the plan's runs, or none. */
export function startExperiment(
  { workspace, jobs }: Pick<Engine, 'workspace' | 'jobs'>,
  { runs, title, notes, paper }: ExperimentPlan,
): JobHandle<unknown>[] {
  const recorded: (RunSetup & { id: number })[] = [];
  workspace.transaction(() => {
    for (const run of runs) {
      const idAt = (index = -1): number | undefined => recorded[index]?.id;
      const { after, testOf } = linksOf(run);
      const config = { ...run.config, ...(paper && { after: idAt(after), testOf: idAt(testOf) }) };
      const id = jobs.record(kindOf(run), config);
      recorded.push({ ...run, config, id } as RunSetup & { id: number });
      updateJob(workspace, id, { experiment: idAt(0) });
    }
    const id = recorded[0]?.id as number;
    describeExperiment(workspace, id, { title, notes });
    if (paper) storePaper(workspace, id, paper);
  });
  return recorded.map((run) => jobs.launch(kindOf(run), run.config, run.id));
}

export function stopExperiment({ workspace, jobs }: Engine, id: number, how: StopRequest): void {
  const running = readExperiment(workspace, id).runs.filter(({ status }) => status === 'running');
  if (running.length === 0) throw new InputError(`Experiment ${id} is not running.`);
  // The last first, so that none sees the run that it follows stop, and takes that for a fault.
  workspace.transaction(() => {
    for (const run of running.toReversed()) if (jobs.read(run.id).status === 'running') jobs.stop(run.id, how);
  });
}

export function resumeExperiment(engine: Engine, id: number): JobHandle<unknown>[] {
  const open = readExperiment(engine.workspace, id).runs.filter(
    ({ status, complete }) => status !== 'running' && !complete,
  );
  if (open.length === 0) throw new InputError(`Experiment ${id} has no stopped run with work left.`);
  return open.map((run) => resumeRun(engine, run.id));
}
