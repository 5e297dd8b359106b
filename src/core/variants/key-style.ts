import { type AnswerKey, goldChoice } from '../grading/value.ts';
import { readNumber } from '../grading/written-number.ts';
import { type Exact, isRational, placesOf, productOf, rational, sumOf, valueOfExact } from './exact.ts';

/** A number as an answer gives it: with so many decimals, or else as fractions and roots. */
export interface Written {
  exact: Exact;
  places?: number;
  isRounded?: true;
}

/** How the original writes its key. A variant's key is no less plain. */
export type KeyStyle =
  { kind: 'rounded'; places: number } | { kind: 'decimal'; places: number } | { kind: 'exact'; like: Exact };

const ROUNDINGS: [RegExp, number][] = [
  [/nearest thousandth|three decimal/i, 3],
  [/nearest hundredth|two decimal/i, 2],
  [/nearest tenth|one decimal/i, 1],
  [/nearest/i, 0],
];
const INSTRUCTION_TO_ROUND = /\sRound (?:[a-z]+ )*to the nearest [a-z ,]+(?:\.|$)|,? to the nearest [a-z]+(?=[.?]|$)/;
const NEAREST = ['whole number', 'tenth', 'hundredth', 'thousandth'];
const USUAL_PLACES = 1;
/** A rounded key is this near its value, so that grading takes the one for the other. */
const MOST_ROUNDING_ERROR = 0.008;
/** Any key may have these, however plain the original's is. */
const PLAIN = { bottom: 5, bottomOfRatio: 13, root: 7, largeRoot: 150, timesRoot: 30, timesPi: 200, timesLargeRoot: 3 };

/** `value` is the original's, as it was proved. */
export function keyStyleOf(question: string, key: AnswerKey, value: number): KeyStyle {
  const text = key.choices[goldChoice(key)] ?? key.valueText;
  const written = text === undefined ? key.value : readNumber(text)?.value;
  const asked = ROUNDINGS.find(([words]) => words.test(question))?.[1];
  if (typeof written === 'number' && Math.abs(written - value) > 1e-6 * Math.abs(value))
    return { kind: 'rounded', places: asked ?? Math.min(placesOf(written), 2) };
  const places = placesOf(value);
  if (places > 0 && asked !== undefined) return { kind: 'rounded', places: asked };
  if (places === 0 || (places < Infinity && !/frac|[/:]/.test(text ?? ''))) return { kind: 'decimal', places };
  const product = productOf(value);
  const like: Exact | undefined = product ? [product] : sumOf(value);
  return like ? { kind: 'exact', like } : { kind: 'rounded', places: asked ?? USUAL_PLACES };
}

/** A question whose key is rounded must say how. One whose key is whole has nothing to round. */
export function withRounding(question: string, key: Written | undefined): string {
  if (key?.places === 0 && !key.isRounded) return question.replace(INSTRUCTION_TO_ROUND, '');
  const isSaid = ROUNDINGS.some(([words]) => words.test(question));
  return key?.isRounded && !isSaid ? `${question} Round to the nearest ${NEAREST[key.places ?? 0]}.` : question;
}

/** Undefined if the value would not make a key of that style. */
export function writtenIn(style: KeyStyle, value: number): Written | undefined {
  if (!(value > 1e-3)) return undefined;
  const places = placesOf(value);
  if (places <= (style.kind === 'exact' ? 0 : style.places)) return asDecimal(value, places);
  if (style.kind === 'decimal') return undefined;
  if (style.kind === 'exact') {
    const product = productOf(value);
    const exact: Exact | undefined = product ? [product] : style.like[1] && sumOf(value);
    return exact && isAsPlainAs(exact, style.like) ? { exact } : undefined;
  }
  const rounded = asDecimal(value, style.places);
  const error = Math.abs(valueOfExact(rounded.exact) - value);
  // A value halfway between two roundings has no one right answer.
  const isTie = error > 0.48 * 10 ** -style.places;
  return error <= MOST_ROUNDING_ERROR * value && !isTie ? { ...rounded, isRounded: true } : undefined;
}

export function asDecimal(value: number, places: number): Written {
  return { exact: [rational(Math.round(value * 10 ** places), 10 ** places)], places };
}

function isAsPlainAs(exact: Exact, like: Exact): boolean {
  const [[own], [model]] = [exact, like];
  if (like[1]) return exact[1] !== undefined && own.bottom <= model.bottom && exact[1].bottom <= like[1].bottom;
  if (isRational(like)) {
    const mostBottom = model.top < model.bottom ? PLAIN.bottomOfRatio : PLAIN.bottom;
    return isRational(exact) && own.bottom <= Math.max(model.bottom, mostBottom);
  }
  const mostRoot = Math.max(2 * model.root, model.root > PLAIN.root ? PLAIN.largeRoot : PLAIN.root);
  const mostFactor = own.hasPi ? PLAIN.timesPi : own.root > PLAIN.root ? PLAIN.timesLargeRoot : PLAIN.timesRoot;
  return (
    own.hasPi === model.hasPi &&
    own.root <= mostRoot &&
    own.top <= Math.max(2 * model.top, mostFactor) &&
    own.bottom <= (model.bottom > 1 ? Math.max(model.bottom, PLAIN.bottom) : 1)
  );
}
