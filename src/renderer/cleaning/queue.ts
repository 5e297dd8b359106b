import { create } from 'zustand';
import { api, queries, refresh } from '../state/api.ts';
import type { Command } from '../state/commands.ts';
import { showProblems, useNavigation } from '../state/navigation.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { reloadProblems } from '../state/problem-loader.ts';

interface Queue {
  /** In the order shown. */
  keys: number[];
  current: number | undefined;
  /** The proposal that is on screen. None is decided before it has been shown. */
  shown: number | undefined;
  /** This window's decisions, the latest last. */
  decided: number[];
}

export const useQueue = create<Queue>(() => ({ keys: [], current: undefined, shown: undefined, decided: [] }));

export function proposalQuery(key: number): {
  queryKey: unknown[];
  queryFn(): ReturnType<typeof api.cleaning.proposal.query>;
} {
  return { queryKey: ['proposal', key], queryFn: () => api.cleaning.proposal.query(key) };
}

function step(by: number): void {
  useQueue.setState(({ keys, current = -1 }) => ({ current: keys[keys.indexOf(current) + by] ?? current }));
}

async function decide(decision: 'accept' | 'reject'): Promise<void> {
  const { keys, current, shown } = useQueue.getState();
  if (current === undefined || current !== shown) return;
  const at = keys.indexOf(current);
  useQueue.setState({ keys: keys.toSpliced(at, 1), current: keys[at + 1] ?? keys[at - 1], shown: undefined });
  await send(current, decision, (decided) => [...decided, current]);
}

async function takeBack(): Promise<void> {
  const last = useQueue.getState().decided.at(-1);
  if (last === undefined) return notify('No decision is left to take back here. The History panel has every change.');
  await send(last, 'reopen', (decided) => decided.slice(0, -1));
  useQueue.setState({ current: last });
}

async function send(
  problem: number,
  decision: 'accept' | 'reject' | 'reopen',
  change: (decided: number[]) => number[],
): Promise<void> {
  try {
    await api.cleaning.decide.mutate({ problem, decision });
    useQueue.setState(({ decided }) => ({ decided: change(decided) }));
  } catch (error) {
    notifyError(error);
  }
  queries.removeQueries(proposalQuery(problem));
  void reloadProblems([problem]);
  refresh('rows', 'datasets', 'history', 'review');
  await queries.invalidateQueries({ queryKey: ['cleaning'] });
}

function openInEditor(): void {
  const { keys, current } = useQueue.getState();
  usePreferences.setState({ panel: 'findings' });
  showProblems(useNavigation.getState().dataset ?? '', 'Problems with a proposal', keys, current);
}

const command = (name: string, title: string, keys: string[], run: () => unknown): Command => ({
  name,
  title,
  keys,
  run,
  group: 'Cleaning',
});

export const CLEANING_COMMANDS: Command[] = [
  command('decide-accept', 'Accept the proposal', ['Y'], () => decide('accept')),
  command('decide-reject', 'Reject the proposal', ['N'], () => decide('reject')),
  command('decide-again', 'Take the last decision back', ['Mod+Z'], takeBack),
  command('next-proposal', 'Next proposal', ['J', 'ArrowDown'], () => step(1)),
  command('previous-proposal', 'Previous proposal', ['K', 'ArrowUp'], () => step(-1)),
  command('edit-proposed', 'Open the problem in the editor', ['E'], openInEditor),
];
