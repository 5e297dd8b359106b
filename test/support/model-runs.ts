import { onTestFinished } from 'vitest';
import { evaluationSchema } from '../../src/core/runs/options.ts';
import { profileSchema, saveProfile } from '../../src/engine/models/profiles.ts';
import { EVALUATE_RUN } from '../../src/engine/runs/evaluation/evaluate-run.ts';
import { planEvaluation } from '../../src/engine/runs/evaluation/plan.ts';
import { reportRun } from '../../src/engine/runs/report.ts';
import { engineWithSample } from './engine.ts';
import { scriptedServer } from './model-server.ts';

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
  const ended = ({ id, finished }) => finished.catch(() => {}).then(() => reportRun(workspace, id));
  const start = (request) =>
    planEvaluation(workspace, evaluationSchema.parse({ dataset: 'sample', ...request })).runs.map((run) =>
      jobs.start(EVALUATE_RUN, run),
    );
  /** One problem, unless told otherwise. */
  const evaluate = (request = {}) => ended(start({ sample: 1, ...request })[0]);
  return { engine, workspace, server, start, ended, evaluate };
}
