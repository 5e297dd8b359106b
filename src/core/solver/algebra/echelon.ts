import { addScaled, cleanSum } from '../../common/polynomial.ts';
import { ARITHMETIC_NOISE } from '../tolerances.ts';

export type Sparse = Map<number, number>;

/** Σ terms + constant, which is zero; `sources` says which combination of the input rows it is. */
export interface Row {
  terms: Sparse;
  constant: number;
  sources: Sparse;
}

function addRow(target: Row, other: Row, factor: number): void {
  addScaled(target.terms, other.terms, factor);
  addScaled(target.sources, other.sources, factor);
  target.constant = cleanSum(target.constant, factor * other.constant);
}

/** Incremental Gauss-Jordan elimination on sparse rows. Columns of higher rank are eliminated first. */
export class Echelon {
  /** By pivot, whose coefficient is 1 and which occurs in no other row. */
  readonly rows = new Map<number, Row>();
  /** Row entries touched so far. */
  work = 0;
  readonly #rank: (column: number) => number;
  /** For each column, the pivots of the rows in which it has occurred. */
  readonly #holders: number[][] = [];

  constructor(rank: (column: number) => number) {
    this.#rank = rank;
  }

  /** What is left of a form once every pivot is eliminated from it. `source` is the form's own number, if it has one. */
  reduce({ terms, constant }: Omit<Row, 'sources'>, source?: number): Row {
    const rest: Row = { terms: new Map(), constant, sources: new Map() };
    if (source !== undefined) rest.sources.set(source, 1);
    addScaled(rest.terms, terms, 1);
    terms.forEach((coefficient, column) => {
      const pivotRow = this.rows.get(column);
      if (pivotRow) addRow(rest, pivotRow, -coefficient);
    });
    return rest;
  }

  /** Takes a reduced row that still has terms. Returns the pivots whose rows changed. */
  insert(reduced: Row): number[] {
    const pivot = this.#pivotOf(reduced.terms);
    const row: Row = { terms: new Map(), constant: 0, sources: new Map() };
    addRow(row, reduced, 1 / (reduced.terms.get(pivot) as number));
    row.terms.set(pivot, 1);
    const changed = [pivot];
    for (const other of this.#holders[pivot] ?? []) {
      const otherRow = this.rows.get(other) as Row;
      const coefficient = otherRow.terms.get(pivot);
      if (coefficient === undefined) continue;
      addRow(otherRow, row, -coefficient);
      changed.push(other);
    }
    for (const column of row.terms.keys()) {
      this.#holders[column] ??= [];
      if (column !== pivot) this.#holders[column].push(...changed);
    }
    this.work += changed.length * (row.terms.size + row.sources.size);
    this.rows.set(pivot, row);
    return changed;
  }

  add(form: Omit<Row, 'sources'>, source: number): void {
    const reduced = this.reduce(form, source);
    if (reduced.terms.size > 0) this.insert(reduced);
  }

  #pivotOf(terms: Sparse): number {
    let largest = 0;
    for (const coefficient of terms.values()) largest = Math.max(largest, Math.abs(coefficient));
    let best: number | undefined;
    terms.forEach((coefficient, column) => {
      if (Math.abs(coefficient) < ARITHMETIC_NOISE * largest) return;
      if (best === undefined || this.#rank(column) > this.#rank(best)) best = column;
    });
    return best as number;
  }
}
