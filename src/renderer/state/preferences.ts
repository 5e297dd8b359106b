import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { SOURCE } from '../../core/problem/formalization.ts';
import type { SimilarityMode } from '../../core/similarity/similarity.ts';

export const PANELS = [
  'proof',
  'similarity',
  'findings',
  'program',
  'comments',
  'detect',
  'keypoints',
  'history',
] as const;
export type Panel = (typeof PANELS)[number];
/** The panels of blind mode. The others would reveal the ground truth or the key. */
const BLIND_PANELS: readonly Panel[] = ['detect', 'keypoints', 'history'];

export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  panel: Panel;
  /** Null: aligned where the two sides name their points differently, else canonical. */
  mode: SimilarityMode | null;
  /** The formalization that similarity and the overlay compare with. */
  reference: string;
  overlay: boolean;
  /** Shows the constructed figure beside the diagram. */
  toScale: boolean;
  /** Shows each literal as mathematics too. Browsers have the preference stored under this name. */
  readings: boolean;
  /** In the gallery. The grid widens or narrows it a little, to fill its rows. */
  tileWidth: number;
  listWidth: number;
  sideWidth: number;
  /** In percent of the window's height, so that it suits any screen. */
  panelShare: number;
  /** Whose edits these are. Empty: the engine's own user. */
  author: string;
  blind: boolean;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: 'system',
      panel: 'proof',
      mode: null,
      reference: SOURCE,
      overlay: false,
      toScale: false,
      readings: true,
      tileWidth: 300,
      listWidth: 240,
      sideWidth: innerWidth > 2000 ? 720 : 540,
      panelShare: 42,
      author: '',
      blind: false,
    }),
    // A mode is chosen for one pair of formalizations, and must not become the default for the next.
    { name: 'preferences', merge: (stored, first) => ({ ...first, ...(stored as Preferences), mode: null }) },
  ),
);

export function panelsOf({ blind }: Preferences): readonly Panel[] {
  return blind ? BLIND_PANELS : PANELS;
}

export function shownPanel(preferences: Preferences): Panel {
  return panelsOf(preferences).includes(preferences.panel) ? preferences.panel : 'keypoints';
}
