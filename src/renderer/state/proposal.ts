import type { Formalized } from '../../core/runs/formalizer/formalize.ts';
import { api } from './api.ts';
import { PROPOSAL, useEditor } from './editor.ts';
import { notify } from './overlays.ts';
import { usePreferences } from './preferences.ts';
import { pause } from './timing.ts';

const POLL_MS = 200;

/** Waits for the formalizer's job, wherever the user goes meanwhile, and offers its result in the similarity panel. */
export async function receiveProposal(id: number, problem: { key: number; id: string }): Promise<void> {
  let job = await api.jobs.read.query(id);
  while (job.status === 'running') {
    await pause(POLL_MS);
    job = await api.jobs.read.query(id);
  }
  if (job.status !== 'done') return notify(job.message || `Formalizing was ${job.status}.`);
  const { formalization: content, rounds } = job.result as Formalized;
  useEditor.setState({
    proposal: { problem: problem.key, job: id, rounds, content, name: PROPOSAL, revision: 0, flags: [] },
  });
  usePreferences.setState({ panel: 'similarity', reference: PROPOSAL, mode: null });
  if (job.usage.cached > 0) notify(`${job.usage.cached} of the model's replies came from the cache.`);
  if (useEditor.getState().open?.problem.key !== problem.key)
    notify(`The proposal for problem ${problem.id} is ready.`);
}
