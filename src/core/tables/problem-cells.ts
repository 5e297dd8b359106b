import { InputError } from '../common/errors.ts';
import { FaultyCell, isRecord } from './columns.ts';

/** A number with more digits than this may owe the rest to binary fractions. */
const TYPED_DIGITS = 12;
const FLOAT32_DIGITS = 9;
const FLOAT64_DIGITS = 15;

export function cellText(cell: unknown, what: string): string {
  if (cell instanceof FaultyCell) throw new InputError(`The ${what}, ${cell.shown}, ${cell.fault}.`);
  if (hasPicture(cell)) throw new InputError(`The ${what} is a picture, and must be text.`);
  if (typeof cell === 'object' && cell !== null)
    throw new InputError(`The ${what} is not text (found ${excerpt(cell)}).`);
  return typeof cell === 'number' ? numberText(cell) : String(cell ?? '');
}

export function excerpt(cell: unknown): string {
  return JSON.stringify(cell, (_, value) => (typeof value === 'bigint' ? String(value) : value)).slice(0, 60);
}

export function hasPicture(cell: unknown): boolean {
  return [cell].flat().some((each) => isRecord(each) && each.bytes instanceof Uint8Array);
}

/** As it was typed: 9.7 comes out of a 32-bit column as 9.699999809265137, and out of a sum as 9.700000000000001. */
function numberText(value: number): string {
  if (Number.isNaN(value)) return '';
  const hasManyDigits = (number: number): boolean => number !== Number(number.toPrecision(TYPED_DIGITS));
  if (Number.isInteger(value) || !hasManyDigits(value)) return String(value);
  for (let digits = 1; Math.fround(value) === value && digits <= FLOAT32_DIGITS; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  const rounded = Number(value.toPrecision(FLOAT64_DIGITS));
  return String(hasManyDigits(rounded) ? value : rounded);
}

/** A spreadsheet, or pandas, writes the id 7 as 7.0 once its column has a gap. */
export function idText(cell: unknown): string {
  return cellText(cell, 'id').replace(/^(\d+)\.0$/, '$1');
}

/** `3`, `Level 3` or `L3`. Null for a word such as "easy". */
export function levelIn(cell: unknown): number | null {
  const written = typeof cell === 'object' ? '' : cellText(cell, 'level');
  const digits = /^\s*(?:(?:level|grade|l)[ _-]?)?(-?\d+(?:\.\d+)?)\s*$/i.exec(written)?.[1];
  return digits === undefined ? null : Number(digits);
}
