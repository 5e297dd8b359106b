import { accountOf } from '../audit/account/account.ts';
import type { Account } from '../audit/account/entries.ts';
import { fixMechanically, MECHANICAL_FIXES } from '../audit/mechanical.ts';
import { getOrInsert } from '../common/lists.ts';
import { addedBy, applyChanges, type SupportedEdit } from '../editing/edits.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import type { CleaningCase, Correction } from './case.ts';

/** A problem's labels after some corrections. */
export class Mending {
  readonly problem: CleaningCase;
  readonly corrections: readonly Correction[];
  readonly figure: Formalization;
  #account: Account | undefined;
  /** Several candidates begin with the same steps, and an account takes milliseconds. */
  readonly #next = new Map<string, Mending>();

  constructor(problem: CleaningCase, corrections: readonly Correction[] = [], figure = problem.formalization) {
    this.problem = problem;
    this.corrections = corrections;
    this.figure = figure;
  }

  /** The texts of the literals that no person stands behind: an earlier draft's, and those of these corrections. */
  get drafted(): string[] {
    return [
      ...(this.problem.drafted ?? []),
      ...this.figure.literals.filter((each) => this.isOwn(each)).map(({ text }) => text),
    ];
  }

  /** Whether one of these corrections brought the literal in, and not merely mended its spelling. */
  isOwn({ text }: Literal): boolean {
    return this.corrections.some(
      ({ edits, isMechanical }) => !isMechanical && edits.some((edit) => addedBy(edit)?.text === text),
    );
  }

  /** Each with its evidence. A line to a keypoint that is deleted later is left out. */
  get edits(): SupportedEdit[] {
    const all = this.corrections.flatMap(({ edits, support }) => edits.map((edit) => ({ ...edit, support })));
    return all.filter((edit, index) => {
      const end = all.slice(index).find(({ kind }) => kind === 'rename');
      const later = all.slice(index, end && all.indexOf(end));
      return edit.kind !== 'line' || !later.some((each) => each.kind === 'unplace' && edit.line.includes(each.unplace));
    });
  }

  get account(): Account {
    this.#account ??= accountOf({ ...this.problem, formalization: this.figure, drafted: this.drafted });
    return this.#account;
  }

  with(more: readonly Correction[]): Mending {
    if (more.length === 0) return this;
    return getOrInsert(
      this.#next,
      JSON.stringify(more),
      () => new Mending(this.problem, [...this.corrections, ...more], applyChanges(this.figure, more)),
    );
  }

  withMechanicalFixes(): Mending {
    const { changes } = fixMechanically(this.figure);
    return this.with(
      changes.map(({ fix, edit }) => ({
        edits: [edit],
        support: MECHANICAL_FIXES[fix].support,
        isSure: true,
        isMechanical: true,
      })),
    );
  }
}
