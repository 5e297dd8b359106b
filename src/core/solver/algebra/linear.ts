import { Echelon, type Row, type Sparse } from './echelon.ts';
import { type Expression, isInRange, type Quantity } from './expression.ts';
import { combine, constantForm, type Form, formRatio, linearForm, singleForm } from './form.ts';

/** The table of all linear equations. It keeps each quantity as a form in those that are still free. */
export class LinearTable {
  /** Rises with every equation that says something new. */
  version = 0;
  /** Combinations of equations that sum to nothing: the other ways of proving what the table knows. */
  readonly redundancies: Sparse[] = [];
  readonly #quantities: readonly Quantity[];
  readonly #echelon: Echelon;
  readonly #forms: (Form | undefined)[] = [];
  readonly #samples: (number | undefined)[] = [];
  readonly #changedAt: number[] = [];

  constructor(quantities: readonly Quantity[]) {
    this.#quantities = quantities;
    // The problem's own variables stay free longest, so that steps read "AB = 2x + 1".
    this.#echelon = new Echelon((id) => (quantities[id]?.kind === 'variable' ? id - 1e6 : id));
  }

  get work(): number {
    return this.#echelon.work;
  }

  formOf(id: number): Form {
    let form = this.#forms[id];
    if (!form) {
      const row = this.#echelon.rows.get(id);
      form = row ? combine(singleForm(id), row, -1) : singleForm(id);
      this.#forms[id] = form;
    }
    return form;
  }

  normalForm(expression: Expression): Form | undefined {
    if (typeof expression === 'object' && expression.op === 'quantity') return this.formOf(expression.id);
    const form = linearForm(expression);
    return form && this.substitute(form);
  }

  substitute({ terms, constant }: Form): Form {
    let total = constantForm(constant);
    for (const [id, coefficient] of terms) total = combine(total, this.formOf(id), coefficient);
    return total;
  }

  value(expression: Expression): number | undefined {
    const form = this.normalForm(expression);
    return form?.terms.size === 0 ? form.constant : undefined;
  }

  ratio(a: Expression, b: Expression): number | undefined {
    const [top, bottom] = [this.normalForm(a), this.normalForm(b)];
    return top && bottom && formRatio(top, bottom);
  }

  /** The value at one arbitrary choice of the free quantities: a hash of the normal form that respects arithmetic. */
  sample(expression: Expression): number {
    if (typeof expression === 'number') return expression;
    if (expression.op !== 'quantity') return sampleOf(this.normalForm(expression));
    this.#samples[expression.id] ??= sampleOf(this.formOf(expression.id));
    return this.#samples[expression.id] as number;
  }

  changedSince(quantity: Quantity, version: number): boolean {
    return (this.#changedAt[quantity.id] ?? 0) > version;
  }

  /** The remainder of `form = 0`; its sources are the equations that were added to it on the way. */
  reduce(form: Form, source?: number): Row {
    return this.#echelon.reduce({ ...form, sources: new Map(source === undefined ? [] : [[source, 1]]) });
  }

  /** Returns a quantity that the new equation forces out of its range, if there is one. */
  insert(reduced: Row): Quantity | undefined {
    const changed = this.#echelon.insert(reduced);
    this.version++;
    for (const id of changed) {
      this.#forms[id] = undefined;
      this.#samples[id] = undefined;
      this.#changedAt[id] = this.version;
    }
    return changed.map((id) => this.#quantities[id] as Quantity).find((quantity) => this.#isImpossible(quantity));
  }

  /**
   * How much of the form survives substitution, from 0 (all cancels) to 1 (nothing does): in the unknown that cancels
   * most or, if none is left, in the constant.
   */
  survivingShare(form: Form, rest: Form): number {
    const gross = (part: (each: Form) => number, own: number): number =>
      [...form.terms].reduce((total, [id, factor]) => total + Math.abs(factor * part(this.formOf(id))), own);
    if (rest.terms.size === 0) return Math.abs(rest.constant) / gross((each) => each.constant, Math.abs(form.constant));
    return Math.min(
      ...[...rest.terms].map(([id, left]) => Math.abs(left) / gross((each) => each.terms.get(id) ?? 0, 0)),
    );
  }

  #isImpossible(quantity: Quantity): boolean {
    if (quantity.kind === 'variable') return false;
    const { terms, constant } = this.#echelon.rows.get(quantity.id) as Row;
    if (terms.size === 1) return !isInRange(quantity, -constant);
    if (constant < 0) return false;
    for (const [id, coefficient] of terms) {
      if (coefficient < 0 || this.#quantities[id]?.kind === 'variable') return false;
    }
    return true;
  }
}

function sampleOf(form: Form | undefined): number {
  let total = form?.constant ?? Number.NaN;
  for (const [id, coefficient] of form?.terms ?? []) total += coefficient * (2 + Math.sin(id * id * 12.9898 + 1));
  return total;
}
