import { type Formalization, type Literal, literalTexts } from '../../problem/formalization.ts';
import { similarity } from '../../similarity/similarity.ts';
import type { Verdict } from '../../solver/verdict.ts';
import { solverObjections } from '../formalizer/objections.ts';
import { isMalformed } from '../formalizer/read-literals.ts';

const MOST_LISTED = 12;

/**
 * What the parser, the solver and the ground truth say of a description. Free text gets none. `truth` names its points
 * as the description does. `isAnnotated` says that the description's writer saw the keypoints' names.
 */
export function symbolicFeedback(
  formalization: Formalization,
  verdict: Verdict,
  truth: Formalization,
  isAnnotated: boolean,
): string[] {
  if (formalization.literals.length === 0) return [];
  const listed = (lead: string, texts: string[]): string[] =>
    texts.length > 0 ? [`${lead}: ${texts.slice(0, MOST_LISTED).join('; ')}`] : [];
  const textsOf = (literals: Literal[]): string[] => literals.map(({ text }) => text);
  const unused =
    verdict.status === 'solved'
      ? literalTexts(formalization).filter((_, index) => !verdict.usedLiterals.includes(index))
      : [];
  const parsed = formalization.literals.filter(({ text }) => !isMalformed(text));
  const lacking = parsed.length < formalization.literals.length ? 'not among the literals that parse' : 'missing here';
  const difference =
    truth.literals.length > 0
      ? similarity({ ...formalization, literals: parsed }, truth, 'canonical')
      : { missing: [], extra: [] };
  const objections = solverObjections(isAnnotated ? formalization : { ...formalization, points: [] }, verdict);
  return [
    ...objections.slice(0, MOST_LISTED).map(({ text }) => text),
    ...(verdict.status === 'unsolved' ? [`The solver cannot reach the goal. ${verdict.message}`] : []),
    ...listed("Givens that the solver's proof does not need", unused),
    ...listed(`In the ground truth, but ${lacking}`, textsOf(difference.missing)),
    ...listed('Here, but not in the ground truth', textsOf(difference.extra)),
  ];
}
