import { v4 as uuid } from 'uuid';
import type { Change } from '../../core/problem/undo.ts';

export interface UnsavedEdit extends Change {
  problem: number;
  editId: string;
}

export interface UnsavedStore {
  /** What windows that are now closed left unsaved. */
  inherited: UnsavedEdit[];
  write(unsaved: UnsavedEdit[]): void;
}

/** Each window has a slot of its own in browser storage, and holds a lock of that name for as long as it lives. */
export async function openUnsavedStore(workspace: string): Promise<UnsavedStore> {
  const prefix = `unsaved ${workspace}\n`;
  const own = prefix + uuid();
  // A page served over plain http has no locks. It takes over every slot, which is safe: an edit is stored once.
  if (navigator.locks)
    await new Promise((locked) => navigator.locks.request(own, () => new Promise(() => locked(undefined))));
  const write = (unsaved: UnsavedEdit[]): void => {
    try {
      if (unsaved.length > 0) localStorage.setItem(own, JSON.stringify(unsaved));
      else localStorage.removeItem(own);
    } catch {
      // Browser storage is full. The queue is still in memory, and closing the window asks first.
    }
  };
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  const orphans = Object.keys(localStorage).filter(
    (slot) => slot.startsWith(prefix) && !held.some(({ name }) => name === slot),
  );
  const inherited = orphans.flatMap((slot): UnsavedEdit[] => JSON.parse(localStorage.getItem(slot) ?? '[]'));
  for (const slot of orphans) localStorage.removeItem(slot);
  write(inherited);
  return { inherited, write };
}
