import { firstResult } from '../../../common/lists.ts';
import {
  type Expression,
  evaluate,
  isQuantity,
  isSameExpression,
  type Operation,
  quantitiesIn,
} from '../../algebra/expression.ts';
import { type Equation, type Example, equal } from '../../facts/claim.ts';
import { CHECKER_AGREES } from '../../tolerances.ts';
import { entails } from '../entailment.ts';
import type { Chain } from './one-equation.ts';
import { isConstant, isOperation, isVariable, replaced, substituted, valuesIn } from './rewrite.ts';

/** A ratio, with how it gets its value, and the premises that are left once that value is put in. */
export interface KnownRatio {
  chain: Chain;
  premises: Equation[];
}

/** Where a ratio is known and its terms are not, as with sin A = 3/5 or AB = 2 · BC, a person puts in the ratio as a whole. */
export function knownRatio(premises: readonly Equation[], claim: Equation, solution: Example): KnownRatio | undefined {
  const values = valuesIn(premises);
  const spoken = quantitiesIn(premises.flatMap(({ left, right }) => [left, right]));
  if (premises.length - values.size < 2 || [...spoken].some(isVariable)) return undefined;
  const at = (expression: Expression): number => evaluate(expression, (each) => solution.get(each) as number);
  const proportions = premises.filter(({ left, right }) => !isConstant(left) && !isConstant(right));
  return firstResult(proportions, (proportion) =>
    firstResult([proportion.left, proportion.right].flatMap(ratioIn), (ratio) => {
      const others = premises.filter((each) => each !== proportion);
      const stated = others.find(({ left, right }) => isConstant(right) && isOperation(left, ratio.op));
      const terms = [...quantitiesIn([ratio])];
      if (terms.some((term) => values.has(term)) || !entails(others, equal(ratio, at(ratio)))) return undefined;
      if (!stated && terms.some((term) => entails(others, equal(term, at(term))))) return undefined;

      const isStated = stated && Math.abs(at(stated.right) / at(ratio) - 1) < CHECKER_AGREES;
      const value = isStated ? stated.right : at(ratio);
      const put = (side: Expression): Expression => replaced(side, (part) => (part === ratio ? value : undefined));
      let rest = [equal(put(proportion.left), put(proportion.right)), ...others];
      for (const each of others) {
        const fewer = rest.filter((premise) => premise !== each);
        if (entails(fewer, claim)) rest = fewer;
      }
      const between = isStated ? stated.left : inOneTerm(ratio, others);
      const chain = isSameExpression(ratio, between) ? [ratio, value] : [ratio, between, value];
      return entails(rest, claim) ? { chain, premises: rest } : undefined;
    }),
  );
}

function ratioIn(side: Expression): Operation[] {
  if (isOperation(side, 'Pow')) return ratioIn(side.args[0] as Expression);
  return isOperation(side, 'Div', 'SinOf', 'CosOf', 'TanOf') && side.args.every(isQuantity) ? [side] : [];
}

/** The ratio, with each term that a premise defines replaced: 2 · BC/BC. */
function inOneTerm(ratio: Expression, premises: readonly Equation[]): Expression {
  const definitions = premises.flatMap(({ left, right }) => (isQuantity(left) ? [[left, right] as const] : []));
  const rewritten = substituted(ratio, new Map(definitions));
  return quantitiesIn([rewritten]).size === 1 ? rewritten : ratio;
}
