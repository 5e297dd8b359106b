import { v4 as uuid } from 'uuid';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { ProblemFilter } from '../../engine/problems/search.ts';

export const SCREENS = [
  'Annotate',
  'Gallery',
  'Clean',
  'Overview',
  'Similarity',
  'Runs',
  'Policies',
  'Models',
] as const;

/** Problems that another screen sent to the list, such as a run's wrong answers. */
export interface ListScope {
  id: string;
  label: string;
  keys: number[];
  /** The batch that changed them. The gallery then shows that batch's changes alone. */
  batch?: number;
}

export interface Navigation {
  screen: (typeof SCREENS)[number];
  dataset: string | null;
  /** Follows from `dataset`, and outlasts a rename. Null until the list of data sets has it. */
  datasetKey: number | null;
  filter: Omit<ProblemFilter, 'dataset'>;
  scope: ListScope | null;
  problem: number | null;
  run: number | null;
  /** Whether the Runs screen shows the run's whole experiment. Null leaves that to its size. */
  showsExperiment: boolean | null;
  /** For each run, the one that it is compared with. */
  compared: Record<number, number | undefined>;
  policy: string | null;
}

const START: Navigation = {
  screen: 'Annotate',
  dataset: null,
  datasetKey: null,
  filter: {},
  scope: null,
  problem: null,
  run: null,
  showsExperiment: null,
  compared: {},
  policy: null,
};

export const useNavigation = create<Navigation>()(
  persist(() => START, {
    name: 'navigation',
    storage: createJSONStorage(() => localStorage),
    skipHydration: true,
    partialize: ({ scope: _, ...kept }) => kept,
  }),
);

/** Comes back to where the user left this workspace. */
export function restoreNavigation(workspace: string): void {
  useNavigation.persist.setOptions({ name: `navigation ${workspace}` });
  void useNavigation.persist.rehydrate();
}

export function showDataset(dataset: string): void {
  useNavigation.setState({ dataset, filter: {}, scope: null, problem: null });
}

export function showProblem(problem: number): void {
  useNavigation.setState({ problem });
}

export function showProblems(dataset: string, label: string, keys: number[], problem = keys[0]): void {
  if (problem === undefined) return;
  useNavigation.setState({
    screen: 'Annotate',
    dataset,
    filter: {},
    scope: { id: uuid(), label, keys },
    problem,
  });
}

export function showGallery(filter: Navigation['filter'], scope?: Omit<ListScope, 'id'>): void {
  useNavigation.setState({ screen: 'Gallery', filter, scope: scope ? { ...scope, id: uuid() } : null, problem: null });
}

export function showRun(run: number, showsExperiment: boolean | null = null): void {
  useNavigation.setState({ screen: 'Runs', run, showsExperiment });
}
