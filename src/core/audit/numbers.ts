import { statedIn } from '../compare/stated.ts';
import { numbersIn } from '../language/term.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import type { AuditCase } from './case.ts';

const NUMBER_WORDS =
  'zero one two|twice|double|half|bisect three|third|triple four|quarter five six seven eight nine ten'.split(' ');

/** A comma may group thousands or part a list, so both count. */
export function writtenNumbers(text: string): number[] {
  return [text, text.replace(/(?<=\d),\s?(?=\d{3})/g, '')]
    .flatMap((each) => each.match(/\d*\.?\d+/g) ?? [])
    .map(Number);
}

/** Every number that the question writes, spells or implies, or that the diagram prints. A right angle needs none. */
export function numbersOnPage({ text, reading }: Pick<AuditCase, 'text' | 'reading'>): Set<number> {
  return new Set([
    90,
    ...[text, ...(reading?.texts ?? []).map((printed) => printed.text)].flatMap(writtenNumbers),
    ...[...NUMBER_WORDS.keys()].filter((number) => new RegExp(`\\b(?:${NUMBER_WORDS[number]})`, 'i').test(text)),
    ...statedIn(parseText(text).map((literal) => ({ text: literal }))).flatMap(({ term }) => numbersIn(term)),
  ]);
}
