import { type Quantity, quantitiesIn } from './algebra/expression.ts';
import type { ProofAttempt } from './attempt.ts';
import { equal, expressionsOf } from './facts/claim.ts';
import type { Typesetter } from './proof/statement.ts';
import type { SolverNote, Verdict } from './verdict.ts';

const MAX_LEARNED = 30;
const MAX_OPEN = 8;

/** What a search that did not reach the goal has to show. */
export function progressOf(
  { problem, search: { known } }: ProofAttempt,
  typesetter: Typesetter,
): Pick<Verdict, 'learned' | 'openQuantities' | 'notes'> {
  const { goal, givens } = problem;
  const stated = new Set(
    givens.flatMap(({ claim }) => (claim.kind === 'equation' && typeof claim.right === 'number' ? [claim.left] : [])),
  );
  const learned = (known.contradiction ? [] : known.figure.quantities)
    .filter((quantity) => !stated.has(quantity) && known.isKnown(quantity))
    .slice(0, MAX_LEARNED)
    .map((quantity) => typesetter.claim(equal(quantity, known.value(quantity) as number)));

  const wanted = quantitiesIn(goal ? ('find' in goal ? [goal.find] : goal.prove.flatMap(expressionsOf)) : []);
  const freeIn = (quantities: Iterable<Quantity>): Quantity[] =>
    [...quantities].flatMap((quantity) =>
      [...known.table.formOf(quantity.id).terms.keys()].map((id) => known.quantity(id)),
    );
  const direct = new Set(freeIn(wanted));
  const related = [
    ...known.figure.quantities.filter((quantity) => freeIn([quantity]).some((free) => direct.has(free))),
    ...known.nonlinear.flatMap(({ quantities }) =>
      freeIn(quantities).some((free) => direct.has(free)) ? quantities : [],
    ),
  ];
  const open = [...new Set([...direct, ...related])].filter(
    (quantity) => !known.isKnown(quantity) && !wanted.has(quantity),
  );

  const notes = [...known.undecided].flatMap(([quantity, values]): SolverNote[] => {
    if (!freeIn([quantity]).some((free) => direct.has(free) || open.includes(free))) return [];
    const choices = values.map((value) => typesetter.expression(value).text).join(' or ');
    return [
      {
        kind: 'several-values',
        message: `${typesetter.expression(quantity).text} may be ${choices}, and no literal says which.`,
      },
    ];
  });
  const shown = open.length > 0 ? open.slice(0, MAX_OPEN) : [...wanted].filter((quantity) => !known.isKnown(quantity));
  return { learned, openQuantities: shown.map((quantity) => typesetter.expression(quantity)), notes };
}
