import { namesSeveralOptions, optionIn } from './extract-option.ts';
import { type AnswerPassage, statementsOf } from './extract-statements.ts';
import { type StatedValue, valueIn } from './extract-value.ts';
import { sameWording, withoutMarkup } from './markup.ts';
import { isSameValue } from './value.ts';
import { numericValue, readNumber, UNIT, unitName } from './written-number.ts';

const REFUSAL =
  /^\W*(?:none|n\/a|unknown|undefined|undetermined|not (?:among|listed|in|one of|possible|enough)|no (?:solution|answer|correct)|(?:it )?cannot|impossible|insufficient)\b/i;

const GIVING_UP =
  /\b(?:I|we) (?:cannot|can['’]?t|do not|don['’]t|am unable to|are unable to) (?:say|tell|know|answer|determine|solve)\b[^.\d]{0,80}\.?\s*$/i;
const UNDECIDED =
  /\b(?:impossible|not possible|unable|no way|not enough information|cannot|can['’]t)(?: to)? (?:decide|determine|say|tell|know|choose) (?:which|what|whether)\b(?!.*\b(?:but|however|so)\b)/i;

/** The number that a reply gives as its answer. Like `extractChoice`, it is never told the gold. */
export function extractValue(reply: string): StatedValue | null {
  for (const statement of answersIn(reply)) {
    const value = valueIn(statement);
    if (value || isFinal(statement)) return value;
  }
  return null;
}

/** The index of the option that a reply names or, if it names none, the number that it gives. */
export function extractChoice(reply: string, choices: readonly string[]): number | StatedValue | null {
  const statements = answersIn(reply);
  for (const [rank, statement] of statements.entries()) {
    if (namesSeveralOptions(statement)) return null;
    const option = optionIn(statement, choices);
    if (option !== null) return option;
    const value = valueIn(statement);
    // "The closest option is C, though the answer should be 6√2" names its option after all.
    if (value)
      return (
        optionByUnit(statement, value, choices) ?? namedNearby(statements.slice(rank + 1), value, choices) ?? value
      );
    if (isFinal(statement)) return wordedOption(statements[rank + 1], statement, choices);
  }
  return null;
}

/** Whether a reply's most definite answer is these words. */
export function repeats(reply: string, words: string): boolean {
  return sameWording(answersIn(reply)[0]?.text ?? '', words);
}

/** Tells `12 cm` from `12 m`, which the number alone does not. */
function optionByUnit({ text }: AnswerPassage, { value }: StatedValue, choices: readonly string[]): number | null {
  const equal = [...choices.map(readNumber).entries()].filter(([, number]) =>
    isSameValue(number?.value ?? null, value),
  );
  const written = [...withoutMarkup(text).matchAll(new RegExp(`(?<=[\\d})π] *)${UNIT}`, 'g'))].at(-1)?.[0];
  if (equal.length < 2 || !written) return null;
  return equal.find(([, number]) => number?.unit === unitName(written))?.[0] ?? null;
}

function namedNearby(others: AnswerPassage[], { value }: StatedValue, choices: readonly string[]): number | null {
  if (choices.some((choice) => isSameValue(numericValue(choice), value))) return null;
  return others.map((statement) => optionIn(statement, choices)).find((option) => option !== null) ?? null;
}

/** In "E. The right answer is not listed", what sounds like a refusal is the text of option E, so E is the answer. */
function wordedOption(
  next: AnswerPassage | undefined,
  { kind }: AnswerPassage,
  choices: readonly string[],
): number | null {
  const option = kind === 'announced' && next ? optionIn(next, choices) : null;
  return option !== null && numericValue(choices[option] ?? '0') === null ? option : null;
}

/** A declared answer that is no number must not be replaced by a number from the working. */
function isFinal({ text, kind }: AnswerPassage): boolean {
  return (kind === 'marked' && text.trim() !== '') || (kind === 'announced' && REFUSAL.test(text));
}

/** A reply that ends by giving up has only the answers that it marked. */
function answersIn(reply: string): AnswerPassage[] {
  const hasGivenUp = GIVING_UP.test(reply.slice(-200));
  return statementsOf(reply).filter(({ kind, text }) => kind === 'marked' || !(hasGivenUp || UNDECIDED.test(text)));
}
