import { type Formalization, SOURCE } from '../../core/model/formalization.ts';
import { inFrameOf, type Similarity, type SimilarityMode, similarity } from '../../core/similarity/similarity.ts';
import type { OpenProblem } from '../../engine/annotation/open-problem.ts';
import type { StoredFormalization } from '../../engine/workspace/problems.ts';
import { useEditor } from './editor.ts';
import { usePreferences } from './preferences.ts';

export interface LiveComparison extends Similarity {
  reference: StoredFormalization;
  /** The reference, in the working formalization's frame. */
  placed: Formalization;
}

let last: { working: Formalization; mode: SimilarityMode; comparison: LiveComparison } | undefined;

/** A problem that lacks the chosen reference is compared with its source. Computed once for all who ask. */
export function compare(open: OpenProblem | null, name: string, mode: SimilarityMode): LiveComparison | undefined {
  const reference =
    open?.others.find((other) => other.name === name) ?? open?.others.find((other) => other.name === SOURCE);
  if (!open || !reference) return undefined;
  const working = open.timeline.present;
  if (last?.working !== working || last.mode !== mode || last.comparison.reference !== reference) {
    const placed = reference.name === SOURCE ? inFrameOf(working, reference.content) : reference.content;
    last = { working, mode, comparison: { ...similarity(working, placed, mode), reference, placed } };
  }
  return last.comparison;
}

export function currentComparison(): LiveComparison | undefined {
  const { reference, mode } = usePreferences.getState();
  return compare(useEditor.getState().open, reference, mode);
}

export function useComparison(): LiveComparison | undefined {
  const reference = usePreferences((state) => state.reference);
  const mode = usePreferences((state) => state.mode);
  return useEditor((state) => compare(state.open, reference, mode));
}
