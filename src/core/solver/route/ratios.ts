import { sidesOf } from '../../common/lists.ts';
import { type Expression, isQuantity, type Operation, type Quantity } from '../algebra/expression.ts';
import { type Equation, equal, expressionsOf } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { isOperation, isTrigonometric } from '../proof/working/rewrite.ts';
import { pythagoras } from '../theorems/triangles.ts';
import { isNonlinear, isValueOfRatio, type Lemma } from './lemmas.ts';
import type { Rulebook } from './rulebook.ts';

/** Adds the steps that carry a ratio from one equation to another, without the values of its terms. */
export function addRatioRules(book: Rulebook, known: Knowledge): void {
  const nonlinear = book.lemmas.all.filter(isNonlinear);
  for (const lemma of nonlinear.filter(({ rules }) => rules.length > 0)) addProportionRules(book, known, lemma);
  addTrigonometricRules(book, known, nonlinear);
}

/** Where one side of a proportion is known as a ratio, so is the other, and one of its terms gives the second. */
function addProportionRules(book: Rulebook, known: Knowledge, lemma: Lemma): void {
  const sides = expressionsOf(lemma.claim).flatMap((side) => {
    const quotient = isOperation(side, 'Pow') ? side.args[0] : side;
    const [top, bottom] = isOperation(quotient, 'Div') ? quotient.args : [];
    const ratio = isQuantity(top) && isQuantity(bottom) && known.table.ratio(top, bottom);
    if (!ratio) return [];
    const values = [top, bottom].flatMap((each) => book.valueLemma(each, known) ?? []);
    return { claim: equal(quotient as Expression, ratio), values };
  });
  if (sides.length < 2) return;
  for (const [given, found] of sidesOf(sides).filter(([{ values }]) => values.length === 0)) {
    const ratio = book.lemmas.of(given.claim);
    if (found.values.length === 0) book.addAlgebra(book.lemmas.of(found.claim), 'Substitution', [lemma, ratio]);
    for (const [value, other] of sidesOf(found.values))
      book.addAlgebra(value, 'Solving an equation', [lemma, ratio, other]);
  }
}

const ratioIn = ({ claim }: Lemma): Operation => (claim as Equation).left as Operation;

/** Such as tan ∠A = BC/AC or tan ∠A = 3/4. */
function isTrigonometricRatio(lemma: Lemma): boolean {
  return isTrigonometric(ratioIn(lemma)) && isQuantity(ratioIn(lemma).args[0]);
}

/** A sine that is given or sought is a ratio of sides, and its angle is never worked out. */
function addTrigonometricRules(book: Rulebook, known: Knowledge, nonlinear: readonly Lemma[]): void {
  const ratios = nonlinear.filter(isTrigonometricRatio);
  const ofSides: Lemma[] = [];
  for (const number of ratios.filter(isValueOfRatio)) {
    for (const definition of ratios.filter(
      (each) => !isValueOfRatio(each) && ratioIn(each).op === ratioIn(number).op,
    )) {
      const angles = [number, definition].map((each) => ratioIn(each).args[0]) as [Quantity, Quantity];
      if (!known.same(...angles)) continue;
      const sameAngle = book.lemmas.of(equal(...angles));
      const sides = book.lemmas.of(equal((definition.claim as Equation).right, (number.claim as Equation).right));
      const values = sides.quantities.flatMap((each) => book.valueLemma(each, known) ?? []);
      ofSides.push(sides);
      book.addAlgebra(sides, 'Substitution', [definition, sameAngle, number]);
      book.addAlgebra(number, 'Substitution', [definition, sameAngle, sides]);
      if (values.length < sides.quantities.length) continue;
      book.addAlgebra(number, 'Substitution', [definition, sameAngle, ...values]);
      for (const [value, other] of sidesOf(values))
        book.addAlgebra(value, 'Solving an equation', [definition, sameAngle, number, other]);
    }
  }
  const isPythagorean = ({ rules }: Lemma): boolean =>
    rules.some(({ reason }) => reason.by === 'theorem' && reason.theorem === pythagoras);
  for (const squares of nonlinear.filter(isPythagorean)) addPythagoreanRules(book, known, squares, ofSides);
}

/** With the ratio of two sides of a right triangle, the third side gives both, and each other ratio follows. */
function addPythagoreanRules(book: Rulebook, known: Knowledge, squares: Lemma, ofSides: readonly Lemma[]): void {
  const own = ofSides.filter(({ quantities }) => quantities.every((side) => squares.quantities.includes(side)));
  for (const ratio of own) {
    for (const other of own.filter((each) => each !== ratio))
      book.addAlgebra(other, 'Solving an equation', [squares, ratio]);
    const third = squares.quantities.find((side) => !ratio.quantities.includes(side));
    const given = third && book.valueLemma(third, known);
    for (const value of ratio.quantities.flatMap((side) => book.valueLemma(side, known) ?? []))
      if (given) book.addAlgebra(value, 'Solving an equation', [squares, ratio, given]);
  }
}
