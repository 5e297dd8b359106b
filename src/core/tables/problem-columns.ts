import { numericValue } from '../grading/written-number.ts';
import { cellAt, imagesInChat, isFilled, type Row, turnIn } from './columns.ts';
import { type Guess, guessColumns, type Mapping, NO_COLUMN, type PartOfRow } from './mapping.ts';
import { choicesIn } from './problem-cells.ts';
export const PROBLEM_PARTS = {
  text: {
    label: 'question',
    isRequired: true,
    names: [
      /^extra_info\.question$/,
      /^(?:question|problem|text)$/i,
      /^(?:question|problem|text)[_ ](?:text|en)$/i,
      /^(?:prompt|query|instruction|conversations?|messages)$/i,
      /^(?:question|problem|text)[_ ](?:text_)?(?:en|cn|zh)$/i,
    ],
  },
  image: {
    label: 'image',
    names: [
      /^decoded_images?$/i,
      /^images?$/i,
      /^(?:img|picture|diagram|figure|file)$|^(?:images?|img|picture|diagram|figure|file)[_ ]?(?:path|file|name|bytes|base64|url)$/i,
    ],
  },
  choices: { label: 'choices', names: [/^(?:options?|choices?|candidates|choice_list|answer_choices)$/i] },
  answer: {
    label: 'key',
    names: [
      /^answers?$/i,
      /^reward_model\.ground_truth$/,
      /^(?:(?:final|correct|gold|gt|short|right)[_ ]?(?:answer|option|choice)|ground[_ ]?truth|gt|gold|key|label|target|value)$/i,
      /^solution$/i,
      /^(?:conversations?|messages)$/i,
      /^(?:output|response)$/i,
    ],
  },
  answer_from_0: { label: "key, as a choice's place from 0", names: [] },
  answer_from_1: { label: "key, as a choice's place from 1", names: [] },
  id: { label: 'id', names: [/^id$/i, /^(?:pid|uid|qid|(?:problem|question|sample)[_ ]?id)$/i, /^(?:index|idx)$/i] },
  split: { label: 'split', names: [/^split$/i, /^extra_info\.split$/] },
  level: { label: 'level', names: [/^(?:problem_)?level$/i] },
} satisfies Record<string, PartOfRow>;

export type ProblemPart = keyof typeof PROBLEM_PARTS;

const OPTION_COLUMN = /^(?:(?:option|choice)[_ ]?([a-h]|[0-8])|([a-h]))$/i;
/** Anything that looks like a sentence, in any script. */
const PROSE = /\p{L}+\s+\S+\s+\p{L}|\p{Script=Han}{6}/u;
const IMAGE_FILE = /\.(?:png|jpe?g|webp|gif|tiff?|avif)$/i;
const KEY_LIKE = /answer|solution|truth|correct|result|antwort/i;

/** By their names, and where those say nothing, by what they hold. What is guessed from that alone is a doubt. */
export function guessProblemColumns(rows: readonly Row[], given: Mapping = {}): Guess<ProblemPart> {
  const guess = guessColumns<ProblemPart>(PROBLEM_PARTS, rows, given);
  const { columns, mapping, doubts } = guess;
  const cells = (column = ''): unknown[] => rows.map((row) => cellAt(row, column)).filter(isFilled);
  const spare = (): string[] => columns.filter((column) => !Object.values(mapping).includes(column));
  const holding = (test: (cell: unknown) => boolean): string | undefined =>
    spare().find((column) => cells(column).length > 0 && cells(column).every(test));

  if (doubts.text && !mapping.text)
    mapping.text = holding((cell) => typeof cell === 'string' && PROSE.test(cell)) ?? NO_COLUMN;
  if (mapping.image === undefined) {
    const column = cells(mapping.text).some((cell) => imagesInChat(cell).length > 0)
      ? mapping.text
      : holding((cell) => typeof cell === 'string' && IMAGE_FILE.test(cell));
    if (column) mapping.image = column;
  }
  const lettered = columns
    .filter((column) => OPTION_COLUMN.test(column.trim()))
    .sort((a, b) => a.toLowerCase().localeCompare(b.toLowerCase(), 'en'));
  if (mapping.choices === undefined && lettered.length > 1 && /[a01]$/i.test(lettered[0]?.trim() ?? ''))
    mapping.choices = lettered.join('+');
  if (mapping.answer_from_0 || mapping.answer_from_1) {
    delete mapping.answer;
    delete doubts.answer;
    return guess;
  }
  if (mapping.answer === mapping.text && cells(mapping.answer).every((cell) => turnIn(cell, 'assistant') === undefined))
    delete mapping.answer;
  const likely =
    mapping.answer === undefined
      ? spare().find((column) => KEY_LIKE.test(column) && cells(column).length > 0 && !/type|format/i.test(column))
      : undefined;
  if (likely) [mapping.answer, doubts.answer] = [likely, `"${likely}" may hold the key. If none does, leave it empty.`];
  if (given.answer === undefined && mapping.answer && mayBePlaces(rows, mapping, columns))
    doubts.answer = `"${mapping.answer}" may be the key's number, or its place among the choices. A place is counted from 0 (answer_from_0) or from 1 (answer_from_1).`;
  return guess;
}

/** Small whole numbers of which some are none of their row's choices. */
function mayBePlaces(rows: readonly Row[], mapping: Mapping<ProblemPart>, columns: readonly string[]): boolean {
  const keyed = rows
    .map((row) => ({
      key: String(cellAt(row, mapping.answer ?? '')).trim(),
      choices: choicesIn(row, mapping.choices, columns),
    }))
    .filter(({ choices }) => choices.length > 0);
  return (
    keyed.every(({ key, choices }) => /^\d$/.test(key) && Number(key) <= choices.length) &&
    keyed.some(({ key, choices }) => !choices.some((choice) => numericValue(choice) === Number(key)))
  );
}
