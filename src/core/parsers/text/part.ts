import type { Clause } from './phrase.ts';
import { type TextToken, wordingOf } from './tokens.ts';

/** A run of a question's tokens. Together the parts hold every token once. */
export type Part = { tokens: TextToken[] } /** A `mention` only names figures, and has no verb. */ & (
  | { kind: 'clause'; clause: Clause; form?: 'equation' | 'mention' }
  /** Punctuation, and words that only join clauses. */
  | { kind: 'link' }
  /** `mentions` are true whatever the words say: "square ABCD" is a square. */
  | { kind: 'unread'; mentions: string[] }
);

export const BREAKS = '. , ; : ? ! ( )'.split(' ');

/** A pattern for any of these whole words in a wording. */
export const anyOf = (words: string): RegExp => new RegExp(`(?:^| )(?:${words})(?= |$)`);

export const wording = (part: Part | undefined): string => wordingOf(part?.tokens ?? []);

export const isBreak = (part: Part | undefined): boolean => part?.kind === 'link' && BREAKS.includes(wording(part));

export const literalsOf = (part: Part | undefined): readonly string[] =>
  part?.kind === 'clause' ? part.clause.literals : [];

export const isRequest = (part: Part | undefined): boolean =>
  literalsOf(part).some((literal) => /^(?:Find|Prove)\(/.test(literal));

export const isUnreadRequest = (part: Part): boolean =>
  part.kind === 'unread' && /^(?:find|what|how) /.test(wording(part));
