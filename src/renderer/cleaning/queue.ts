import { create } from 'zustand';
import type { CleaningQueue, OpenProposal } from '../../engine/curation/proposals.ts';
import { api, errorCode, queries, refresh } from '../state/api.ts';
import type { Command } from '../state/commands.ts';
import { commandGroup } from '../state/commands.ts';
import { showProblems, useNavigation } from '../state/navigation.ts';
import { notify, notifyError } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { reloadProblems } from '../state/problem-loader.ts';

interface Queue {
  /** In the order shown. */
  keys: number[];
  current: number | undefined;
  /** The proposal that is on screen. None is decided before it has been shown. */
  shown: { problem: number; id: string; code: string } | undefined;
}

interface Decision {
  dataset: string | null;
  problem: number;
  id: string;
  /** The revision that accepted the proposal. A rejection has none. */
  revision?: number;
}

export const useQueue = create<Queue>(() => ({ keys: [], current: undefined, shown: undefined }));

/** This window's decisions, the latest last. */
const decisions: Decision[] = [];
/** Requests go one after another, so that Ctrl+Z right after a decision takes back that one. */
let sending = Promise.resolve();

export function proposalQuery({ key, code }: OpenProposal): {
  queryKey: unknown[];
  queryFn(): ReturnType<typeof api.cleaning.proposal.query>;
} {
  return { queryKey: ['proposal', key, code], queryFn: () => api.cleaning.proposal.query(key) };
}

/** If the current proposal is gone, as when a teammate has decided it, the next one takes its place. */
export function showQueue(keys: number[]): void {
  useQueue.setState(({ keys: before, current = -1 }) => {
    const open = new Set(keys);
    const candidates = [current, ...before.slice(before.indexOf(current) + 1)];
    return { keys, current: candidates.find((key) => open.has(key)) ?? keys[0] };
  });
}

function step(by: number): void {
  useQueue.setState(({ keys, current = -1 }) => ({ current: keys[keys.indexOf(current) + by] ?? current }));
}

function decide(decision: 'accept' | 'reject'): Promise<void> | undefined {
  const { keys, current, shown } = useQueue.getState();
  if (!shown || shown.problem !== current) return undefined;
  const { problem, id, code } = shown;
  const { dataset } = useNavigation.getState();
  const at = keys.indexOf(problem);
  useQueue.setState({ keys: keys.toSpliced(at, 1), current: keys[at + 1] ?? keys[at - 1], shown: undefined });
  return send(async () => {
    const revision = await api.cleaning[decision].mutate({ problem, code });
    decisions.push({ dataset, problem, id, revision: revision ?? undefined });
    await showChange(problem);
  });
}

function takeBack(): Promise<void> {
  return send(async () => {
    const last = decisions.findLast(({ dataset }) => dataset === useNavigation.getState().dataset);
    if (!last) return notify('No decision is left to take back here. The History panel has every change.');
    const { problem, id, revision } = last;
    const forget = (): unknown => decisions.splice(decisions.indexOf(last), 1);
    await api.cleaning.takeBack.mutate({ problem, revision }).then(forget, (error) => {
      // One that the engine refuses must not stand before the earlier ones for ever.
      if (errorCode(error)) forget();
      throw error;
    });
    notify(`Took back your ${revision === undefined ? 'rejection' : 'acceptance'} of the proposal for ${id}.`);
    await showChange(problem);
    // Its proposal is open again, unless later edits have made it needless.
    const queues = queries.getQueriesData<Partial<CleaningQueue> | null>({ queryKey: ['cleaning'], type: 'active' });
    if (queues.some(([, queue]) => queue?.proposals?.some(({ key }) => key === problem)))
      useQueue.setState({ current: problem });
  });
}

function send(request: () => Promise<void>): Promise<void> {
  sending = sending.then(request).catch((error) => {
    notifyError(error);
    refresh('cleaning', 'proposal');
  });
  return sending;
}

function showChange(problem: number): Promise<void> {
  queries.removeQueries({ queryKey: ['proposal', problem] });
  void reloadProblems([problem]);
  refresh('rows', 'datasets', 'history', 'review');
  return queries.invalidateQueries({ queryKey: ['cleaning'] });
}

function openInEditor(): void {
  const { keys, current } = useQueue.getState();
  usePreferences.setState({ panel: 'findings' });
  showProblems(useNavigation.getState().dataset ?? '', 'Problems with a proposal', keys, current);
}

export const CLEANING_COMMANDS: Command[] = commandGroup({ group: 'Cleaning' }, [
  ['decide-accept', 'Accept the proposal', ['Y'], () => decide('accept')],
  ['decide-reject', 'Reject the proposal', ['N'], () => decide('reject')],
  ['decide-again', 'Take the last decision back', ['Mod+Z'], takeBack],
  ['next-proposal', 'Next proposal', ['J', 'ArrowDown'], () => step(1)],
  ['previous-proposal', 'Previous proposal', ['K', 'ArrowUp'], () => step(-1)],
  ['edit-proposed', 'Open the problem in the editor', ['E'], openInEditor],
]);
