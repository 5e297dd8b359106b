import type { Formalization } from '../../core/model/formalization.ts';
import { inFrameOf, type Similarity, type SimilarityMode, similarity } from '../../core/similarity/similarity.ts';

export interface Pair {
  candidate: Formalization;
  reference: Formalization;
  /** The two were read from the same file, so a corrected offset holds for both. */
  sharesFrame: boolean;
}

export function similarityTask({ pairs, mode }: { pairs: Pair[]; mode: SimilarityMode }): Similarity[] {
  return pairs.map(({ candidate, reference, sharesFrame }) =>
    similarity(candidate, sharesFrame ? inFrameOf(candidate, reference) : reference, mode),
  );
}
