import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { SOURCE } from '../../core/model/formalization.ts';
import type { SimilarityMode } from '../../core/similarity/similarity.ts';

export const PANELS = ['proof', 'similarity', 'findings', 'detect', 'keypoints', 'history'] as const;

export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  panel: (typeof PANELS)[number];
  mode: SimilarityMode;
  /** The formalization that similarity and the overlay compare with. */
  reference: string;
  overlay: boolean;
  readings: boolean;
  listWidth: number;
  sideWidth: number;
  panelHeight: number;
  /** Whose edits these are. Empty: the engine's own user. */
  author: string;
}

export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: 'system',
      panel: 'proof',
      mode: 'canonical',
      reference: SOURCE,
      overlay: false,
      readings: true,
      listWidth: 240,
      sideWidth: 540,
      panelHeight: Math.round(0.42 * innerHeight),
      author: '',
    }),
    { name: 'preferences' },
  ),
);
