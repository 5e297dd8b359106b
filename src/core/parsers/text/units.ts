import { leastBy } from '../../common/lists.ts';
import { asLength, compose, type Phrase, plainNumber } from './phrase.ts';
import { isMeasureSign, spanOver, type TextToken, type Unit, wordingOf } from './tokens.ts';

/** The size of a radian stands for 180/π, which literals must have exactly. */
const RADIAN = 180 / Math.PI;
export const DEGREES_IN_RADIAN = compose('Div', plainNumber('180'), plainNumber('pi'));
const UNITS: [RegExp, Unit][] = [
  [/^(?:mm|millimet(?:er|re)s?)$/, { of: 'length', size: 1 }],
  [/^(?:cm|centimet(?:er|re)s?)$/, { of: 'length', size: 10 }],
  [/^(?:dm|decimet(?:er|re)s?)$/, { of: 'length', size: 100 }],
  [/^(?:m|met(?:er|re)s?)$/, { of: 'length', size: 1000 }],
  [/^(?:km|kilomet(?:er|re)s?)$/, { of: 'length', size: 1e6 }],
  [/^(?:in|inch(?:es)?)$/, { of: 'length', size: 25.4 }],
  [/^(?:ft|feet|foot)$/, { of: 'length', size: 304.8 }],
  [/^(?:yds?|yards?)$/, { of: 'length', size: 914.4 }],
  [/^(?:mi|miles?)$/, { of: 'length', size: 1_609_344 }],
  [/^units?$/, { of: 'length' }],
  [/^(?:°|deg|degrees?)$/, { of: 'angle', size: 1 }],
  [/^(?:rad|radians?)$/, { of: 'angle', size: RADIAN }],
];
const MINUTE: Unit = { of: 'angle', size: 1 / 60 };
const SECOND: Unit = { of: 'angle', size: 1 / 3600 };
const POWERS = [['^', '2'], ['^', '(', '2', ')'], ['2']];
/** After these, a unit has no number: "in feet", "how many degrees", "to the nearest inch", "is ( ) cm". */
const NAMES_UNIT = /^(?:in|many|nearest|number of|(?:tenth|hundredth)(?: of a)?|whole)$/;

/** `cm`, `square feet` and `in^2` each become one token. */
export function withUnits(tokens: readonly TextToken[]): TextToken[] {
  const hasUnknownM = tokens.some((_, at) => isUnknownM(tokens, at));
  const result: TextToken[] = [];
  for (let at = 0; at < tokens.length; ) {
    const found = partOfDegree(tokens, at, result) ?? unitAt(tokens, at, hasUnknownM);
    const own = tokens.slice(at, at + (found?.width ?? 1));
    const first = own[0] as TextToken;
    result.push(found ? { ...first, kind: 'unit', text: 'UNIT', span: spanOver(own), unit: found.unit } : first);
    at += own.length;
  }
  return result;
}

interface WrittenUnit {
  unit: Unit;
  /** How many tokens it takes. */
  width: number;
}

const followsValue = (tokens: readonly TextToken[], at: number): boolean =>
  tokens[at - 1]?.kind === 'number' || /^(?:\)|pi|_+)$/.test(tokens[at - 1]?.text ?? '');

const followsNaming = (tokens: readonly TextToken[], at: number): boolean =>
  [1, 2, 3].some((count) => NAMES_UNIT.test(wordingOf(tokens.slice(Math.max(0, at - count), at))));

/** `5 m` is five metres, unless the text also uses m as an unknown. */
function isUnknownM(tokens: readonly TextToken[], at: number): boolean {
  if (tokens[at]?.text !== 'm') return false;
  if (followsValue(tokens, at)) return [at + 1, at - 2].some((near) => /^[-+]$/.test(tokens[near]?.text ?? ''));
  return !isMeasureSign(tokens, at) && !followsNaming(tokens, at);
}

