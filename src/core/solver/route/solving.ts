import {
  degreeOf,
  type Expression,
  evaluate,
  isQuantity,
  type Operation,
  type Operator,
  type Quantity,
  quantitiesIn,
} from '../algebra/expression.ts';
import { type Equation, equal, expressionsOf } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { ARITHMETIC_NOISE } from '../tolerances.ts';
import { isNonlinear, type Lemma } from './lemmas.ts';
import type { Rulebook } from './rulebook.ts';

// A search solves each equation once, for what is unknown at that moment. A proof may want it solved for any quantity.

/** Adds the ways of solving each derived equation with the values of its other quantities. */
export function addSolvingRules(book: Rulebook, known: Knowledge): void {
  const all = book.lemmas.all.filter(({ claim, value }) => claim.kind === 'equation' && value === undefined);
  const stated = all.filter(({ rules }) => rules.some(({ reason }) => reason.by !== 'algebra'));
  const namings = all.filter(isNaming);
  const valuesOf = (quantities: readonly Quantity[]): Lemma[] | undefined => {
    const values = quantities.map((quantity) => book.valueLemma(quantity, known));
    return values.includes(undefined) ? undefined : (values as Lemma[]);
  };
  for (const lemma of all) {
    const values = valuesOf(lemma.quantities);
    if (!values) continue;
    if (isNonlinear(lemma) && (lemma.neededBy.length > 0 || book.goals.includes(lemma)) && !stated.includes(lemma))
      book.addAlgebra(lemma, 'Evaluation', values);
    if (lemma.rules.length === 0) continue;
    for (const value of values.filter((each) => dependsOn(lemma, each, values) && !isUnderSine(lemma, each)))
      book.addAlgebra(value, 'Solving an equation', [lemma, ...values.filter((each) => each !== value)]);
    if (!isNonlinear(lemma)) continue;
    const own = namings.filter((naming) => lemma.quantities.some((each) => each === namedBy(naming)));
    for (const [variable, links] of Map.groupBy(own, variableOf)) {
      const solved = book.valueLemma(variable, known);
      const others = values.filter(
        (each) => each !== solved && !links.some((link) => link.quantities.includes(each.quantities[0] as Quantity)),
      );
      const fixesIt = values.some((each) => !others.includes(each) && dependsOn(lemma, each, values));
      if (solved && fixesIt && !links.some((link) => isUnderSine(lemma, link)))
        book.addAlgebra(solved, 'Solving an equation', [lemma, ...links, ...others]);
    }
  }
  for (const lemma of all.filter(({ rules }) => rules.length > 0)) addProportionRules(book, known, lemma);
  addRatioRules(book, known, all.filter(isTrigonometricRatio));
}

const variableOf = ({ quantities }: Lemma): Quantity => quantities.find(({ kind }) => kind === 'variable') as Quantity;
const namedBy = ({ quantities }: Lemma): Quantity | undefined => quantities.find(({ kind }) => kind !== 'variable');

/** A given such as AB = 2x + 1. */
function isNaming(lemma: Lemma): boolean {
  return lemma.isGiven && lemma.quantities.length === 2 && Boolean(variableOf(lemma) && namedBy(lemma));
}

/** Whether the equation fails once this value is changed a little. */
function dependsOn({ claim, form }: Lemma, changed: Lemma, values: readonly Lemma[]): boolean {
  if (form) return form.terms.has((changed.quantities[0] as Quantity).id);
  const at = (side: Expression): number =>
    evaluate(side, (quantity) => {
      const lemma = values.find(({ quantities }) => quantities[0] === quantity) as Lemma;
      return (lemma.value as number) * (lemma === changed ? 0.9 : 1);
    });
  const [left, right] = [at((claim as Equation).left), at((claim as Equation).right)];
  return !(Math.abs(left - right) <= ARITHMETIC_NOISE * Math.abs(left));
}

/** A sine leaves its angle two values. The search's own step has the reason to rule one out. */
function isUnderSine({ claim }: Lemma, { quantities }: Lemma): boolean {
  const holds = (expression: Expression): boolean =>
    typeof expression === 'object' &&
    expression.op !== 'quantity' &&
    (expression.op === 'SinOf'
      ? quantities.some((each) => quantitiesIn(expression.args).has(each))
      : expression.args.some(holds));
  return expressionsOf(claim).some(holds);
}

/** Where one side of a proportion is known as a ratio, so is the other, though its terms have no values. */
function addProportionRules(book: Rulebook, known: Knowledge, lemma: Lemma): void {
  if (!isNonlinear(lemma)) return;
  const [left, right] = expressionsOf(lemma.claim).map((side) => {
    const quotient = isOperation(side, 'Pow') ? side.args[0] : side;
    const [top, bottom] = isOperation(quotient, 'Div') ? quotient.args : [];
    const ratio = isQuantity(top) && isQuantity(bottom) && !known.isKnown(top) && known.table.ratio(top, bottom);
    return ratio ? book.lemmas.of(equal(quotient as Expression, ratio)) : undefined;
  });
  if (!left || !right) return;
  book.addAlgebra(left, 'Substitution', [lemma, right]);
  book.addAlgebra(right, 'Substitution', [lemma, left]);
}

const isOperation = (expression: Expression | undefined, op: Operator): expression is Operation =>
  typeof expression === 'object' && expression.op === op;

const ratioIn = ({ claim }: Lemma): Operation => (claim as Equation).left as Operation;

/** Such as tan ∠A = BC/AC or tan ∠A = 3/4. */
function isTrigonometricRatio(lemma: Lemma): boolean {
  const { op, args } = ratioIn(lemma);
  return (op === 'SinOf' || op === 'CosOf' || op === 'TanOf') && isQuantity(args[0]);
}

/** A sine that is given or sought is a ratio of sides, and its angle is never worked out. */
function addRatioRules(book: Rulebook, known: Knowledge, ratios: readonly Lemma[]): void {
  const isNumber = ({ claim }: Lemma): boolean => degreeOf((claim as Equation).right) === 0;
  for (const number of ratios.filter(isNumber)) {
    for (const definition of ratios.filter((each) => !isNumber(each) && ratioIn(each).op === ratioIn(number).op)) {
      const angles = [number, definition].map((each) => ratioIn(each).args[0]) as [Quantity, Quantity];
      if (!known.same(...angles)) continue;
      const sameAngle = book.lemmas.of(equal(...angles));
      const sides = book.lemmas.of(equal((definition.claim as Equation).right, (number.claim as Equation).right));
      const values = sides.quantities.flatMap((each) => book.valueLemma(each, known) ?? []);
      book.addAlgebra(sides, 'Substitution', [definition, sameAngle, number]);
      book.addAlgebra(number, 'Substitution', [definition, sameAngle, sides]);
      if (values.length < sides.quantities.length) continue;
      book.addAlgebra(number, 'Substitution', [definition, sameAngle, ...values]);
      for (const value of values)
        book.addAlgebra(value, 'Solving an equation', [
          definition,
          sameAngle,
          number,
          ...values.filter((each) => each !== value),
        ]);
    }
  }
}
