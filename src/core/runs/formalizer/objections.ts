import type { AccountInput } from '../../audit/account/account.ts';
import { type Account, type Gap, identityOf } from '../../audit/account/entries.ts';
import { withProof } from '../../audit/account/standing.ts';
import { LIKELY_FAULT } from '../../audit/gaps.ts';
import { numbersOnPage } from '../../audit/numbers.ts';
import type { View } from '../../chat/chat.ts';
import { uniqueBy } from '../../common/lists.ts';
import { statedIn } from '../../compare/stated.ts';
import { centreOf } from '../../geometry/boxes.ts';
import { diagnose } from '../../language/diagnose.ts';
import { pointsIn } from '../../language/rename.ts';
import { numbersIn } from '../../language/term.ts';
import { type Formalization, type Literal, literalTexts } from '../../problem/formalization.ts';
import type { Verdict } from '../../solver/verdict.ts';
import { describePlace } from './view.ts';

export interface Objection {
  text: string;
  /** Set where the model may be right. It hears each of these once, since to insist would press it to say what is false. */
  doubt?: string;
}

const doubted = (text: string, doubt = text): Objection => ({ text, doubt });

/**
 * What the solver has against a formalization. A goal that merely does not follow is no objection: asking for more would
 * invite invented givens.
 */
export function solverObjections(formalization: Formalization, verdict: Verdict, account?: Account): Objection[] {
  const { status, notes, message } = verdict;
  const known = new Set(formalization.points.map(({ name }) => name));
  if (known.size > 0) for (const name of definedPoints(formalization)) known.add(name);
  const isTextbook = followsImpossibleFigure(verdict, account);
  const ofLiterals = literalTexts(formalization).flatMap((literal, index) => {
    const matters = status === 'solved' ? verdict.usedLiterals.includes(index) : !isTextbook;
    const found = diagnose(literal, known).flatMap(({ severity, message: fault }): Objection[] => {
      const text = `${literal}: ${fault}`;
      return severity === 'error' ? [{ text }] : matters ? [doubted(text, fault)] : [];
    });
    const unusable = notes.filter((note) => note.literal === index && ['unused', 'unresolved'].includes(note.kind));
    return found.length > 0 ? found : unusable.map((note) => doubted(note.message));
  });
  const clash = `${message} If the page really gives each of these, keep them: some printed figures are impossible.`;
  return [
    ...(status === 'invalid' ? [{ text: message }] : []),
    ...(status === 'inconsistent' && !isTextbook ? [doubted(clash)] : []),
    ...ofLiterals,
  ];
}

/** Literals that follow an impossible textbook figure are right as they are. */
function followsImpossibleFigure({ notes, clashingLiterals }: Verdict, account: Account | undefined): boolean {
  const isStated = (index: number): boolean => account?.supports[index]?.kind === 'stated';
  return (
    notes.some(({ kind }) => kind === 'impossible-figure') ||
    (clashingLiterals.length > 0 && clashingLiterals.every(isStated))
  );
}

/** Points that a literal fixes by other points. They need no keypoint, as the image of a corner in a fold. */
function definedPoints({ literals }: Formalization): string[] {
  return statedIn(literals)
    .flatMap(({ term }) => {
      if (term.name === 'IsReflectionOf') return term.args.slice(0, 2);
      if (term.name === 'IntersectAt') return term.args.slice(-1);
      return /^Is(?:Midpoint|Centroid|Incenter|Circumcenter|Orthocenter)Of$/.test(term.name)
        ? term.args.slice(0, 1)
        : [];
    })
    .map(({ name }) => name);
}

/** The gaps that a model can do something about, with places in the picture that it saw. */
export function gapObjections(
  page: AccountInput,
  verdict: Verdict,
  account: Account,
  view: View | undefined,
): Objection[] {
  const { formalization } = page;
  const { gaps } = withProof(account, verdict);
  const texts = literalTexts(formalization);
  const used = verdict.status === 'solved' ? verdict.usedLiterals : [];
  const inProof = new Set(used.flatMap((index) => pointsIn(texts[index] ?? '')));
  const defined = definedPoints(formalization);
  const hasUnreadWords = gaps.some(({ kind }) => kind === 'unread-clause');
  const seen = numbersOnPage(page);
  const hasUnseenNumber = (literal: Literal): boolean =>
    statedIn([literal]).some(({ term }) => numbersIn(term).some((number) => !seen.has(number)));
  const isInProof = ({ kind, points }: Gap): boolean => kind === 'keypoint' && points.some((name) => inProof.has(name));
  const isWorthSending = (gap: Gap): boolean => {
    const { kind, points, edits, confidence } = gap;
    if (kind === 'unchecked' || kind === 'unread-clause') return false;
    // Words that the parser cannot read may well state the literal, but not with a number that they lack.
    if (kind === 'unsupported')
      return edits.some((edit) => edit.kind === 'remove' && (!hasUnreadWords || hasUnseenNumber(edit.remove)));
    const isUndrawn = points.every((name) => defined.includes(name)) && edits.every((edit) => edit.kind !== 'place');
    if (kind === 'keypoint' && isUndrawn) return false;
    return confidence >= LIKELY_FAULT || isInProof(gap);
  };
  const describe = (gap: Gap): string => {
    const { kind, message, boxes, edits } = gap;
    const [place] = edits.flatMap((edit) => (kind === 'keypoint' && edit.kind === 'place' ? [edit.place] : []));
    const where = boxes[0] ? ` See ${describePlace(view, centreOf(boxes[0]))}.` : '';
    const said = place ? `${place.name} seems to be at ${describePlace(view, place)}.` : message + where;
    return `Check: ${said}${isInProof(gap) ? ' The proof rests on this point.' : ''}`;
  };
  // A point that is left off a long line makes a gap with every two points around it.
  const subjectOf = (gap: Gap): string => (gap.kind === 'incidence' ? `incidence ${gap.points[0]}` : identityOf(gap));
  return uniqueBy(gaps.filter(isWorthSending), subjectOf).map((gap) => doubted(describe(gap), subjectOf(gap)));
}
