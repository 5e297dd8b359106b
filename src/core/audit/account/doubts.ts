import { pointsIn } from '../../language/rename.ts';
import type { Literal } from '../../problem/formalization.ts';
import { quoted } from '../../solver/reading/entries.ts';
import type { Verdict } from '../../solver/verdict.ts';
import type { Account, Gap } from './entries.ts';

/** Something that a machine did not read, or read unsurely. */
export interface Doubt {
  message: string;
  /** It matters only to a proof that uses one of these. Null if it may change any answer. */
  literals: string[] | null;
}

/**
 * The doubts about the `drafted` literals, from their account. A gap in a person's labels is no doubt, since it may as
 * well be the parsers' own failing.
 */
export function doubtsOf(
  { gaps, supports }: Account,
  literals: readonly Literal[],
  drafted: readonly string[],
): Doubt[] {
  const drafts = literals.filter(({ text }) => drafted.includes(text));
  // A draft may have no literal at all of the question, or of the picture, just because that was not read.
  const isAllDraft = drafts.length === literals.length;
  const isOfDraft = ({ kind, literal, span }: Gap): boolean =>
    literal === undefined
      ? (isAllDraft && kind !== 'unchecked') || drafts.some(({ origin }) => origin === (span ? 'text' : 'diagram'))
      : drafted.includes(literals[literal]?.text ?? '');
  const doubtOf = (gap: Gap): Doubt => {
    const hit = drafts.filter((draft) => mayBeWrong(draft, gap, literals));
    return { message: gap.message, literals: hit.length === literals.length ? null : hit.map(({ text }) => text) };
  };
  const unsure = literals.filter((_, index) => supports[index]?.isDoubtful);
  return [
    ...gaps.filter(isOfDraft).map(doubtOf),
    ...unsure.map(({ text }) => ({ message: `The parser is unsure of ${quoted(text)}.`, literals: [text] })),
  ];
}

function mayBeWrong({ text }: Literal, { kind, literal, points }: Gap, literals: readonly Literal[]): boolean {
  if (literal !== undefined) return text === literals[literal]?.text;
  if (kind === 'keypoint' || kind === 'undrawn') return pointsIn(text).some((name) => points.includes(name));
  return true;
}

/** The verdict with the doubts that could change its answer. Without a proof, every one could. */
export function withDoubts(verdict: Verdict, doubts: readonly Doubt[], literals: readonly Literal[]): Verdict {
  const used = new Set(verdict.usedLiterals.map((index) => literals[index]?.text));
  const bearing = doubts.filter(
    (doubt) => verdict.status !== 'solved' || !doubt.literals || doubt.literals.some((text) => used.has(text)),
  );
  return { ...verdict, doubts: [...new Set(bearing.map(({ message }) => message))] };
}
