import type { Formalization } from '../problem/formalization.ts';
import type { Formula } from '../relations/formula.ts';
import { type Expression, isQuantity, type Quantity, quantitiesIn } from '../solver/algebra/expression.ts';
import { unlessCapped, WorkLimit } from '../solver/budget.ts';
import type { Construction } from '../solver/construction/construct.ts';
import type { Fact } from '../solver/facts/claim.ts';
import { bestTrial } from '../solver/fallbacks.ts';
import { solverInput } from '../solver/input.ts';
import { parseEntries } from '../solver/reading/entries.ts';
import { ClaimReader } from '../solver/reading/problem.ts';
import { inStandardPose } from '../solver/standard-pose.ts';

/** What a value measures. A `number` is a variable that stands for no part of the figure. */
export type Dimension = 'angle' | 'length' | 'area' | 'ratio' | 'number';

/** Something that has a value in every figure of the model. */
export interface Measure {
  formula: Formula;
  dimension: Dimension;
  /** In the original. */
  value: number;
}

/** An original's figure as the solver constructs it. Moving it to new numbers is far cheaper than a proof. */
export class Model {
  readonly figure: Construction;
  readonly proof: readonly Fact[];
  readonly goal: Measure;

  private constructor(figure: Construction, proof: readonly Fact[], goal: Expression) {
    this.figure = figure;
    this.proof = proof;
    this.goal = this.measure(goal);
  }

  /** Undefined where the solver has no figure with a value to find. */
  static of(formalization: Formalization): Model | undefined {
    const input = solverInput(formalization);
    const { entries } = parseEntries(input.literals, []);
    const budget = new WorkLimit(Infinity);
    const trial = unlessCapped(() => {
      const reader = new ClaimReader(inStandardPose(input, entries).input, entries, {}, budget);
      return bestTrial({ reader, options: {}, budget }).best;
    });
    const goal = trial?.proofFigure?.system.problem.goal;
    return trial?.proofFigure && goal && 'find' in goal
      ? new Model(trial.proofFigure, trial.attempt.proof, goal.find)
      : undefined;
  }

  /** The variables, and the angles that have a number for a name. */
  get named(): Quantity[] {
    return [...this.figure.system.unknowns.free]
      .filter(([{ kind }, index]) => (kind === 'variable' || kind === 'angle') && index < this.figure.x.length)
      .map(([quantity]) => quantity);
  }

  measure(expression: Expression): Measure {
    const formula = this.figure.system.unknowns.of(expression);
    return { formula, dimension: this.#dimensionOf(expression), value: formula.at(this.figure.x) };
  }

  #dimensionOf(expression: Expression): Dimension {
    const { system, x } = this.figure;
    const parts = [...quantitiesIn([expression])];
    if (parts.every(({ kind }) => kind === 'variable')) {
      const part = parts[0] && this.#partLabelled(parts[0]);
      return part ? this.#dimensionOf(part) : 'number';
    }
    if (parts.every(({ kind }) => kind === 'angle' || kind === 'arc') && isSum(expression)) return 'angle';
    const doubled = x.slice();
    system.unknowns.setScale(doubled, 2 * system.unknowns.scale.at(x));
    const formula = system.unknowns.of(expression);
    const power = Math.round(Math.log2(formula.at(doubled) / formula.at(x)));
    return power === 1 ? 'length' : power === 2 ? 'area' : 'ratio';
  }

  /** The part of the figure that a variable alone labels. */
  #partLabelled(variable: Quantity): Expression | undefined {
    for (const { claim } of this.figure.system.problem.givens) {
      if (claim.kind !== 'equation' || (claim.left !== variable && claim.right !== variable)) continue;
      const other = claim.left === variable ? claim.right : claim.left;
      const parts = [...quantitiesIn([other])];
      if (parts.length > 0 && parts.every(({ kind }) => kind !== 'variable')) return other;
    }
    return undefined;
  }
}

function isSum(expression: Expression): boolean {
  if (typeof expression === 'number' || isQuantity(expression)) return true;
  return ['Add', 'Sub', 'Mul'].includes(expression.op) && expression.args.every(isSum);
}

/** The power of a length that the dimension has. */
export const powerOf = (dimension: Dimension): number => (dimension === 'length' ? 1 : dimension === 'area' ? 2 : 0);
