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

  constructor(rank: (column: number) => number) {
    this.#rank = rank;
  }

  /** What is left of a row once every pivot is eliminated from it. */
  reduce(row: Row): Row {
    const rest = { terms: new Map(row.terms), constant: row.constant, sources: new Map(row.sources) };
    for (const [column, coefficient] of row.terms) {
      const pivotRow = this.rows.get(column);
      if (pivotRow) addRow(rest, pivotRow, -coefficient);
    }
    return rest;
  }

  /** Takes a reduced row that still has terms. Returns the pivots whose rows changed. */
  insert(reduced: Row): number[] {
    const pivot = this.#pivotOf(reduced.terms);
    const row: Row = { terms: new Map(), constant: 0, sources: new Map() };
    addRow(row, reduced, 1 / (reduced.terms.get(pivot) as number));
    row.terms.set(pivot, 1);
    const changed = [pivot];
    for (const [other, otherRow] of this.rows) {
      const coefficient = otherRow.terms.get(pivot);
      if (coefficient === undefined) continue;
      addRow(otherRow, row, -coefficient);
      changed.push(other);
    }
    this.work += this.rows.size / 8 + changed.length * (row.terms.size + row.sources.size);
    this.rows.set(pivot, row);
    return changed;
  }

  add(row: Row): void {
    const reduced = this.reduce(row);
    if (reduced.terms.size > 0) this.insert(reduced);
  }

  #pivotOf(terms: Sparse): number {
    const tooSmall = ARITHMETIC_NOISE * Math.max(...[...terms.values()].map(Math.abs));
    let best: number | undefined;
    for (const [column, coefficient] of terms) {
      if (Math.abs(coefficient) < tooSmall) continue;
      if (best === undefined || this.#rank(column) > this.#rank(best)) best = column;
    }
    return best as number;
  }
}
