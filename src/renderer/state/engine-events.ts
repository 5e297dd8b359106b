import { create } from 'zustand';
import type { EngineEvent } from '../../engine/server/events.ts';
import type { WorkspaceStatus } from '../../engine/server/workspace-host.ts';
import { askForAccount } from './account.ts';
import { queries, refresh } from './api.ts';
import { reloadProblems } from './problem-loader.ts';
import { fetchFromEngine } from './session.ts';
import { pause } from './timing.ts';
import { askForVerdict } from './verdict.ts';

const RECONNECT_MS = 1000;
const RUNS_REFRESH_MS = 600;

let runsTimer: number | undefined;

export type RunningJob = Extract<EngineEvent, { type: 'job' }>['job'];

export const useEngine = create<{ isConnected: boolean; running: RunningJob[]; workspace: WorkspaceStatus | null }>(
  () => ({
    isConnected: true,
    running: [],
    workspace: null,
  }),
);

/** Listens for as long as the window lives, and catches up after a break. */
export async function followEngine(): Promise<never> {
  for (;;) {
    await readEvents().catch(() => {});
    useEngine.setState({ isConnected: false, running: [] });
    await pause(RECONNECT_MS);
  }
}

async function readEvents(): Promise<void> {
  const response = await fetchFromEngine('/api/events');
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) handle(JSON.parse(line));
  }
}

function handle(event: EngineEvent): void {
  if (event.type === 'job') {
    const { job } = event;
    const others = useEngine.getState().running.filter(({ id }) => id !== job.id);
    useEngine.setState({ running: job.status === 'running' ? [...others, job].sort((a, b) => a.id - b.id) : others });
    if (job.status === 'running') refreshRunsSoon();
    else refreshEverything();
  } else if (event.type === 'changed') refreshEverything(true);
  else if (event.type === 'status') useEngine.setState({ workspace: event.status });
  else if (!useEngine.getState().isConnected) {
    useEngine.setState({ isConnected: true });
    refreshEverything();
    void askForVerdict();
    void askForAccount();
  }
}

/** Refreshes are throttled, since every running job reports several times a second. */
function refreshRunsSoon(): void {
  if (runsTimer !== undefined) return;
  runsTimer = window.setTimeout(() => {
    runsTimer = undefined;
    refresh('runs');
  }, RUNS_REFRESH_MS);
}

/** With `isPolled`, queries under way are not restarted, or a slow one would never finish. */
function refreshEverything(isPolled = false): void {
  void queries.invalidateQueries(undefined, { cancelRefetch: !isPolled });
  void reloadProblems();
}
