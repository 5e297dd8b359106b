import type { Account } from '../audit/account/entries.ts';
import { uniqueBy } from '../common/lists.ts';
import type { Premise } from '../solver/verdict.ts';
import { clauseOf, clausesOf, isIncidence, isOnLine } from './clauses.ts';
import { allOf, asWords, listed, type Prose, say } from './prose.ts';

/** In the order in which they are told. */
const OPENINGS = {
  question: 'The question tells us that',
  labels: 'The labels in the diagram tell us that',
  restated: 'An arc has the measure of its central angle, so the labels in the diagram show that',
  marks: 'The marks in the diagram show that',
  ink: 'The diagram shows that',
  unknown: 'It is given that',
};
type Source = keyof typeof OPENINGS;

/** A sentence for each source of the premises that literals give. Without an account, no source is known. */
export function givenSentences(premises: readonly Premise[], account: Account | undefined): Prose[] {
  const midpoints = premises.filter(({ relation }) => relation === 'midpoint').map(inAnyOrder);
  const goesWithoutSaying = (premise: Premise): boolean =>
    premise.relation === 'polygon' || (isOnLine(premise) && midpoints.includes(inAnyOrder(premise)));
  const givens = premises.filter((premise) => premise.literal !== undefined && !goesWithoutSaying(premise));
  const bySource = Map.groupBy(givens, (premise) => sourceOf(premise, account));
  return Object.entries(OPENINGS).flatMap(([source, opening]) => {
    const own = bySource.get(source as Source) ?? [];
    const reworded = [
      ...Map.groupBy(
        own.filter(({ stated }) => stated),
        ({ stated }) => stated?.text,
      ).values(),
    ];
    const clauses = [...reworded.map(withMeaning), ...clausesOf(own.filter(({ stated }) => !stated))];
    return clauses.length > 0 ? [say`${opening} ${allOf(clauses)}.`] : [];
  });
}

const inAnyOrder = ({ points = [] }: Premise): string => `${points.toSorted()}`;

function sourceOf({ literal = -1, latex }: Premise, account: Account | undefined): Source {
  const { kind, printedAt } = account?.supports[literal] ?? {};
  if (kind !== 'printed') return kind === 'stated' ? 'question' : kind === 'drawn' ? 'ink' : 'unknown';
  const isMarked = account?.items.some((item) => item.kind === 'mark' && item.literals.includes(literal));
  const isRestated = printedAt === (latex.includes('\\frown') ? 'angle' : 'arc');
  return isMarked ? 'marks' : isRestated ? 'restated' : 'labels';
}

/** What one literal states, and what the proof takes from it. That a chord's ends lie on the circle goes without saying. */
function withMeaning(premises: Premise[]): Prose {
  const stated = asWords(premises[0]?.stated as Premise);
  const meant = uniqueBy(premises, ({ text }) => text).filter(({ relation }) => !relation || !isIncidence(relation));
  return meant.length > 0 ? say`${stated} (so ${listed(meant.map(clauseOf))})` : stated;
}
