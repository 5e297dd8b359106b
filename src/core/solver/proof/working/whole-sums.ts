import { firstResult } from '../../../common/lists.ts';
import { type Expression, isQuantity, sum } from '../../algebra/expression.ts';
import { type Equation, equal } from '../../facts/claim.ts';
import { isOperation } from './rewrite.ts';

const termsOf = (expression: Expression): Expression[] =>
  isOperation(expression, 'Add') ? expression.args.flatMap(termsOf) : [expression];

const eitherWay = ({ left, right }: Equation): [Expression, Expression][] => [
  [left, right],
  [right, left],
];

/** If `known` gives a sum of unknowns that stands in `other`, then `other` with the sum replaced, and the side that had it. */
export function withWholeSum(known: Equation, other: Equation): { equation: Equation; side: Expression } | undefined {
  return firstResult(eitherWay(known), ([whole, value]) => {
    const parts = termsOf(whole);
    if (parts.length < 2 || !parts.every(isQuantity)) return undefined;
    return firstResult(eitherWay(other), ([side, opposite]) => {
      const rest = termsOf(side).filter((term) => !parts.includes(term as (typeof parts)[number]));
      if (rest.length !== termsOf(side).length - parts.length) return undefined;
      return { equation: equal(opposite, sum(...rest, value)), side };
    });
  });
}
