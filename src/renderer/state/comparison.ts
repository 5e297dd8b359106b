import { translatePoints } from '../../core/compare/align.ts';
import type { Renaming } from '../../core/language/rename.ts';
import type { Literal } from '../../core/problem/formalization.ts';
import { type Formalization, SOURCE } from '../../core/problem/formalization.ts';
import { limitedTo, sharedOrigins } from '../../core/similarity/coverage.ts';
import {
  inFrameOf,
  type Similarity,
  type SimilarityMode,
  similarity,
  translated,
  usualMode,
} from '../../core/similarity/similarity.ts';
import type { StoredFormalization } from '../../engine/problems/formalizations.ts';
import { type Editor, useEditor } from './editor.ts';
import { usePreferences } from './preferences.ts';

export interface LiveComparison extends Similarity {
  reference: StoredFormalization;
  /** The reference, in the working formalization's frame. */
  placed: Formalization;
  mode: SimilarityMode;
  /** What the reference's points are called here. */
  names: Renaming;
  /** `missing` in our names, whatever the mode. */
  offered: Literal[];
}

let last: { working: Formalization; mode: SimilarityMode | null; comparison: LiveComparison } | undefined;

export function referencesOf({ open, proposal }: Editor): StoredFormalization[] {
  return [...(open?.others ?? []), ...(proposal && proposal.problem === open?.problem.key ? [proposal] : [])];
}

/** A problem that lacks the chosen reference is compared with its source. Computed once for all who ask. */
function compare(editor: Editor, name: string, mode: SimilarityMode | null): LiveComparison | undefined {
  const { open } = editor;
  const [reference] = [name, SOURCE].flatMap(
    (wanted) => referencesOf(editor).find((other) => other.name === wanted) ?? [],
  );
  if (!open || !reference) return undefined;
  const working = open.formalization;
  if (last?.working !== working || last.mode !== mode || last.comparison.reference !== reference) {
    last = { working, mode, comparison: compareWith(working, reference, mode) };
  }
  return last.comparison;
}

function compareWith(
  working: Formalization,
  reference: StoredFormalization,
  chosen: SimilarityMode | null,
): LiveComparison {
  const isSource = reference.name === SOURCE;
  const placed = isSource ? inFrameOf(working, reference.content) : reference.content;
  const mode = chosen ?? (isSource ? 'canonical' : usualMode(working, placed));
  const origins = sharedOrigins(reference);
  const found = similarity(limitedTo(origins, working), limitedTo(origins, placed), mode);
  const isAligned = mode === 'aligned';
  const names = translatePoints(placed, working, { misplaced: isSource && !isAligned ? 'named' : 'none' });
  return {
    ...found,
    reference,
    placed,
    mode,
    names,
    offered: isAligned ? found.missing : translated(found.missing, names),
  };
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
