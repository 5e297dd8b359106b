import { type Formalization, SOURCE } from '../../core/model/formalization.ts';
import { inFrameOf, type Similarity, type SimilarityMode, similarity } from '../../core/similarity/similarity.ts';
import type { StoredFormalization } from '../../engine/workspace/problems.ts';
import { type Editor, useEditor } from './editor.ts';
import { usePreferences } from './preferences.ts';

export interface LiveComparison extends Similarity {
  reference: StoredFormalization;
  /** The reference, in the working formalization's frame. */
  placed: Formalization;
}

let last: { working: Formalization; mode: SimilarityMode; comparison: LiveComparison } | undefined;

export function referencesOf({ open, proposal }: Editor): StoredFormalization[] {
  return [...(open?.others ?? []), ...(proposal && proposal.problem === open?.problem.key ? [proposal] : [])];
}

/** A problem that lacks the chosen reference is compared with its source. Computed once for all who ask. */
function compare(editor: Editor, name: string, mode: SimilarityMode): LiveComparison | undefined {
  const { open } = editor;
  const [reference] = [name, SOURCE].flatMap(
    (wanted) => referencesOf(editor).find((other) => other.name === wanted) ?? [],
  );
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
  return compare(useEditor.getState(), reference, mode);
}

export function useComparison(): LiveComparison | undefined {
  const reference = usePreferences((state) => state.reference);
  const mode = usePreferences((state) => state.mode);
  return useEditor((state) => compare(state, reference, mode));
}
