import { leastBy } from '../../../common/lists.ts';
import { addScaled, cleanSum } from '../../../common/polynomial.ts';
import { Echelon, type Sparse } from '../../algebra/echelon.ts';
import {
  type Expression,
  isQuantity,
  minus,
  over,
  type Quantity,
  quantitiesIn,
  signedSum,
} from '../../algebra/expression.ts';
import { type Form, linearForm } from '../../algebra/form.ts';
import { type Equation, equal } from '../../facts/claim.ts';
import { DUST } from '../../tolerances.ts';
import { type Chain, expressed } from './one-equation.ts';
import { isVariable, isWhole, substituted, valuesIn } from './rewrite.ts';

/** A sum as it is written, with its numbers not yet added up. */
interface Sum {
  terms: Sparse;
  numbers: number[];
}

/**
 * Where the premises fix a sum but not its terms, a person solves for nothing, and rewrites the sum by one premise after
 * another: CD + CE = (AC + BC)/2 = AB/2 = 16/2 = 8. Undefined for any other step.
 */
export function rewrittenSum(premises: readonly Equation[], claim: Equation): Chain[] | undefined {
  const quantities = [...quantitiesIn([...premises, claim].flatMap(({ left, right }) => [left, right]))];
  const forms = [claim, ...premises].flatMap(({ left, right }) => linearForm(minus(left, right)) ?? []);
  const [wanted, ...given] = forms as [Form, ...Form[]];
  const values = valuesIn(premises);
  const isOpen = quantities.length > premises.length && premises.length - values.size > 1;
  if (!isOpen || forms.length <= premises.length || quantities.some(isVariable)) return undefined;

  const byId = new Map(quantities.map((quantity) => [quantity.id, quantity]));
  const unknownsOf = ({ terms }: Pick<Sum, 'terms'>): number[] =>
    [...terms.keys()].filter((id) => !values.has(byId.get(id) as Quantity));
  const table = new Echelon((column) => column);
  for (const [index, form] of given.entries()) table.add(form, index);
  const unused = new Map(
    [...table.reduce(wanted).sources]
      .map(([index, factor]): [Form, number] => [given[index] as Form, factor])
      .filter(([form]) => unknownsOf(form).length > 0),
  );
  const start = linearForm(claim.left) as Form;
  const stages: Sum[] = [{ terms: start.terms, numbers: [start.constant] }];
  let wasLink = false;
  while (unused.size > 0) {
    const sum = stages.at(-1) as Sum;
    const moves = [...unused]
      .map(([form, factor]) => ({ form, next: plusMultiple(sum, form, factor) }))
      .filter(({ next }) => unknownsOf(sum).some((id) => sizeIn(next, id) < sizeIn(sum, id) - DUST));
    // The sum is kept short, and numbers come in last.
    const move = leastBy(moves, ({ form, next }) =>
      isLink(form) ? -1 : unknownsOf(next).length + (form.constant === 0 ? 0 : quantities.length),
    );
    if (!move) return undefined;
    // Several terms are exchanged for their equals in one go.
    if (wasLink && isLink(move.form) && sum.terms.size > 1) stages.pop();
    stages.push(move.next);
    wasLink = isLink(move.form);
    unused.delete(move.form);
  }
  const written = stages.slice(1).map((sum) => withCommonFactor(sum, byId));
  return [[claim.left, ...written, substituted(written.at(-1) ?? claim.left, values), claim.right]];
}

/** Two angles that are each 90° less a third are equal. Each is written in terms of that third one. */
export function byThirdQuantity(premises: readonly Equation[], { left, right }: Equation): Chain[] | undefined {
  const values = valuesIn(premises);
  const open = premises
    .map((each) => equal(substituted(each.left, values), substituted(each.right, values)))
    .filter((each) => quantitiesIn([each.left, each.right]).size > 0);
  if (!isQuantity(left) || !isQuantity(right) || open.length !== 2) return undefined;
  const [one, other] = [left, right].map((side, index) => {
    const own = open.find((each) => {
      const spoken = quantitiesIn([each.left, each.right]);
      return spoken.size === 2 && spoken.has(side) && !spoken.has(index === 0 ? right : left);
    });
    return own && expressed(own, side);
  });
  return one && other && [...one.chains, ...other.chains, [left, right]];
}

/** Such as AB = AC or AB = 2 · AM. */
const isLink = ({ terms, constant }: Form): boolean => terms.size === 2 && constant === 0;

const sizeIn = ({ terms }: Sum, id: number): number => Math.abs(terms.get(id) ?? 0);

/** The numbers that the sum has already are added up, and the new one stands beside them. */
function plusMultiple(sum: Sum, { terms, constant }: Form, factor: number): Sum {
  const next = new Map(sum.terms);
  addScaled(next, terms, factor);
  const total = sum.numbers.reduce((all, number) => cleanSum(all, number), 0);
  return { terms: next, numbers: [total, factor * constant] };
}

function withCommonFactor({ terms, numbers }: Sum, byId: ReadonlyMap<number, Quantity>): Expression {
  const [first = 1, ...others] = [...terms.values()].map(Math.abs);
  const factor = others.every((each) => Math.abs(each - first) < DUST) ? first : 1;
  const parts = [...terms].map(([id, coefficient]): [number, Expression | null] => {
    const [share, quantity] = [coefficient / factor, byId.get(id) as Quantity];
    return isUnitFraction(share)
      ? [Math.sign(share), over(quantity, Math.round(1 / Math.abs(share)))]
      : [share, quantity];
  });
  const inner = signedSum([...parts, ...numbers.map((number) => [number / factor, null] as const)]);
  return isUnitFraction(factor) ? over(inner, Math.round(1 / factor)) : signedSum([[factor, inner]]);
}

const isUnitFraction = (number: number): boolean => Math.abs(number) < 1 - DUST && isWhole(1 / number);
