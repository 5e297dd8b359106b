import { create } from 'zustand';

/** What was removed from the workspace while this window showed it: a problem's key, or a data set's name. */
export const useRemoved = create<{ problem: number | null; dataset: string | null }>(() => ({
  problem: null,
  dataset: null,
}));
