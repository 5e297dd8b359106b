import {
  answerKey,
  choiceNumbers,
  choiceWith,
  goldValue,
  isSameValue,
  judgeValue,
  nearestChoice,
} from '../grading/value.ts';
import { numericValue } from '../grading/written-number.ts';
import type { ProblemFields } from '../problem/fields.ts';
import { choiceIndex, choiceLetter, fieldsOf } from '../problem/fields.ts';

/** The choices' numbers are never typed: they follow from the choices. */
export type FieldChange = Partial<Omit<ProblemFields, 'choiceValues' | 'valueText'>>;

/** A choice's number follows its text, and the key's letter and number follow each other unless both are given. */
export function changeFields(before: ProblemFields, change: FieldChange): ProblemFields {
  const { choices = before.choices, answer: _answer, value: _value, ...others } = change;
  const given = Object.entries(others).filter(([, value]) => value !== undefined);
  const choiceValues = choices.map((choice, index) => {
    const known = before.choices[index] === choice ? index : before.choices.indexOf(choice);
    if (known < 0) return numericValue(choice);
    return (before.choiceValues[known] ?? null) === null ? null : (choiceNumbers(before)[known] ?? null);
  });
  const fields: ProblemFields = { ...fieldsOf(before), ...Object.fromEntries(given), choices, choiceValues };
  if (change.program !== undefined && change.programBasis === undefined) delete fields.programBasis;
  if (change.answer !== undefined) fields.answer = change.answer;
  else if (typeof change.value === 'number' && change.value !== before.value) {
    const { value } = change;
    // Either may be the rounded one.
    const fits = (index: number): boolean => {
      const number = choiceNumbers(fields)[index] ?? null;
      return (
        number !== null && (choiceWith(value, fields) === index || judgeValue(number, answerKey({ value })) === true)
      );
    };
    const nearest = nearestChoice(value, fields);
    const isKept = isSameValue(
      choiceNumbers(fields)[nearest] ?? null,
      choiceNumbers(fields)[choiceIndex(before.answer)] ?? null,
    );
    if (fits(nearest) && !isKept) fields.answer = choiceLetter(nearest);
  }
  const right = choiceIndex(fields.answer);
  const isKeyChanged = fields.answer !== before.answer || choices[right] !== before.choices[right];
  // Where the source gives only the letter, the choice's own number serves.
  const isByLetter = before.value === null && goldValue(before) !== null;
  if (change.value !== undefined) fields.value = change.value;
  else if (isKeyChanged && choices.length === 0) fields.value = goldValue(before);
  else if (isKeyChanged && !isByLetter) fields.value = choiceNumbers(fields)[right] ?? null;
  return fields.value === before.value ? fields : fieldsOf({ ...fields, valueText: undefined });
}

/** Why the fields cannot be stored, if they cannot. */
export function faultOfFields({ id, choices, answer, split }: ProblemFields): string | undefined {
  if (id.trim() === '' || id.length > 200) return 'An id has from 1 to 200 characters.';
  if (split.trim() === '') return 'The split needs a name.';
  if (choices.length > 26) return 'A problem has at most 26 choices.';
  const empty = choices.findIndex((choice) => choice.trim() === '');
  if (empty >= 0) return `Choice ${choiceLetter(empty)} is empty.`;
  if (answer === null || (/^[A-Z]$/.test(answer) && choiceIndex(answer) < choices.length)) return undefined;
  const known = choices.length > 0 ? `The choices are A to ${choiceLetter(choices.length - 1)}.` : 'There are none.';
  return `The answer "${answer}" is not the letter of a choice. ${known}`;
}
