import type { Served } from '../chat/profile.ts';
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
  runs: { id: number; title: string; served: Record<string, Served> }[];
}

/** Each word of the search must be in its title, notes, date, runs or weights. */
export function fitsFilter(experiment: Listed, { search = '', kind, status }: ExperimentFilter): boolean {
  const { title, setting, notes, createdAt, runs } = experiment;
  const ofRuns = runs.flatMap((run) => [
    run.id,
    run.title,
    ...Object.values(run.served).flatMap(({ weights }) => weights),
  ]);
  const text = [title, setting, notes, localTime(Date.parse(createdAt)).slice(0, 10), ...ofRuns]
    .join(' ')
    .toLowerCase();
  const hasWords = search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
  return (
    hasWords && (kind ?? experiment.kind) === experiment.kind && (status ?? experiment.status) === experiment.status
  );
}
