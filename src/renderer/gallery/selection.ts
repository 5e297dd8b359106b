import { create } from 'zustand';
import { useNavigation } from '../state/navigation.ts';

interface Gallery {
  /** The problems, in the order shown. */
  keys: number[];
  /** An index into `keys`. */
  cursor: number;
  /** Where a range that is chosen with Shift begins. */
  anchor: number;
  selected: ReadonlySet<number>;
  /** The grid reports these two, for the keys that move by a row or a page. */
  columns: number;
  rowsInView: number;
  /** Hides the labels, to show the pictures alone. */
  isBare: boolean;
}

export const useGallery = create<Gallery>(() => ({
  keys: [],
  cursor: 0,
  anchor: 0,
  selected: new Set(),
  columns: 1,
  rowsInView: 1,
  isBare: false,
}));

/** The revision at which each problem's tile was last on screen. */
export const shownRevisions = new Map<number, number>();

/** The cursor stays on its problem, or else in its place. Another list starts at the editor's problem, with nothing selected. */
export function showKeys(keys: number[], isOtherList: boolean): void {
  useGallery.setState((before) => {
    const found = keys.indexOf((isOtherList ? useNavigation.getState().problem : before.keys[before.cursor]) ?? -1);
    const cursor = found >= 0 ? found : isOtherList ? 0 : Math.max(0, Math.min(before.cursor, keys.length - 1));
    const selected = new Set(isOtherList ? [] : keys.filter((key) => before.selected.has(key)));
    return { keys, cursor, anchor: cursor, selected };
  });
}

/** With `isRange`, the selection becomes all from the anchor to there. */
export function moveTo(index: number, isRange = false): void {
  useGallery.setState(({ keys, anchor }) => {
    const cursor = Math.max(0, Math.min(index, keys.length - 1));
    if (!isRange) return { cursor, anchor: cursor };
    return { cursor, selected: new Set(keys.slice(Math.min(anchor, cursor), Math.max(anchor, cursor) + 1)) };
  });
}

export function toggleSelected(): void {
  useGallery.setState(({ keys, cursor, selected }) => {
    const [key, now] = [keys[cursor], new Set(selected)];
    if (key !== undefined && !now.delete(key)) now.add(key);
    return { selected: now };
  });
}

/** What a command acts on: the selection, or else the problem under the cursor. */
export function chosenKeys(): number[] {
  const { keys, cursor, selected } = useGallery.getState();
  return selected.size > 0 ? [...selected] : keys.slice(cursor, cursor + 1);
}

export function openInEditor(): void {
  const { keys, cursor } = useGallery.getState();
  if (keys[cursor] !== undefined) useNavigation.setState({ screen: 'Annotate', problem: keys[cursor] });
}
