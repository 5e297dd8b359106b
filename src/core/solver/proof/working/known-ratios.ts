import { firstResult } from '../../../common/lists.ts';
import { type Expression, evaluate, isQuantity, type Operation, quantitiesIn } from '../../algebra/expression.ts';
import { type Equation, type Example, equal } from '../../facts/claim.ts';
import { entails } from '../entailment.ts';
import { isConstant, isOperation, isVariable, replaced, valuesIn } from './rewrite.ts';

export interface KnownRatio {
  /** The ratio and its value. */
  ratio: Equation;
  /** The premises that give it, and the one of them that states its value outright. */
  sources: Equation[];
  stated: Equation | undefined;
  /** The premises that are left once the value is put in. */
  rest: Equation[];
}

/** Where a ratio is known and its terms are not, as with sin A = 3/5 or AB = 2 · BC, a person puts in the ratio as a whole. */
export function knownRatio(premises: readonly Equation[], claim: Equation, solution: Example): KnownRatio | undefined {
  const values = valuesIn(premises);
  const spoken = quantitiesIn(premises.flatMap(({ left, right }) => [left, right]));
  if (premises.length - values.size < 2 || [...spoken].some(isVariable)) return undefined;
  const at = (expression: Expression): number => evaluate(expression, (each) => solution.get(each) as number);
  const proportions = premises.filter(({ left, right }) => !isConstant(left) && !isConstant(right));
  return firstResult(proportions, (proportion) =>
    firstResult([proportion.left, proportion.right].flatMap(ratioIn), (side) => {
      const others = premises.filter((each) => each !== proportion);
      const terms = [...quantitiesIn([side])];
      if (terms.some((term) => values.has(term)) || !entails(others, equal(side, at(side)))) return undefined;
      const stated = others.find(
        ({ left, right }) => isOperation(left, side.op) && isConstant(right) && entails([], equal(right, at(side))),
      );
      if (!stated && terms.some((term) => entails(others, equal(term, at(term))))) return undefined;

      const ratio = equal(side, stated?.right ?? at(side));
      const put = (whole: Expression): Expression =>
        replaced(whole, (part) => (part === side ? ratio.right : undefined));
      const rest = neededFor(claim, [...others, equal(put(proportion.left), put(proportion.right))]);
      return entails(rest, claim) ? { ratio, sources: neededFor(ratio, others), stated, rest } : undefined;
    }),
  );
}

function ratioIn(side: Expression): Operation[] {
  if (isOperation(side, 'Pow')) return ratioIn(side.args[0] as Expression);
  return isOperation(side, 'Div', 'SinOf', 'CosOf', 'TanOf') && side.args.every(isQuantity) ? [side] : [];
}

/** Leaves out each premise in turn, if the claim follows without it. */
function neededFor(claim: Equation, premises: Equation[]): Equation[] {
  return premises.reduce((kept, each) => {
    const fewer = kept.filter((premise) => premise !== each);
    return entails(fewer, claim) ? fewer : kept;
  }, premises);
}
