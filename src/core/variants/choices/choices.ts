import { drawSample } from '../../common/random.ts';
import { type AnswerKey, answerKey, goldChoice } from '../../grading/value.ts';
import { readNumber, UNIT } from '../../grading/written-number.ts';
import { choiceLetter } from '../../problem/fields.ts';
import { isRational, latexOf, valueOfExact } from '../exact.ts';
import { asDecimal, type Written } from '../key-style.ts';
import { type Subject, wrongValues } from './wrong-values.ts';

/** With one decimal, a sine of 0.8 could not be told from a tangent of 0.75. */
const PLACES_OF_RATIO = 2;
const ENDING = new RegExp(String.raw`(?<=[\d})π ]|pi)\s*(?:${UNIT}|\^\s*\{?\s*\\circ\s*\}?)$`);

/**
 * A variant's key, with as many choices as the original's. They are written as the original's right one is, and with
 * its unit if `keepsUnit`. Undefined if there are too few wrong values.
 */
export function newKey(
  original: AnswerKey,
  written: Written,
  { keepsUnit, ...subject }: Subject & { keepsUnit: boolean },
  random: () => number,
): AnswerKey | undefined {
  const isShortRatio = subject.dimension === 'ratio' && written.places === 1;
  const right =
    isShortRatio && original.choices.length > 1 ? asDecimal(valueOfExact(written.exact), PLACES_OF_RATIO) : written;
  const value = valueOfExact(right.exact);
  if (original.choices.length < 2) return { ...answerKey({ value }), valueText: digitsOf(right) };
  const wrong = wrongValues(right, original.choices.length - 1, subject, random);
  if (!wrong) return undefined;
  const model = (original.choices[goldChoice(original)] ?? '').trim();
  const ending = keepsUnit ? unitOf(model) : '';
  const all = drawSample([right, ...wrong], original.choices.length, random);
  const choices = all.map((each) => {
    const [{ top, bottom }] = each.exact;
    if (model.includes(':') && subject.dimension === 'ratio' && each.places === undefined && isRational(each.exact))
      return `${top}:${bottom}`;
    return /^\$.*\$$/.test(model) ? `$${digitsOf(each)}${ending}$` : digitsOf(each) + ending;
  });
  return answerKey({
    choices,
    answer: choiceLetter(all.indexOf(right)),
    value: original.value === null ? null : value,
  });
}

/** As it is written, but a Chinese one by its symbol, which suits a translated question too. */
function unitOf(choice: string): string {
  const written = ENDING.exec(choice.replaceAll('$', ''))?.[0] ?? '';
  return /\p{Script=Han}/u.test(written) ? (readNumber(choice)?.unit.replace('2', '²') ?? '') : written;
}

function digitsOf({ exact, places }: Written): string {
  return places === undefined ? latexOf(exact) : valueOfExact(exact).toFixed(places);
}
