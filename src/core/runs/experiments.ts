import type { Served } from '../chat/profile.ts';
import { count } from '../common/numbers.ts';
import { localTime } from '../common/wording.ts';

/** `waiting` is for a server, and goes on by itself. `incomplete` has problems whose calls failed. */
export const EXPERIMENT_STATUSES = [
  'running',
  'waiting',
  'done',
  'incomplete',
  'paused',
  'interrupted',
  'cancelled',
  'failed',
] as const;
export type ExperimentStatus = (typeof EXPERIMENT_STATUSES)[number];

/** The line of a breakdown that stands for the whole run. */
export const ALL_PROBLEMS = 'All problems';

export interface ExperimentFilter {
  search?: string;
  kind?: string;
  status?: string;
}

interface Listed {
  id: number;
  kind: string;
  status: string;
  title: string;
  setting: string;
  notes: string;
  createdAt: string;
  runs: { id: number; kind: string; title: string; served: Record<string, Served> }[];
}

/** Each word of the search must be in its kind, status, title, notes, date, runs or weights. */
export function fitsFilter(experiment: Listed, filter: ExperimentFilter): boolean {
  const { id, kind, status, title, setting, notes, createdAt, runs } = experiment;
  const ofRuns = runs.flatMap((run) => [
    run.id,
    run.kind,
    run.title,
    ...Object.values(run.served).flatMap(({ weights }) => weights),
  ]);
  const text = [id, kind, status, title, setting, notes, ...ofRuns].join(' ').toLowerCase();
  const date = localTime(Date.parse(createdAt)).slice(0, 10);
  const has = (word: string): boolean => {
    // A bare number is neither part of a longer one, nor a month or a day.
    if (/^\d+$/.test(word)) return word === date.slice(0, 4) || text.match(/\d+/g)?.includes(word) === true;
    return text.includes(word) || date.includes(word);
  };
  const words = (filter.search ?? '').toLowerCase().split(/\s+/);
  return words.every(has) && (filter.kind ?? kind) === kind && (filter.status ?? status) === status;
}

interface Progressing {
  id: number;
  status: string;
  message: string;
  complete: boolean;
  isWaiting: boolean;
  counts: { failed: number };
}

export interface Trouble {
  text: string;
  hasFailed: boolean;
  /** Otherwise it waits for a server, and goes on by itself. */
  needsResuming: boolean;
}

/** Why runs do not go on. Those with the same cause are named together. */
export function troublesOf(runs: Progressing[]): Trouble[] {
  const stuck = runs.filter(({ isWaiting, complete, status }) => isWaiting || (!complete && status !== 'running'));
  return [...Map.groupBy(stuck, ({ status, message }) => `${status} ${message}`).values()].map((own) => {
    const { status, message, isWaiting } = own[0] as Progressing;
    const [who, is, was] = own.length === 1 ? ['Run', 'is', 'was'] : ['Runs', 'are', 'were'];
    const failed = own.reduce((total, { counts }) => total + counts.failed, 0);
    const states: Record<string, string> = {
      running: `will go on when the server answers. ${message}`,
      done: `${is} incomplete: ${count(failed, 'problem')} failed, and the figures leave them out.`,
      failed: `failed. ${message}`,
      paused: `${is} paused. ${message}`,
    };
    const text = `${who} ${own.map(({ id }) => id).join(', ')} ${states[status] ?? `${was} ${status}. ${message}`}`;
    return { text: text.trim(), hasFailed: status === 'failed', needsResuming: !isWaiting };
  });
}

/** The columns of an experiment that sets variants against their originals. `redrawn` has the originals in new pictures. */
export const SIDES = { originals: 'Originals', redrawn: 'Only redrawn', variants: 'Variants' } as const;
export type Side = keyof typeof SIDES;
