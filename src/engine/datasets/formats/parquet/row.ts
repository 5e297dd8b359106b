import { z } from 'zod';
import { InputError } from '../../../../core/common/errors.ts';
import { judgeValue } from '../../../../core/grading/value.ts';
import { choiceIndex, choiceLetter } from '../../../../core/problem/fields.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import { digitsOf, type ExchangeRecord, readExchangeRecord } from '../exchange/record.ts';
import * as field from '../fields.ts';
import { isObject, type JsonObject, parseRecord } from '../json.ts';
import { answerText, COLUMN_NAMES, IMAGE_PLACEHOLDER } from './columns.ts';

const rowSchema = z.object({ problem: field.text, answer: field.text, split: field.name });

/** A row without its images' bytes. Its columns count where someone changed them and left `details` alone. */
export function readRow(
  row: JsonObject,
  fallback: { id: string; splitOf(column: string): string },
): Omit<ExchangeRecord, 'image'> {
  const { problem: prompt, answer, split } = field.readFields(rowSchema, row);
  const details = detailsOf(row);
  const { problem, formalization } = readExchangeRecord({
    ...details,
    id: row.id === '' ? fallback.id : (row.id ?? fallback.id),
    split: fallback.splitOf(split),
    text: details ? prompt.replace(/^<image>/, '') : prompt.replaceAll(IMAGE_PLACEHOLDER, '').trim(),
    choices: row.choices,
    literals: row.literals,
  });
  return {
    problem: answerText(problem) === answer ? problem : { ...problem, valueText: undefined, ...keyOf(answer, problem) },
    formalization,
  };
}

/** What the source's row says that a problem has no place for. */
export function keptOf(row: JsonObject): { answer?: string; imagePath?: string; otherColumns?: JsonObject } {
  const [image] = [row.images].flat();
  const earlier = detailsOf(row)?.other_columns;
  const others = Object.entries(row).filter(([name]) => !(COLUMN_NAMES as string[]).includes(name));
  const otherColumns = { ...(isObject(earlier) && earlier), ...Object.fromEntries(others) };
  return {
    answer: row.answer === undefined ? undefined : field.text.safeParse(row.answer).data,
    imagePath: isObject(image) && typeof image.path === 'string' ? image.path : undefined,
    otherColumns: Object.keys(otherColumns).length > 0 ? otherColumns : undefined,
  };
}

/** Another tool may have a column of this name with anything in it. */
function detailsOf({ details }: JsonObject): JsonObject | undefined {
  if (typeof details !== 'string' || !/^\{.*"points"\s*:/s.test(details)) return undefined;
  try {
    return parseRecord(details);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`"details": ${error.message}`) : error;
  }
}

/** `written` is a choice's text, a choice's letter, or a number. */
function keyOf(written: string, { choices, choiceValues }: Problem): Pick<Problem, 'answer' | 'value' | 'valueText'> {
  const squeezed = (text: string): string => text.replace(/[\s$]/g, '');
  const same = choices.findIndex((choice) => squeezed(choice) === squeezed(written));
  if (same >= 0) return { answer: choiceLetter(same), value: null };
  const letter = field.letter.safeParse(written).data;
  if (letter && choiceIndex(letter) < choices.length) return { answer: letter, value: null };
  const value = field.quantity.safeParse(written).data ?? null;
  const key = { choices, choiceValues, answer: null, value };
  const right = choiceValues.findIndex((choice) => choice !== null && judgeValue(choice, key));
  return { answer: right < 0 ? null : choiceLetter(right), value, ...digitsOf(written) };
}
