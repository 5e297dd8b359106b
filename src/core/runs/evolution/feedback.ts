import { type Formalization, type Literal, literalTexts } from '../../problem/formalization.ts';
import { similarity } from '../../similarity/similarity.ts';
import type { Verdict } from '../../solver/verdict.ts';
import { objectionsTo } from '../formalizer/formalize.ts';

const MOST_LISTED = 12;

/** What the parser, the solver and the ground truth say of a description. Free text gets none. */
export function symbolicFeedback(formalization: Formalization, verdict: Verdict, truth: Formalization): string[] {
  if (formalization.literals.length === 0) return [];
  const listed = (lead: string, texts: string[]): string[] =>
    texts.length > 0 ? [`${lead}: ${texts.slice(0, MOST_LISTED).join('; ')}`] : [];
  const textsOf = (literals: Literal[]): string[] => literals.map(({ text }) => text);
  const unused =
    verdict.status === 'solved'
      ? literalTexts(formalization).filter((_, index) => !verdict.usedLiterals.includes(index))
      : [];
  const difference =
    truth.literals.length > 0 ? similarity(formalization, truth, 'canonical') : { missing: [], extra: [] };
  return [
    ...objectionsTo(formalization, verdict),
    ...(verdict.status === 'unsolved' ? [`The solver cannot reach the goal. ${verdict.message}`] : []),
    ...listed("Givens that the solver's proof does not need", unused),
    ...listed('In the ground truth, but missing here', textsOf(difference.missing)),
    ...listed('Here, but not in the ground truth', textsOf(difference.extra)),
  ];
}
