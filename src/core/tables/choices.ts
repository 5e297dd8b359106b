import { InputError } from '../common/errors.ts';
import { leastBy } from '../common/lists.ts';
import { choiceIndex, choiceLetter } from '../problem/fields.ts';
import { cellAt, hasValue, isRecord, type Row, turnIn, turnsBy } from './columns.ts';
import { type Mapping, splitColumns } from './mapping.ts';
import { unpacked } from './packed.ts';
import { cellText, excerpt } from './problem-cells.ts';

const label = (letter: string): string => String.raw`(?:[(（[]${letter}[)）\]][.:]?|${letter}\s?[.:：．)）、])`;
const LABELLED = new RegExp(String.raw`^\s*(?=\W?([A-Z]))${label('[A-Z]')}\s*(.*)$`, 'is');
const IMAGE_TAG = /<\|?image[ _]?\d*\|?>/gi;
/** What stands between one choice and the next one's letter, the surest first. */
const SEPARATORS = [String.raw`\n\s*`, String.raw`[;；|]\s*`, String.raw`\s+`, String.raw`(?<![A-Za-z\\∠△])`];
const MOST_CHOICES = 10;
const NEXT_LABELS = SEPARATORS.map((separator) =>
  Array.from({ length: MOST_CHOICES }, (_, index) => {
    const letter = choiceLetter(index + 1);
    return [letter, letter.toLowerCase()].map((each) => new RegExp(separator + label(each)));
  }),
);
const FIRST_LABEL = new RegExp(String.raw`(?<![A-Za-z\\∠△(（[])${label('A')}`, 'g');
const HEADING = /(?:(?:answer )?choices|options|选项)\s*[:：]?\s*$/i;
/** After these a list may begin: the end of a sentence, a blank to fill in, or a line's start. */
const BEFORE_LIST = /(?:[.?!:=_。？：)）\n]|[.?]\$)\s*$/;
const WORD = /(?<![\\a-zA-Z])[a-z]{2,}\s+\S|\s(?!cm|mm|km|ft|pi)[a-z]{2,}$|\p{Script=Han}{3}/u;
const TASK = /^(?:find|prove|show|calculate|compute|determine|what|how|求|证明)(?![a-z])/i;

/** Very long padding means nothing, and would make the search for a list take seconds. */
function tidied(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/\s{100,}/g, (padding) => (padding.includes('\n') ? '\n' : ' '))
    .trim();
}

/** Without their letters, if all have them in order. */
function unlabelled(choices: string[]): string[] | undefined {
  const parts = choices.map((choice) => LABELLED.exec(choice));
  const isInOrder = parts.length > 1 && parts.every((part, index) => choiceIndex(part?.[1] ?? null) === index);
  return isInOrder ? parts.map((part) => part?.[2]?.trim() ?? '') : undefined;
}

/** Cuts a text that begins with the letter A before B, then before C, and so on. */
function splitAtLetters(text: string): string[] | undefined {
  const letterCase = Number(/^\W?a/.test(text));
  const splits = NEXT_LABELS.map((labels) => {
    const pieces = [text];
    for (const patterns of labels) {
      const rest = pieces.at(-1) ?? '';
      const at = rest.search(patterns[letterCase] as RegExp);
      if (at < 0) break;
      pieces.splice(-1, 1, rest.slice(0, at).replace(/[\s,，;；|]+$/, ''), rest.slice(at).replace(/^[\s;；|]+/, ''));
    }
    return pieces;
  });
  return unlabelled(leastBy(splits, ({ length }) => -length) ?? []);
}

/** Choices without letters in one text. Two numbers around a comma may be one decimal, and are not divided. */
function splitPlain(text: string): string[] | undefined {
  const isBalanced = (piece: string): boolean => piece.split(/[([{]/).length === piece.split(/[)\]}]/).length;
  return [/\s*\n\s*/, /\s*\|\s*/, /\s*(?<!\\)[;；]\s*/, /\s*(?<!\\),\s+|[，、]/, /(?<!\\),(?!0\d)/]
    .map((separator) =>
      text
        .replace(/^\[(.*)\]$/s, '$1')
        .split(separator)
        .filter(Boolean),
    )
    .find((pieces, index, all) => pieces.length > (index === all.length - 1 ? 2 : 1) && pieces.every(isBalanced));
}

/** From a list, from a record by letter, from one column each, or from one text. */
export function choicesIn(row: Row, written: string | undefined, columns: readonly string[]): string[] {
  const cells = written ? splitColumns(written, columns).map((column) => cellAt(row, column)) : [];
  const whole = cells.length === 1 ? unpacked(cells[0]) : cells;
  if (!hasValue(whole)) return [];
  if (!Array.isArray(whole) && !isRecord(whole)) {
    const text = tidied(cellText(whole, 'cell of choices'));
    const listed = splitAtLetters(text) ?? splitPlain(text);
    if (!listed) throw new InputError(`The choices are not a list (found ${excerpt(whole)}).`);
    return listed;
  }
  const choices = itemsOf(whole).map((choice) =>
    cellText(isRecord(choice) ? (choice.text ?? choice) : choice, 'choice').trim(),
  );
  // An empty one in the middle stays, since the key counts it. "None" may be a choice, unlike what pandas writes.
  const filled = choices.slice(0, choices.findLastIndex((choice) => !/^(?:|nan|null|<na>)$/i.test(choice)) + 1);
  return unlabelled(filled) ?? filled;
}

/** A record holds the choices by letter, or as a list of texts beside a list of letters. */
function itemsOf(whole: unknown[] | Row): unknown[] {
  if (Array.isArray(whole)) return whole;
  if (Array.isArray(whole.text)) return whole.text;
  return Object.entries(whole)
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .map(([, choice]) => choice);
}

/** The choices that a question lists at its end. Sentences that end in "at A." and "at B." are no list. */
export function listedAtEnd(text: string): { text: string; choices: string[] } | undefined {
  for (const { index } of [...text.matchAll(FIRST_LABEL)].slice(-MOST_CHOICES).reverse()) {
    const [before, list] = [text.slice(0, index), text.slice(index)];
    const choices = splitAtLetters(list);
    if (!choices) continue;
    // An instruction on how to answer may follow the list.
    const [last = '', ...after] = choices.pop()?.split('\n') ?? [];
    choices.push(last.trim());
    const isOnLines = /\n\s*$/.test(before) && list.split('\n').length >= choices.length;
    const isList =
      HEADING.test(before) ||
      (!choices.some((choice) => choice === '' || TASK.test(choice)) &&
        (isOnLines ||
          (BEFORE_LIST.test(before) && (choices.length > 2 || /\?\s*$/.test(before))) ||
          (choices.length > 2 && !choices.some((choice) => WORD.test(choice)))));
    if (isList) return { text: [before.replace(HEADING, '').trim(), ...after].join('\n').trim(), choices };
  }
  return undefined;
}

/** A row's question, without its image's tag and its choices, and those choices. */
export function questionIn(
  row: Row,
  mapping: Mapping,
  columns: readonly string[],
): { text: string; choices: string[] } {
  const cell = mapping.text ? cellAt(row, mapping.text) : undefined;
  if (turnsBy(cell, 'user').length > 1) throw new InputError('The chat has several questions, and a problem has one.');
  const text = tidied((turnIn(cell, 'user') ?? cellText(cell, 'question')).replace(IMAGE_TAG, ''));
  const own = choicesIn(row, mapping.choices, columns);
  const listed = listedAtEnd(text);
  if (own.length === 0) return listed ?? { text, choices: [] };
  return { text: listed?.choices.length === own.length ? listed.text : text, choices: own };
}
