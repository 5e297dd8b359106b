import { useQuery } from '@tanstack/react-query';
import type { Activity } from '../../engine/problems/activity.ts';
import { api, desktop, queries, refresh } from './api.ts';
import { useEditor } from './editor.ts';
import { useNavigation } from './navigation.ts';
import { notifyError, openDialog, useOverlays } from './overlays.ts';
import { type Preferences, usePreferences } from './preferences.ts';
import { forgetProblems, reloadProblems } from './problem-loader.ts';
import { allSaved } from './saving.ts';

const POLL_MS = 1500;

/** The name that this window's edits carry. */
export function useAuthor(): string {
  const own = usePreferences((state) => state.author);
  const { data } = useQuery({ queryKey: ['workspace'], queryFn: () => api.catalog.workspace.query() });
  return own || (data?.author ?? '');
}

/** A browser's edits would otherwise carry the name of whoever started the server. Through a tunnel, even a remote one looks local. */
export function lacksName(): boolean {
  return desktop === undefined && usePreferences.getState().author === '';
}

/** Opens the dialog for the name again and again, until a name is given. */
export function askForName(): void {
  const ask = (): void => {
    if (lacksName() && useOverlays.getState().dialog === null) openDialog({ name: 'author' });
  };
  useOverlays.subscribe(ask);
  ask();
}

/** Shows what other people on the same server change. */
export function followTeam(): void {
  let last: Activity | undefined;
  let isAsking = false;
  const take = (activity: Activity): void => {
    const { serial, assignments, datasets } = last ?? activity;
    last = activity;
    if (activity.assignments !== assignments) refresh('datasets', 'list', 'review');
    if (activity.datasets !== datasets) refresh('datasets');
    if (activity.serial === serial) return;
    refresh('rows', 'history', 'review', 'stale', 'cleaning');
    // A comparison may take longer than the time between two polls, and must not be cut short by each.
    void queries.invalidateQueries({ queryKey: ['similarity'] }, { cancelRefetch: false });
    void reloadProblems(activity.problems ?? undefined);
  };
  const ask = async (): Promise<void> => {
    if (isAsking) return;
    isAsking = true;
    // The banner already says when the engine does not answer.
    await api.team.activity.query(last?.serial).then(take, () => {});
    isAsking = false;
  };
  void ask();
  setInterval(ask, POLL_MS);
}

/** Who is working, and whether blind, decides what is shown and where edits go, so all is saved first and read anew. */
export async function workAs(change: Partial<Pick<Preferences, 'author' | 'blind'>>): Promise<void> {
  try {
    await allSaved();
  } catch (error) {
    return notifyError(error);
  }
  useEditor.setState({ open: null, upcoming: null, proposal: null });
  usePreferences.setState(change);
  if (lacksName()) openDialog({ name: 'author' });
  if (change.blind) {
    useNavigation.setState(({ filter: { split, assignee } }) => ({
      screen: 'Annotate',
      scope: null,
      filter: { split, assignee },
    }));
  }
  for (const name of ['list', 'rows', 'history']) void queries.resetQueries({ queryKey: [name] });
  await forgetProblems();
}