function unitAt(tokens: readonly TextToken[], from: number, hasUnknownM: boolean): WrittenUnit | undefined {
  const textAt = (at: number): string => tokens[at]?.text ?? '.';
  const start = from + Number(textAt(from) === '-');
  const isSquare = /^(?:square|sq)$/.test(textAt(start));
  const at = start + Number(isSquare) + Number(textAt(start) === 'sq' && textAt(start + 1) === '.');
  const word = tokens[at];
  const unit = UNITS.find(([form]) => form.test(word?.written ?? ''))?.[1];
  if (!word || !unit) return undefined;
  // An unknown may have a unit too, as in "x cm", but "a foot" has none.
  const isOfUnknown = tokens[from - 1]?.kind === 'letter' && textAt(from - 1) !== 'a' && word.written.length > 2;
  if (!(word.text === '°' || followsValue(tokens, from) || followsNaming(tokens, from) || isOfUnknown))
    return undefined;
  if (word.text === 'm' && (hasUnknownM || start > from || isMeasureSign(tokens, at))) return undefined;
  if (word.text === 'in' && !isSquare && !/^(?:[.,;^)]|and|by|long)$/.test(textAt(at + 1))) return undefined;
  const power = POWERS.find(
    (signs) =>
      unit.of === 'length' &&
      signs.every((sign, ahead) => textAt(at + 1 + ahead) === sign) &&
      (signs.length > 1 || tokens[at + 1]?.span.from === word.span.to),
  );
  return { unit: isSquare || power ? { ...unit, of: 'area' } : unit, width: at + 1 - from + (power?.length ?? 0) };
}

/** The minutes and seconds of `35°30′15″`. */
function partOfDegree(tokens: readonly TextToken[], at: number, before: TextToken[]): WrittenUnit | undefined {
  if (before.at(-1)?.kind !== 'number' || before.at(-2)?.unit?.of !== 'angle') return undefined;
  const text = tokens[at]?.text ?? '';
  if (text === "'" && tokens[at + 1]?.text === "'") return { unit: SECOND, width: 2 };
  if (/^(?:"|seconds?)$/.test(text)) return { unit: SECOND, width: 1 };
  return /^(?:'|minutes?)$/.test(text) ? { unit: MINUTE, width: 1 } : undefined;
}

/** The units of one question. Literals have none, so its lengths are written in one unit and its angles in degrees. */
export class Units {
  /** The unit in which the answer is wanted. */
  readonly asked: Unit | undefined;
  /** A given whose unit is not that of the literals. */
  readonly converted: TextToken | undefined;
  readonly #length: number | undefined;

  constructor(tokens: readonly TextToken[], asked: Unit | undefined) {
    const given = tokens.filter(({ unit }) => unit?.size && unit.of !== 'angle');
    const sizes = given.map(({ unit }) => unit?.size as number);
    this.asked = asked;
    // The diagram's numbers are not converted, so the literals keep to a unit of the givens.
    this.#length = sizes.find((size) => size === asked?.size) ?? leastBy(sizes, (size) => size);
    this.converted = given.find(({ unit }) => unit?.size !== this.#length);
  }

  /** An amount in the unit of the literals. */
  given(amount: Phrase, unit: Unit): Phrase {
    return { ...scaled(amount, this.#factor(unit), 'Mul'), unit: unit.of };
  }

  /** A quantity in the unit that is asked for. Undefined if that is no unit of such a quantity. */
  wanted(quantity: Phrase): Phrase | undefined {
    const { asked } = this;
    if (!asked) return quantity;
    // Books write "the area in feet" for square feet.
    const isArea = asked.of === 'length' && quantity.text.startsWith('AreaOf(');
    const factor = this.#factor(isArea ? { ...asked, of: 'area' } : asked);
    if (asked.of === 'length' && asLength(quantity).text !== quantity.text) return this.wanted(asLength(quantity));
    const isMisfit = quantity.text.startsWith(asked.of === 'angle' ? 'LengthOf(' : 'MeasureOf(');
    return factor !== 1 && isMisfit ? undefined : scaled(quantity, factor, 'Div');
  }

  #factor({ of, size }: Unit): number {
    if (of === 'angle') return size ?? 1;
    return size && this.#length ? (size / this.#length) ** (of === 'area' ? 2 : 1) : 1;
  }
}

export const isRadian = (unit: Unit | undefined): boolean => unit?.size === RADIAN;

/** An angle that is written with π and has no degree sign is in radians. */
export function inDegrees(angle: Phrase): Phrase {
  return angle.unit === undefined && /\bpi\b/.test(angle.text) ? scaled(angle, RADIAN, 'Mul') : angle;
}

function scaled(amount: Phrase, factor: number, operation: 'Mul' | 'Div'): Phrase {
  if (factor === 1) return amount;
  if (factor === RADIAN) return compose(operation, amount, DEGREES_IN_RADIAN);
  // A whole divisor keeps a twelfth or a sixtieth exact.
  if (factor < 1) return scaled(amount, 1 / factor, operation === 'Mul' ? 'Div' : 'Mul');
  return compose(operation, amount, plainNumber(String(Number(factor.toPrecision(12)))));
}
