import { create } from 'zustand';
import type { EngineEvent } from '../../engine/server/events.ts';
import { queries, refresh } from './api.ts';
import { reloadProblems } from './problem-loader.ts';
import { askForVerdict } from './verdict.ts';

const RECONNECT_MS = 1000;

export type JobProgress = Extract<EngineEvent, { type: 'job' }>['job'];

export const useEngine = create<{ isConnected: boolean; running: JobProgress[] }>(() => ({
  isConnected: true,
  running: [],
}));

/** Listens for as long as the window lives, and catches up after a break. */
export async function followEngine(): Promise<never> {
  for (;;) {
    await readEvents().catch(() => {});
    useEngine.setState({ isConnected: false, running: [] });
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

async function readEvents(): Promise<void> {
  const response = await fetch('/api/events');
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
    if (job.status === 'running') refresh('runs');
    else refreshEverything();
  } else if (event.type === 'changed') refreshEverything();
  else if (!useEngine.getState().isConnected) {
    useEngine.setState({ isConnected: true });
    refreshEverything();
    void askForVerdict();
  }
}

function refreshEverything(): void {
  void queries.invalidateQueries();
  void reloadProblems();
}
