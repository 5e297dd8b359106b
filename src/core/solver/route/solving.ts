import { only } from '../../common/lists.ts';
import { type Expression, evaluate, type Quantity, quantitiesIn } from '../algebra/expression.ts';
import { formExpression } from '../algebra/form.ts';
import { LinearTable } from '../algebra/linear.ts';
import { type Equation, equal, expressionsOf } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { isVariable } from '../proof/working/rewrite.ts';
import { segmentAddition } from '../theorems/lines.ts';
import { isAcute } from '../theorems/shortcuts/triangles.ts';
import { ARITHMETIC_NOISE } from '../tolerances.ts';
import { isNonlinear, type Lemma } from './lemmas.ts';
import type { Rulebook } from './rulebook.ts';

/**
 * Adds the ways of solving each equation with the values of its other quantities. A search solves it only once, for what is
 * unknown at that moment.
 */
export function addSolvingRules(book: Rulebook, known: Knowledge): void {
  const { all } = book.lemmas;
  const labelled = tableOfLabels(all, known.figure.quantities);
  for (const lemma of all.filter(({ claim, value }) => claim.kind === 'equation' && value === undefined)) {
    const values = lemma.quantities.flatMap((quantity) => book.valueLemma(quantity, known) ?? []);
    if (values.length < lemma.quantities.length) continue;
    const isStated = lemma.rules.some(({ reason }) => reason.by !== 'algebra');
    const solvable = lemma.rules.length > 0 ? values.filter((each) => dependsOn(lemma, each, values)) : [];
    if (isNonlinear(lemma) && !isStated) book.addAlgebra(lemma, 'Evaluation', values);
    // A sine leaves its angle two values, unless the angle is known to be acute.
    const solving = (found: readonly Lemma[], links: Lemma[]): Lemma[] => [
      lemma,
      ...links,
      ...values.filter((each) => !found.includes(each)),
      ...found.filter((each) => isUnderSine(lemma, each)).map((each) => book.lemmas.of(isAcute(quantityOf(each)))),
    ];
    for (const value of solvable) book.addAlgebra(value, 'Solving an equation', solving([value], []));
    if (!isNonlinear(lemma)) continue;
    for (const [variable, own] of Map.groupBy(solvable, (each) => variableIn(each, labelled, known))) {
      const solved = variable && book.valueLemma(variable, known);
      if (!solved) continue;
      const links = own
        .map(quantityOf)
        .map((each) => book.lemmas.of(equal(each, formExpression(labelled.formOf(each.id), known.figure.quantities))));
      book.addAlgebra(solved, 'Solving an equation', solving(own, links));
    }
  }
}

const quantityOf = ({ quantities }: Lemma): Quantity => quantities[0] as Quantity;

/** What a pupil writes on the figure first: the givens, and the sums of the parts of a segment. */
function tableOfLabels(lemmas: readonly Lemma[], quantities: readonly Quantity[]): LinearTable {
  const table = new LinearTable(quantities);
  for (const { form, isGiven, rules } of lemmas) {
    const isPlain =
      isGiven || rules.some(({ reason }) => reason.by === 'theorem' && reason.theorem === segmentAddition);
    const rest = form && isPlain ? table.reduce(form) : undefined;
    if (rest && rest.terms.size > 0) table.insert(rest);
  }
  return table;
}

/** The one variable in terms of which the table has the quantity of this value. */
function variableIn(value: Lemma, table: LinearTable, known: Knowledge): Quantity | undefined {
  const free = only([...table.formOf(quantityOf(value).id).terms.keys()].map((id) => known.quantity(id)));
  return free && isVariable(free) ? free : undefined;
}

/** Whether the equation fails once this value is changed a little. */
function dependsOn({ claim, form }: Lemma, changed: Lemma, values: readonly Lemma[]): boolean {
  if (form) return form.terms.has(quantityOf(changed).id);
  const at = (side: Expression): number =>
    evaluate(side, (quantity) => {
      const lemma = values.find(({ quantities }) => quantities[0] === quantity) as Lemma;
      return (lemma.value as number) * (lemma === changed ? 0.9 : 1);
    });
  const [left, right] = [at((claim as Equation).left), at((claim as Equation).right)];
  return !(Math.abs(left - right) <= ARITHMETIC_NOISE * Math.abs(left));
}

function isUnderSine({ claim }: Lemma, { quantities }: Lemma): boolean {
  const holds = (expression: Expression): boolean =>
    typeof expression === 'object' &&
    expression.op !== 'quantity' &&
    (expression.op === 'SinOf'
      ? quantities.some((each) => quantitiesIn(expression.args).has(each))
      : expression.args.some(holds));
  return expressionsOf(claim).some(holds);
}
