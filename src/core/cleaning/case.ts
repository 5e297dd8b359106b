import type { Change } from '../editing/edits.ts';
import type { Formalization } from '../problem/formalization.ts';
import type { Reading } from '../vision/reading.ts';
/** All that shapes a proposal. It has no place for the id, the choices or the answer. */
export interface CleaningCase {
  text: string;
  formalization: Formalization;
  /** What the diagram parser saw. */
  reading?: Reading;
  /** The problem's imported and model-made formalizations. */
  others?: { name: string; content: Formalization }[];
}

/** A difference from the references, or a few that belong together, with its evidence. */
export interface Correction extends Change {
  support: string;
  /** The weight of the references that are for it, less that of those against it. */
  margin: number;
}

/** The weight of each kind of evidence. That of the diagram parser is its own confidence. */
export const WEIGHTS = {
  labels: 0.85,
  other: 0.88,
  /** Leaving something out says less than stating it. */
  omission: 0.4,
  /** The keypoints rule a literal out, as when a stated right angle is drawn at 60°. */
  refutation: 1,
  question: 1,
  /** Where the question does not name the points, and the figure had to. */
  filledIn: 0.7,
};

/** From this margin on, a correction is made even if the proof does not need it. */
export const STANDS_ALONE = 0.05;
/** From this margin on, two independent sources agree on it. */
export const AGREED = 0.5;

export function standsAlone({ margin }: Correction): boolean {
  return margin >= STANDS_ALONE;
}
