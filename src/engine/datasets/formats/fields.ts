import { z } from 'zod';
import { InputError } from '../../../core/common/errors.ts';
import { numericValue } from '../../../core/grading/written-number.ts';
import type { Keypoint } from '../../../core/problem/formalization.ts';
import { isObject } from './json.ts';
import { LIMITS } from './limits.ts';

const DECIMAL = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;
const NO_VALUE = /^(?:|nan|null|none|n\/a)$/i;
const MAX_COORDINATE = 1e6;

function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && NO_VALUE.test(value.trim()));
}

function toNumber(value: unknown): unknown {
  if (isAbsent(value)) return null;
  return typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
}

/** Text; a number counts as its digits. */
export const text = z.preprocess(
  (value) => (typeof value === 'number' ? String(value) : (value ?? '')),
  z.string('expected text'),
);

export const question = text.refine(
  ({ length }) => length <= LIMITS.questionLength,
  `the limit is ${LIMITS.questionLength.toLocaleString('en')} characters`,
);

/** Text without the white space around it, in one Unicode form so that it can be compared. */
export const name = text.transform((written) => written.trim().normalize());

/** A name that a table's tools may have filled with `NaN` or `None`, which counts as none. */
export const optionalName = z.preprocess((value) => (isAbsent(value) ? '' : value), name);

export const requiredName = name.pipe(z.string().min(1, 'it is required').max(200, 'it is over 200 characters long'));

export const number = z.preprocess(toNumber, z.number('expected a number').nullable());

/** A number, or LaTeX for one. */
export const quantity = z.preprocess((value) => {
  const plain = toNumber(value);
  return typeof plain === 'string' ? (numericValue(plain) ?? plain) : plain;
}, number);

export const letter = z.preprocess(
  (value) =>
    isAbsent(value)
      ? null
      : String(value)
          .replace(/[\s().]/g, '')
          .toUpperCase(),
  z
    .string()
    .regex(/^[A-Z]$/, 'expected the letter of a choice')
    .nullable(),
);

export function list<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => (isAbsent(value) ? [] : value), z.array(item, 'expected a list'));
}

/** Leaves out the empty strings that published lists hold. A lone string is a list of one. */
export const texts = z
  .preprocess((value) => (typeof value === 'string' ? [value] : value), list(text))
  .transform((items) => items.filter((item) => item.trim() !== ''));

export const names = texts.transform((items) => items.map((item) => item.trim()));

const coordinate = number.refine((value) => Math.abs(value ?? 0) <= MAX_COORDINATE, 'it is far outside any image');

const position = z.preprocess(
  (value) => {
    if (isAbsent(value) || (Array.isArray(value) && value.length === 0)) return [null, null];
    return isObject(value) && 'x' in value ? [value.x, value.y] : value;
  },
  z.tuple([coordinate, coordinate], 'expected [x, y]'),
);

/** Positions by name. A point without one is left out. */
export const keypoints = z
  .preprocess((value) => (isAbsent(value) ? {} : value), z.record(z.string(), position, 'expected {"A": [x, y], …}'))
  .refine((positions) => Object.keys(positions).length <= LIMITS.points, `the limit is ${LIMITS.points} points`)
  .transform((positions): Keypoint[] =>
    Object.entries(positions).flatMap(([written, [x, y]]) =>
      x === null || y === null || written.trim() === '' ? [] : [{ name: written.trim(), x, y }],
    ),
  );

/** Throws with the field, the cause and the value found there. */
export function readFields<Schema extends z.ZodType>(schema: Schema, record: unknown): z.output<Schema> {
  const result = schema.safeParse(record);
  if (result.success) return result.data;
  const { path = [], message = '' } = result.error.issues[0] ?? {};
  const found = path.reduce((value: unknown, key) => (value as Record<PropertyKey, unknown>)?.[key], record);
  const shown = found === undefined ? '' : ` (found ${JSON.stringify(found).slice(0, 60)})`;
  throw new InputError(`${path.length > 0 ? `"${z.core.toDotPath(path)}"` : 'The record'}: ${message}${shown}.`);
}
