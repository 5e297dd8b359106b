import type { AccountInput } from '../audit/account/account.ts';
import type { Change } from '../editing/edits.ts';
import type { Formalization } from '../problem/formalization.ts';

/** All that shapes a proposal. It has no place for the id, the choices or the answer. */
export interface CleaningCase extends AccountInput {
  /** The problem's imported and model-made formalizations. */
  others?: { name: string; content: Formalization }[];
}

/** Edits that belong together, with their evidence. */
export interface Correction extends Change {
  support: string;
  /** Two witnesses agree on it, or it only adds what the page clearly shows. */
  isSure: boolean;
  /** It mends how a literal is written, and leaves what it says. */
  isMechanical?: true;
}
