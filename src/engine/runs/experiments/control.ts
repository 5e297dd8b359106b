import { InputError } from '../../../core/common/errors.ts';
import type { Engine } from '../../api/engine.ts';
import type { JobHandle, JobKind } from '../../jobs/runner.ts';
import type { STOP_REQUESTS } from '../../jobs/stop.ts';
import { linksOf } from '../kinds.ts';
import { RUN_JOBS, resumeRun } from '../resume.ts';
import type { ExperimentPlan } from './plan.ts';
import { describeExperiment, readExperiment } from './records.ts';
/** Starts all of the plan's runs, or none. */
export function startExperiment(
  { workspace, jobs }: Pick<Engine, 'workspace' | 'jobs'>,
  { runs, title, notes, paper }: ExperimentPlan,
): JobHandle<unknown>[] {
  const recorded: { id: number; kind: JobKind<never, unknown>; config: never }[] = [];
  workspace.transaction(() => {
    for (const run of runs) {
      const idAt = (index = -1): number | undefined => recorded[index]?.id;
      const { after, testOf } = linksOf(run);
      const links = paper && { after: idAt(after), testOf: idAt(testOf) };
      const [kind, config] = [RUN_JOBS[run.kind], { ...run.config, ...links } as never];
      const id = jobs.record(kind, config);
      recorded.push({ id, kind, config });
      workspace.run('UPDATE jobs SET experiment = ? WHERE key = ?', recorded[0]?.id, id);
    }
    const id = recorded[0]?.id as number;
    describeExperiment(workspace, id, { title, notes });
    if (paper) workspace.run('UPDATE experiments SET paper = ? WHERE key = ?', JSON.stringify(paper), id);
  });
  return recorded.map(({ id, kind, config }) => jobs.launch(kind, config, id));
}

export function stopExperiment({ workspace, jobs }: Engine, id: number, how: (typeof STOP_REQUESTS)[number]): void {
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
