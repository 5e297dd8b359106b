import { plainText } from '../../language/typeset.ts';
import type { Rollout } from './step.ts';

const RUN_OF_WORDS = 7;
/** Any general advice about geometry may use these. */
const COMMON_NUMBERS = new Set(['0', '1', '2', '3', '4', '30', '45', '60', '90', '180', '360']);

function wordsOf(text: string): string[] {
  return (
    plainText(text)
      .toLowerCase()
      .match(/[\p{L}\d]+(?:\.\d+)?/gu) ?? []
  );
}

function numbersOf(text: string): Set<string> {
  return new Set(text.match(/(?<![\w.])\d+(?:\.\d+)?/g)?.filter((number) => !COMMON_NUMBERS.has(number)));
}

/** What a child has taken from the problems shown to the reflector, and its parent did not have already. */
export function findQuotes(
  policy: string,
  parent: string,
  shown: readonly Pick<Rollout, 'id' | 'text' | 'description' | 'gold'>[],
): string[] {
  const [words, parentWords] = [policy, parent].map((text) => ` ${wordsOf(text).join(' ')} `) as [string, string];
  const isNew = (phrase: string): boolean => words.includes(` ${phrase} `) && !parentWords.includes(` ${phrase} `);
  // A list's own numbering is no quotation.
  const fresh = [...numbersOf(policy.replace(/^\W*\d+[.)]\s/gm, ''))].filter(
    (number) => !numbersOf(parent).has(number),
  );
  return shown.flatMap(({ id, text, description, gold }) => {
    const own = wordsOf(text);
    const run = Math.min(RUN_OF_WORDS, own.length);
    const phrases = run < 5 ? [] : own.slice(run - 1).map((_, start) => own.slice(start, start + run).join(' '));
    const quoted = phrases.find(isNew);
    const answer = fresh.find((number) => numbersOf(gold).has(number));
    const givens = fresh.filter((number) => numbersOf(`${text}\n${description}`).has(number));
    return [
      ...(quoted ? [`Has words of problem ${id}: “${quoted}”.`] : []),
      ...(answer ? [`Has the answer of problem ${id}: ${answer}.`] : []),
      ...(givens.length > 1 ? [`Has numbers of problem ${id}: ${givens.join(', ')}.`] : []),
    ];
  });
}
