import { isSameJson } from '../../core/common/lists.ts';
import { parseLiteral } from '../../core/language/parse.ts';
import { NOTHING_SELECTED } from '../../core/tools/tool.ts';
import type { OpenProblem } from '../../engine/review/open-problem.ts';
import { api, errorCode, errorMessage, refresh } from './api.ts';
import { neighbour } from './catalog.ts';
import { useEditor } from './editor.ts';
import { typesetAhead } from './formulas.ts';
import { useNavigation } from './navigation.ts';
import { loadPicture } from './pictures.ts';
import { usePreferences } from './preferences.ts';
import { useRemoved } from './removed.ts';
import { allSaved, useSaving, withEdit } from './saving.ts';
import { afterPaint } from './timing.ts';

const KEPT = 10;
const PREFETCHED_STEPS = [1, 2, -1];
/** By then the problem on screen is drawn and has asked for its verdict. */
const PREPARE_AFTER_MS = 50;
const REFRESH_AFTER_SAVE_MS = 400;

/** Each entry includes the edits made in this window, saved or not. */
const known = new Map<number, OpenProblem>();
/** Goes up whenever the cache is cleared, so that a reply to an earlier request is not shown. */
let generation = 0;
let refreshTimer: number | undefined;

export function followNavigation(): void {
  useNavigation.subscribe(({ problem }, before) => problem !== before.problem && void show(problem));
  useEditor.subscribe(({ open }, before) => open && open !== before.open && remember(open));
  useSaving.subscribe(({ saved }, before) => saved && saved !== before.saved && acknowledge(saved));
  // The window still shows what was refused.
  useSaving.subscribe(({ refused }, before) => {
    const problem = refused !== before.refused ? refused?.edits.at(-1)?.problem : undefined;
    if (problem !== undefined)
      void allSaved().then(
        () => reloadProblems([problem]),
        () => {},
      );
  });
}

/** Reads problems again, after something outside this window may have changed them: those named, or else all. */
export async function reloadProblems(changed?: number[]): Promise<void> {
  for (const key of changed ?? known.keys()) if (!hasUnsaved(key)) known.delete(key);
  const { open } = useEditor.getState();
  const { problem } = useNavigation.getState();
  if (!open || open.problem.key !== problem) return show(problem);
  prefetchNeighbours();
  if (hasUnsaved(problem) || changed?.includes(problem) === false) return;
  const fresh = await fetchProblem(problem).then(
    (stored) => {
      useRemoved.setState({ problem: null });
      return stored;
    },
    (error) => {
      // It stays on screen, since on another problem the rest of what is being typed would do harm.
      if (errorCode(error) === 'BAD_REQUEST') useRemoved.setState({ problem });
      return open;
    },
  );
  // An edit or an earlier reply came between, and this one may or may not be newer.
  if (useEditor.getState().open !== open) return reloadProblems([problem]);
  // What has not changed stays the same object, so that a drag or a comparison under way is not disturbed.
  const news = (Object.keys(fresh) as (keyof OpenProblem)[]).filter((name) => !isSameJson(fresh[name], open[name]));
  if (news.length === 0) return remember(open);
  useEditor.setState({
    open: { ...open, ...Object.fromEntries(news.map((name) => [name, fresh[name]])) },
    ...(news.includes('formalization') && { selection: NOTHING_SELECTED }),
  });
}

/** Changes the window's own copy of a problem, on screen or not. */
export function updateProblem(key: number, update: (entry: OpenProblem) => OpenProblem): void {
  const { open } = useEditor.getState();
  const entry = known.get(key);
  if (open?.problem.key === key) useEditor.setState({ open: update(open) });
  else if (entry) known.set(key, update(entry));
}

export function forgetProblems(): Promise<void> {
  generation++;
  known.clear();
  return show(useNavigation.getState().problem);
}

export function prefetchNeighbours(): void {
  for (const key of PREFETCHED_STEPS.map(neighbour)) {
    // A failure shows when the problem is opened.
    if (key !== undefined)
      load(key).then(
        (loaded) => setTimeout(prepare, PREPARE_AFTER_MS, loaded),
        () => {},
      );
  }
}

/** Fills the caches that showing the problem reads. */
function prepare(loaded: OpenProblem): void {
  const { problem, formalization } = loaded;
  if (problem.key === neighbour(1) && known.get(problem.key) === loaded) useEditor.setState({ upcoming: loaded });
  typesetAhead([problem.text, ...problem.choices]);
  for (const { text } of formalization.literals) parseLiteral(text);
}

async function show(key: number | null): Promise<void> {
  const isWanted = (): boolean => useNavigation.getState().problem === key;
  try {
    const open = key === null ? null : await load(key);
    if (!isWanted()) return;
    useEditor.setState({
      open,
      loadError: null,
      selection: NOTHING_SELECTED,
      literal: null,
      hovered: null,
      pointedAt: null,
    });
    afterPaint(prefetchNeighbours);
  } catch (error) {
    if (isWanted()) useEditor.setState({ open: null, loadError: errorMessage(error) });
  }
}

async function load(key: number): Promise<OpenProblem> {
  const asked = generation;
  const loaded = known.get(key) ?? (await fetchProblem(key));
  if (!known.has(key)) remember(loaded);
  if (loaded.problem.image) await loadPicture(loaded.problem.image.hash);
  return asked === generation ? (known.get(key) ?? loaded) : load(key);
}

async function fetchProblem(key: number): Promise<OpenProblem> {
  const asked = generation;
  const stored = await (usePreferences.getState().blind ? api.team.openBlind : api.annotation.open).query(key);
  if (asked !== generation) return fetchProblem(key);
  return useSaving
    .getState()
    .unsaved.filter((edit) => edit.problem === key)
    .reduce(withEdit, stored);
}

function hasUnsaved(key: number): boolean {
  return useSaving.getState().unsaved.some((edit) => edit.problem === key);
}

function remember(open: OpenProblem): void {
  known.delete(open.problem.key);
  known.set(open.problem.key, open);
  for (const old of [...known.keys()].slice(0, -KEPT)) if (!hasUnsaved(old)) known.delete(old);
}

function acknowledge({ problem: key, part, revision }: { problem: number; part: string; revision: number }): void {
  updateProblem(key, (entry) => (part === entry.part ? { ...entry, revision } : entry));

  clearTimeout(refreshTimer);
  refreshTimer = window.setTimeout(
    () => refresh('rows', 'history', 'similarity', 'datasets', 'review'),
    REFRESH_AFTER_SAVE_MS,
  );
}
