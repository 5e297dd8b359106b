import { commitTyping } from './catalog.ts';
import { knownDatasets } from './follow-dataset.ts';
import { type ListScope, type Navigation, useNavigation } from './navigation.ts';
import { closeDialog, notify } from './overlays.ts';
import { usePreferences } from './preferences.ts';

/** A change to any of these is a step that Back takes back. */
const PLACE = ['screen', 'datasetKey', 'problem', 'run', 'showsExperiment', 'policy'] as const;

/** An entry of the browser's history. */
interface Visit extends Pick<Navigation, (typeof PLACE)[number] | 'filter'> {
  workspace: string;
  /** How many visits came before it. */
  depth: number;
  /** The list's scope is kept by its id, since it has too many keys to copy into every entry. */
  scopeId?: string;
}

const scopes = new Map<string | undefined, ListScope>();
let revisited: number | null = null;
let isReturning = false;

/** A problem that Back or Forward has led to is shown, even if it has left the list since. */
export function isRevisited(problem: number | null): boolean {
  return problem !== null && problem === revisited;
}

export function goBack(): void {
  if ((history.state as Visit | null)?.depth) history.back();
}

/** Makes the browser's Back and Forward move through the screens, problems and runs that were visited. */
export function recordVisits(workspace: string): void {
  const record = (isStep: boolean): void => {
    const { screen, datasetKey, problem, run, showsExperiment, policy, filter, scope } = useNavigation.getState();
    if (scope) scopes.set(scope.id, scope);
    const depth = ((history.state as Visit | null)?.depth ?? 0) + Number(isStep);
    const place = { screen, datasetKey, problem, run, showsExperiment, policy };
    const visit: Visit = { ...place, filter, workspace, depth, scopeId: scope?.id };
    try {
      history[isStep ? 'pushState' : 'replaceState'](visit, '');
    } catch {
      // Safari and Firefox refuse entries that come as fast as a key repeats.
    }
  };
  record(false);
  useNavigation.subscribe(() => {
    if (isReturning) return;
    const [now, last] = [useNavigation.getState(), history.state as Visit | null];
    revisited = null;
    const changed = PLACE.filter((part) => now[part] !== last?.[part]);
    // The window fills in a data set or a problem by itself, and Back must not stop at the moment before.
    const isFilledIn = (part: (typeof PLACE)[number]): boolean =>
      (part === 'datasetKey' || part === 'problem') && (last?.[part] ?? null) === null;
    record(!changed.every(isFilledIn));
  });
  addEventListener('popstate', ({ state }) => {
    if ((state as Visit | null)?.workspace === workspace) returnTo(state);
  });
}

function returnTo({ workspace: _workspace, depth: _depth, scopeId, filter, ...place }: Visit): void {
  const dataset = knownDatasets()?.find(({ key }) => key === place.datasetKey)?.name;
  if (dataset === undefined) return void notify('That data set is no longer in the workspace.');
  commitTyping();
  // A form that stayed open would be saved to the other problem.
  closeDialog();
  const now = useNavigation.getState();
  const isSameList = now.datasetKey === place.datasetKey && now.screen === place.screen;
  const list = usePreferences.getState().blind
    ? { filter: { split: filter.split, assignee: filter.assignee }, scope: null }
    : { filter, scope: scopes.get(scopeId) ?? null };
  revisited = place.problem;
  isReturning = true;
  useNavigation.setState({ ...place, dataset, ...(!isSameList && list) });
  isReturning = false;
}
