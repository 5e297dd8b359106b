import { findSeries } from './choice-columns.ts';
import { imagesInChat, type Row, valuesIn } from './columns.ts';
import { settleKey } from './key-column.ts';
import { answersFor, type Guess, guessColumns, type Mapping, NO_COLUMN, type Parts, spareColumns } from './mapping.ts';
import { hasPicture } from './problem-cells.ts';

const PICTURE = '(?:images?|img|pictures?|pic|diagram|figure|fig|file)';

export const PROBLEM_PARTS = {
  text: {
    label: 'question',
    isRequired: true,
    names: [
      /^extra_info\.question$/,
      /^(?:question|problem|text|题目|题干|问题)$/i,
      /^(?:question|problem|text)[_ ]?(?:text|en|statement)$/i,
      /^(?:prompt|query|instruction|conversations?|messages|questions)$/i,
      /^(?:question|problem|text)[_ ](?:text_)?(?:en|cn|zh)$/i,
    ],
  },
  image: {
    label: 'image',
    names: [
      /^decoded_images?$/i,
      /^images?$/i,
      new RegExp(
        `^(?:${PICTURE}|图片|配图)$|^${PICTURE}[_ ]?(?:path|file|file[_ ]?name|name|bytes|base64|url)s?$`,
        'i',
      ),
      /^(?:original|question|problem|input)[_ ](?:images?|img|picture|diagram|figure)(?:[_ ](?:path|file|name))?$/i,
      /^embedded pictures$/,
    ],
  },
  choices: {
    label: 'choices',
    names: [
      /^(?:options?|choices?|candidates|choice_list|answer_choices|选项)$/i,
      /^(?:(?:answer|multiple)[_ -]?(?:option|choice)s?|(?:option|choice)s?[_ ](?:list|texts?|numbers|nums|values)|alternatives)$/i,
    ],
  },
  answer: {
    label: 'key',
    names: [
      /^(?:answers?|答案)$/i,
      /^reward_model\.ground_truth$/,
      /^(?:(?:final|correct|gold|gt|short|right|number|numeric|numerical)[_ ]?(?:answer|option|choice)|answer[_ ]?(?:key|value|letter|number|num)|ground[_ ]?truth|gt|gold|key|label|target|value|正确答案)$/i,
      /^(?:answer|correct|label)[_ ]?(?:index|idx)$/i,
      /^solution$/i,
      /^(?:conversations?|messages)$/i,
      /^(?:output|response)$/i,
    ],
  },
  answer_as_value: { label: 'key, never a place', names: [] },
  answer_from_0: { label: "key, as a choice's place from 0", names: [] },
  answer_from_1: { label: "key, as a choice's place from 1", names: [] },
  id: {
    label: 'id',
    names: [
      /^id$/i,
      /^(?:pid|uid|qid|(?:problem|question|sample)[_ ]?id)$/i,
      /^(?:index|idx)$/i,
      /^(?:no\.?|nr\.?|#|编号|序号)$/i,
    ],
  },
  split: { label: 'split', names: [/^split$/i, /^extra_info\.split$/] },
  level: { label: 'level', names: [/^(?:problem_)?level$/i] },
} satisfies Parts;

export type ProblemPart = keyof typeof PROBLEM_PARTS;

export interface ProblemGuess extends Guess<ProblemPart> {
  /** Every key of a row with choices is a choice's letter. */
  isLettered?: boolean;
}

/** Anything that looks like a sentence, in any script. */
const PROSE = /\p{L}+\s+\S+\s+\p{L}|\p{Script=Han}{6}/u;
export const IMAGE_FILE = /\.(?:png|jpe?g|webp|gif|tiff?|avif)$/i;

/** By their names, and where those say nothing, by what they hold. What is guessed from that alone is a doubt. */
export function guessProblemColumns(rows: readonly Row[], given: Mapping = {}): ProblemGuess {
  const guess: ProblemGuess = guessColumns<ProblemPart>(PROBLEM_PARTS, rows, given);
  const { mapping, doubts } = guess;
  const holding = (test: (cell: unknown) => boolean): string | undefined =>
    spareColumns(guess).find((column) => {
      const cells = valuesIn(rows, column);
      return 2 * cells.filter(test).length > cells.length;
    });

  if (doubts.text && !mapping.text) {
    const prose = holding((cell) => typeof cell === 'string' && PROSE.test(cell));
    mapping.text = prose ?? NO_COLUMN;
    if (prose) doubts.text.answers = answersFor('text', prose);
  }
  // A column of the usual name that holds no file may only describe the pictures beside it.
  const isImage = (cell: unknown): boolean =>
    hasPicture(cell) || (typeof cell === 'string' && IMAGE_FILE.test(cell.trim()));
  if (given.image === undefined && !valuesIn(rows, mapping.image).some(isImage)) {
    const isInChat = valuesIn(rows, mapping.text).some((cell) => imagesInChat(cell).length > 0);
    const column = mapping.image === undefined ? (isInChat ? mapping.text : holding(isImage)) : holding(hasPicture);
    if (column) mapping.image = column;
  }
  const series = findSeries(spareColumns(guess));
  if (mapping.choices === undefined && series?.isSure) mapping.choices = series.columns.join('+');
  settleKey(guess, rows, given);
  return guess;
}
