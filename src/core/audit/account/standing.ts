import type { Box } from '../../geometry/boxes.ts';
import { outcomeOf } from '../../grading/outcome.ts';
import type { AnswerKey } from '../../grading/value.ts';
import { pointsIn } from '../../language/rename.ts';
import type { Verdict } from '../../solver/verdict.ts';
import { type Account, type Gap, gap } from './entries.ts';

/**
 * - `verified`: the labels prove the key, and their account has no gap.
 * - `approved`: they prove the key, and a person's approval closes the gaps. It counts as verified.
 * - `proved`: they prove the key, and a gap is open.
 * - `open`: they do not prove the key.
 */
export type Standing = 'verified' | 'approved' | 'proved' | 'open';

export const STANDING_NAMES: Record<Standing, string> = {
  verified: 'Verified',
  approved: 'Verified by approval',
  proved: 'Proved, with gaps',
  open: 'Open',
};

export function isVerified(standing: Standing): boolean {
  return standing === 'verified' || standing === 'approved';
}

export function provesKey(verdict: Verdict, key: AnswerKey): boolean {
  return outcomeOf(verdict, key) === 'right';
}

export function standingFrom(isProved: boolean, gaps: number, isApproved: boolean): Standing {
  if (!isProved) return 'open';
  return gaps === 0 ? 'verified' : isApproved ? 'approved' : 'proved';
}

/**
 * The account with the gaps that depend on the proof: what it assumes and the page does not mark, and the doubtful
 * drafts that it does not use. One that it uses is borne out if the key is reached, and so is all else that the
 * same text says, such as the other points of a named line.
 */
export function withProof(account: Account, verdict: Verdict): Account {
  const used = verdict.usedLiterals.flatMap((literal) => account.supports[literal]?.boxes ?? []);
  const isUsed = ({ left, top }: Box): boolean => used.some((box) => box.left === left && box.top === top);
  const isBorneOut = (literal: number, boxes: readonly Box[]): boolean =>
    verdict.usedLiterals.includes(literal) || (boxes.length > 0 && boxes.every(isUsed));
  const doubts = account.supports.flatMap(({ isDoubtful, boxes }, literal) =>
    isDoubtful && !isBorneOut(literal, boxes)
      ? gap(
          'doubtful',
          'A machine drafted this literal from a reading that it is unsure of, and no proof bears it out.',
          { literal, boxes, confidence: 0.5 },
        )
      : [],
  );
  return { ...account, gaps: [...account.gaps, ...doubts, ...assumptionGaps(verdict)] };
}

function assumptionGaps({ status, assumptions, assumedLiterals, determined }: Verdict): Gap[] {
  if (status !== 'solved' || assumptions.length === 0 || determined) return [];
  const points = [...new Set(assumedLiterals.flatMap((text) => pointsIn(text)))];
  return [gap('assumption', `The proof assumes what the page does not mark. ${assumptions.join('. ')}.`, { points })];
}
