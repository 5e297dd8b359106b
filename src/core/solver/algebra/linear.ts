import { addScaled, cleanSum } from '../../common/polynomial.ts';
import { Echelon, type Row, type Sparse } from './echelon.ts';
import { type Expression, evaluate, isInRange, type Quantity } from './expression.ts';
import { type Form, formRatio, linearForm, singleForm } from './form.ts';

/** The table of all linear equations. It keeps each quantity as a form in those that are still free. */
export class LinearTable {
  /** Rises with every equation that says something new. */
  version = 0;
  readonly #quantities: readonly Quantity[];
  readonly #echelon: Echelon;
  readonly #forms: (Form | undefined)[] = [];
  readonly #samples: number[] = [];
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
      const terms: Sparse = new Map();
      if (row) addScaled(terms, row.terms, -1);
      terms.delete(id);
      form = row ? { terms, constant: 0 - row.constant } : singleForm(id);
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
    const total = { terms: new Map<number, number>(), constant };
    terms.forEach((coefficient, id) => {
      const form = this.formOf(id);
      addScaled(total.terms, form.terms, coefficient);
      total.constant = cleanSum(total.constant, coefficient * form.constant);
    });
    return total;
  }

  value(expression: Expression): number | undefined {
    if (typeof expression === 'object' && expression.op === 'quantity') {
      const row = this.#echelon.rows.get(expression.id);
      return row?.terms.size === 1 ? 0 - row.constant : undefined;
    }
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
    return expression.op === 'quantity' ? this.#sampleOf(expression) : evaluate(expression, this.#sampleOf);
  }

  readonly #sampleOf = ({ id }: Quantity): number => {
    while (this.#samples.length <= id) this.#samples.push(Number.NaN);
    if (Number.isNaN(this.#samples[id])) {
      const row = this.#echelon.rows.get(id);
      let total = row ? -row.constant : arbitrary(id);
      row?.terms.forEach((coefficient, free) => {
        if (free !== id) total -= coefficient * arbitrary(free);
      });
      this.#samples[id] = total;
    }
    return this.#samples[id] as number;
  };

  changedSince(quantity: Quantity, version: number): boolean {
    return (this.#changedAt[quantity.id] ?? 0) > version;
  }

  /** The remainder of `form = 0`; its sources are the equations that were added to it on the way. */
  reduce(form: Form, source?: number): Row {
    return this.#echelon.reduce(form, source);
  }

  /** Returns a quantity that the new equation forces out of its range, if there is one. */
  insert(reduced: Row): Quantity | undefined {
    const changed = this.#echelon.insert(reduced);
    this.version++;
    let impossible: Quantity | undefined;
    for (const id of changed) {
      this.#forms[id] = undefined;
      if (id < this.#samples.length) this.#samples[id] = Number.NaN;
      this.#changedAt[id] = this.version;
      const quantity = this.#quantities[id] as Quantity;
      if (!impossible && this.#isImpossible(quantity)) impossible = quantity;
    }
    return impossible;
  }

  /**
   * How much of the form survives substitution, from 0 (all cancels) to 1 (nothing does): in the unknown that cancels
   * most or, if none is left, in the constant.
   */
  survivingShare(form: Form, rest: Form): number {
    const shareOf = (left: number, free?: number): number => {
      let gross = free === undefined ? Math.abs(form.constant) : 0;
      form.terms.forEach((factor, id) => {
        const row = this.#echelon.rows.get(id);
        const part = free === undefined ? row?.constant : id === free ? 1 : row?.terms.get(free);
        gross += Math.abs(factor * (part ?? 0));
      });
      return Math.abs(left) / gross;
    };
    let least = rest.terms.size === 0 ? shareOf(rest.constant) : Infinity;
    rest.terms.forEach((left, free) => {
      least = Math.min(least, shareOf(left, free));
    });
    return least;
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

/** A number between 1 and 3 that stands in no relation to those of other ids. */
export const arbitrary = (id: number): number => 2 + Math.sin(id * id * 12.9898 + 1);
