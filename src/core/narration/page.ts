import type { Account } from '../audit/account/entries.ts';
import type { Formalization } from '../problem/formalization.ts';

/** A problem as its reader has it. The account, if there is one, is that of these very labels. */
export interface ProblemPage {
  text: string;
  choices?: readonly string[];
  formalization: Formalization;
  account?: Account;
}
