import type { Formalization } from '../../../core/problem/formalization.ts';
import { inFrameOf, type Similarity, type SimilarityMode, similarity } from '../../../core/similarity/similarity.ts';

export interface ComparedPair {
  candidate: Formalization;
  reference: Formalization;
  /** The two were read from the same file, so a corrected offset holds for both. */
  sharesFrame: boolean;
}

export function similarityTask({ pairs, mode }: { pairs: ComparedPair[]; mode: SimilarityMode }): Similarity[] {
  return pairs.map(({ candidate, reference, sharesFrame }) =>
    similarity(candidate, sharesFrame ? inFrameOf(candidate, reference) : reference, mode),
  );
}
