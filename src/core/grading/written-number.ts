import { foldWidth } from '../common/width.ts';
import { constantValue } from '../language/evaluate.ts';
import { parseQuantity } from '../language/parse.ts';
import type { Term } from '../language/term.ts';
import { withoutMarkup } from './markup.ts';

/** A choice or a key that is one number and nothing more, such as `x = 12 cm`. */
export interface WrittenNumber {
  value: number;
  /** What the number is said to be, such as `x`; empty if it stands alone. */
  name: string;
  /** In one spelling, such as `cm2` for `cm^{2}` and `平方厘米`; empty if it has none. */
  unit: string;
  /** The arithmetic, unless it is plain digits. */
  term?: Term;
}

const UNIT_SPELLINGS: Record<string, string> = {
  mm: 'mm|millimet(?:er|re)s?|毫米',
  cm: 'cm|centimet(?:er|re)s?|厘米',
  dm: 'dm|分米',
  km: 'km|kilomet(?:er|re)s?|千米|公里',
  ft: 'ft|feet|foot',
  in: 'inch(?:es)?|in',
  yd: 'yd|yards?',
  mi: 'miles?|mi',
  nmi: '海里',
  units: 'units?',
  m: 'met(?:er|re)s?|米|m',
  '°': 'deg(?:rees?)?|度|°',
};
const UNITS = Object.values(UNIT_SPELLINGS).join('|');

/** A pattern for a unit of length, area or angle, as in `sq. ft` and `cm^{2}`. */
export const UNIT = String.raw`(?:(?:sq\.?|square|cubic|平方|立方) ?)?(?:${UNITS})(?![a-z])(?: ?\^ ?(?:\{ ?[23] ?\}|[23])|[²³])?`;

const LAST_UNIT = new RegExp(String.raw`(?<=[\d})π]|pi) *(${UNIT})\.?$`);
/** A power and a mixed number, as a spreadsheet shows them: `3⁴` and `1 1/2`. */
const RAISED = /⁻?[⁰¹²³⁴-⁹]+/g;
const MIXED_NUMBER = /^(-?\d+) +(\d+)\/(\d+)(?![\d.])/;
const NAME = /^((?:m ?)?(?:\\angle ?|∠ ?)?[A-Za-z](?: ?[A-Z]){0,2}) ?= ?/;
const DEGREE_SIGN = /\^ ?\{ ?(?:\\circ|°|o) ?\}|\^ ?(?:\\circ|o\b)|\\(?:circ|degree)|[º˚]/g;
const PRIME = String.raw`(?:['′’]|\^ ?\{? ?\\prime ?\}?)`;
const DOUBLE_PRIME = String.raw`(?:["″”]|${PRIME}{2}|\^ ?\{ ?\\prime ?\\prime ?\})`;
const MINUTES = new RegExp(
  String.raw`(\d{1,3}) ?[°度] ?(\d{1,2}(?:\.\d+)?) ?(?:${PRIME}|分)(?: ?(\d{1,2}(?:\.\d+)?) ?(?:${DOUBLE_PRIME}|秒))?`,
  'g',
);

/** Writes every degree sign as `°`, and `22°30′` as `22.5°`. */
export function withDecimalDegrees(text: string): string {
  return text
    .replace(DEGREE_SIGN, '°')
    .replace(MINUTES, (_, degrees, minutes, seconds = 0) => `${Number(degrees) + minutes / 60 + seconds / 3600}°`);
}

/** Null for anything else, such as `y < 45` and `90° clockwise`. */
export function readNumber(written: string): WrittenNumber | null {
  // Most choices are plain digits, and a list of 100,000 keys must not wait for the parser.
  if (/^\d{1,15}(?:\.\d+)?$/.test(written)) return { value: Number(written), name: '', unit: '' };
  const plain = withDecimalDegrees(withoutMarkup(foldWidth(written)))
    .replace(/(?<=\d),(?=\d{3}(?!\d))/g, '')
    .replace(/[−–]/g, '-')
    .replace(RAISED, (power) => `^{${power.normalize('NFKC').replace('−', '-')}}`)
    .replace(/[¼-¾⅐-⅞]/g, (sign) => ` ${sign.normalize('NFKC').replace('⁄', '/')}`)
    .trim()
    .replace(MIXED_NUMBER, '$1\\frac{$2}{$3}');
  const name = NAME.exec(plain)?.[1] ?? '';
  const unit = LAST_UNIT.exec(plain)?.[1] ?? '';
  const bare = plain.replace(NAME, '').replace(LAST_UNIT, '');
  const sides = bare.split(':');
  const term = parseQuantity(sides.length === 2 ? `(${sides[0]})/(${sides[1]})` : bare);
  const value = term && constantValue(term);
  return value === null
    ? null
    : { value, name: name.replaceAll(' ', ''), unit: unitName(unit), term: term ?? undefined };
}

/** The number that a choice or an answer stands for: `3 \sqrt { 2 }`, `$40^\circ$`, `1,200 cm`, `9米`, `1:2`. */
export function numericValue(written: string): number | null {
  return readNumber(written)?.value ?? null;
}

export function unitName(written: string): string {
  const base = written.replace(/^(?:sq\.?|square|cubic|平方|立方) ?|[\s^{}23²³]/g, '');
  const [name] =
    Object.entries(UNIT_SPELLINGS).find(([, spellings]) => new RegExp(`^(?:${spellings})$`).test(base)) ?? [];
  return name ? name + (/^(?:sq|平方)|[2²]/.test(written) ? '2' : /^(?:cubic|立方)|[3³]/.test(written) ? '3' : '') : '';
}

/** Trailing zeros say how exact a key is, and so does a fraction or a root. Only text keeps them. */
export function digitsOf(written: unknown): { valueText?: string } {
  const value = typeof written === 'string' ? numericValue(written) : null;
  return value === null || /^[\s+-]*\d*(?:\.\d*[1-9])?\s*$/.test(written as string)
    ? {}
    : { valueText: (written as string).trim() };
}
