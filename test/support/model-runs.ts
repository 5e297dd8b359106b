import { onTestFinished } from 'vitest';
import { evaluationSchema } from '../../src/core/runs/options.ts';
import { profileSchema, saveProfile } from '../../src/engine/models/profiles.ts';
import { EVALUATE_RUN } from '../../src/engine/runs/evaluation/evaluate-run.ts';
import { planEvaluation } from '../../src/engine/runs/evaluation/plan.ts';
import { startExperiment } from '../../src/engine/runs/experiments/control.ts';
import { planExperiment } from '../../src/engine/runs/experiments/plan.ts';
import { readExperiment } from '../../src/engine/runs/experiments/records.ts';
import { engineWithSample } from './engine.ts';
import { scriptedServer } from './model-server.ts';
import { reportWithRows } from './run-report.ts';

export async function serverFor(script, options) {
  const server = await scriptedServer(script, options);
  onTestFinished(server.close);
  return server;
}

export const profileFor = (server, more = {}) =>
  profileSchema.parse({
    name: 'lab',
    model: 'scripted',
    servers: [{ url: server.url, concurrency: 4 }],
    retries: 1,
    ...more,
  });

/** The sample, with one endpoint behind which `script` answers. */
export async function lab(script, profile = {}, options = {}) {
  const [engine, server] = await Promise.all([engineWithSample(), serverFor(script, options)]);
  const { workspace, jobs } = engine;
  saveProfile(workspace, profileFor(server, profile));
  const ended = ({ id, finished }) => finished.catch(() => {}).then(() => reportWithRows(workspace, id));
  const start = (request) =>
    planEvaluation(workspace, evaluationSchema.parse({ dataset: 'sample', ...request })).runs.map((run) =>
      jobs.start(EVALUATE_RUN, run),
    );
  /** One problem, unless told otherwise. */
  const evaluate = (request = {}) => ended(start({ sample: 1, ...request })[0]);
  /** Runs a command as a whole, and gives the experiment when all its runs have ended. */
  const experiment = async (command, options) => {
    const started = startExperiment(
      engine,
      planExperiment(workspace, { command, options: { dataset: 'sample', ...options } }),
    );
    await Promise.allSettled(started.map(({ finished }) => finished));
    return readExperiment(workspace, started[0].id);
  };
  return { engine, workspace, server, start, ended, evaluate, experiment };
}
