import { useEffect } from 'react';
import type { ProblemTile } from '../../engine/review/gallery.ts';
import { api, queries } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { usePagedRow } from '../state/paged-row.ts';
import { pause } from '../state/timing.ts';

const PAGE_SIZE = 24;
/** A page that scrolls past within this time is never asked for. */
const SETTLE_MS = 30;
/** Checking takes a worker for a moment, so it waits until the grid has come to rest. */
const CHECK_AFTER_MS = 400;
const CHECKED_AT_ONCE = 4;

/** Whatever changes the list's rows changes the tiles too. */
const QUERY = ['rows', 'tiles'];

export function useTile(keys: number[], index: number): ProblemTile | undefined {
  const batch = useNavigation((state) => state.scope?.batch);
  const fetchPage = async (page: number[], signal: AbortSignal): Promise<ProblemTile[]> => {
    await pause(SETTLE_MS, signal);
    return api.gallery.tiles.query({ keys: page, batch });
  };
  return usePagedRow([...QUERY, batch], keys, index, fetchPage, PAGE_SIZE);
}

/** Solves and accounts for the problems from `first` to `last` that still lack that, a few at a time. */
export function useChecking(keys: number[], first: number, last: number): void {
  useEffect(() => {
    const leaving = new AbortController();
    const inView = keys.slice(first, last + 1);
    // A problem whose check fails is tried once for each revision.
    const tried = new Set<string>();
    const nameOf = ({ key, revision }: ProblemTile): string => `${key} ${revision}`;
    const unchecked = (): ProblemTile[] =>
      queries
        .getQueriesData<ProblemTile[]>({ queryKey: QUERY, type: 'active' })
        .flatMap(([, tiles]) => tiles ?? [])
        .filter((tile) => inView.includes(tile.key) && !(tile.standing && tile.gaps) && !tried.has(nameOf(tile)));
    const work = async (): Promise<void> => {
      while (!leaving.signal.aborted) {
        await pause(CHECK_AFTER_MS, leaving.signal);
        for (let some = unchecked(); some.length > 0 && !leaving.signal.aborted; some = unchecked()) {
          some = some.slice(0, CHECKED_AT_ONCE);
          for (const tile of some) tried.add(nameOf(tile));
          await api.gallery.check.mutate(some.map(({ key }) => key));
          await queries.invalidateQueries({ queryKey: QUERY });
        }
      }
    };
    // A tile then stays "not checked", and the banner says if the engine does not answer.
    work().catch(() => {});
    return () => leaving.abort();
  }, [keys, first, last]);
}
