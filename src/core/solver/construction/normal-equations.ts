import type { Formula } from '../../relations/formula.ts';

/** JᵀJ · step = Jᵀr, for one step of least squares. Only the lower half of JᵀJ is kept. */
export class NormalEquations {
  #size = 0;
  #normal = new Float64Array();
  #factor = new Float64Array();
  #slope = new Float64Array();
  #step = new Float64Array();
  /** All zero between two rows. */
  #gradient = new Float64Array();
  /** The columns in which the row that is being added is not zero, which are few, and its entries there. */
  #columns = new Int32Array();
  #entries = new Float64Array();
  #count = 0;
  /** For each row of JᵀJ, its first column that is not zero. Cholesky's factor has zeros before it too. */
  #first = new Int32Array();

  reset(size: number): this {
    if (size > this.#slope.length) {
      this.#normal = new Float64Array(size * size);
      this.#factor = new Float64Array(size * size);
      this.#slope = new Float64Array(size);
      this.#step = new Float64Array(size);
      this.#gradient = new Float64Array(size);
      this.#columns = new Int32Array(size);
      this.#entries = new Float64Array(size);
      this.#first = new Int32Array(size);
    }
    this.#size = size;
    this.#normal.fill(0, 0, size * size);
    this.#gradient.fill(0);
    for (let i = 0; i < size; i++) {
      this.#slope[i] = 0;
      this.#first[i] = i;
    }
    return this;
  }

  /** Makes the formula's gradient the next row of J, and returns its length. */
  takeGradient(formula: Formula, x: Float64Array): number {
    const gradient = this.#gradient;
    formula.addGradient(x, 1, gradient);
    let count = 0;
    let squares = 0;
    for (let i = 0; i < this.#size; i++) {
      const entry = gradient[i] as number;
      if (entry === 0) continue;
      gradient[i] = 0;
      this.#columns[count] = i;
      this.#entries[count++] = entry;
      squares += entry * entry;
    }
    this.#count = count;
    return Math.sqrt(squares);
  }

  /** Adds that row, and returns the square of its weighted residual. */
  addRow(weight: number, residual: number): number {
    const normal = this.#normal;
    const columns = this.#columns;
    const entries = this.#entries;
    for (let k = 0; k < this.#count; k++) {
      const i = columns[k] as number;
      const scaled = weight * weight * (entries[k] as number);
      this.#slope[i] = (this.#slope[i] as number) + scaled * residual;
      this.#first[i] = Math.min(this.#first[i] as number, columns[0] as number);
      for (let l = 0; l <= k; l++) {
        const at = i * this.#size + (columns[l] as number);
        normal[at] = (normal[at] as number) + scaled * (entries[l] as number);
      }
    }
    return (weight * residual) ** 2;
  }

  /** Writes to `next` the place that a damped step from `x` reaches. No unknown moves further than `longest`. */
  step(x: Float64Array, damping: number, longest: number, next: Float64Array): void {
    const size = this.#size;
    const factor = this.#factor;
    const step = this.#step;
    for (let i = 0; i < size; i++) this.#factorRow(i, damping);
    let most = 0;
    for (let i = size - 1; i >= 0; i--) {
      const own = (step[i] as number) / (factor[i * size + i] as number);
      step[i] = own;
      most = Math.max(most, Math.abs(own));
      for (let k = this.#first[i] as number; k < i; k++)
        step[k] = (step[k] as number) - (factor[i * size + k] as number) * own;
    }
    const share = Math.min(1, longest / most);
    for (let i = 0; i < size; i++) next[i] = (x[i] as number) - share * (step[i] as number);
  }

  /** One row of Cholesky's method, with its part of the forward substitution. */
  #factorRow(i: number, damping: number): void {
    const size = this.#size;
    const factor = this.#factor;
    const row = i * size;
    const from = this.#first[i] as number;
    let diagonal = this.#normal[row + i] as number;
    let rest = this.#slope[i] as number;
    for (let j = from; j < i; j++) {
      let sum = this.#normal[row + j] as number;
      for (let k = Math.max(from, this.#first[j] as number); k < j; k++)
        sum -= (factor[row + k] as number) * (factor[j * size + k] as number);
      const entry = sum / (factor[j * size + j] as number);
      factor[row + j] = entry;
      diagonal -= entry * entry;
      rest -= entry * (this.#step[j] as number);
    }
    factor[row + i] = Math.sqrt(Math.max(diagonal, 0) + damping);
    this.#step[i] = rest / (factor[row + i] as number);
  }
}
