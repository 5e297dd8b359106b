import {
  answerKey,
  choiceIndex,
  choiceLetter,
  choiceNumbers,
  choiceWith,
  goldValue,
  isSameValue,
  judgeValue,
  letteredChoices,
  nearestChoice,
} from '../grading/value.ts';
import { numericValue } from '../grading/written-number.ts';
import type { Problem } from '../model/problem.ts';
import { decimal } from '../text/numbers.ts';

/** The fields of a problem that a reviewer can change. */
export type ProblemFields = Pick<
  Problem,
  'text' | 'choices' | 'choiceValues' | 'answer' | 'value' | 'valueText' | 'split'
>;

/** The choices' numbers are never typed: they follow from the choices. */
export type FieldChange = Partial<Omit<ProblemFields, 'choiceValues' | 'valueText'>>;

export function fieldsOf({
  text,
  choices,
  choiceValues,
  answer,
  value,
  valueText,
  split,
}: ProblemFields): ProblemFields {
  return { text, choices, choiceValues, answer, value, split, ...(valueText && { valueText }) };
}

/** A choice's number follows its text, and the key's letter and number follow each other unless both are given. */
export function changeFields(before: ProblemFields, change: FieldChange): ProblemFields {
  const { text = before.text, choices = before.choices, split = before.split } = change;
  const choiceValues = choices.map((choice, index) => {
    const known = before.choices[index] === choice ? index : before.choices.indexOf(choice);
    if (known < 0) return numericValue(choice);
    return (before.choiceValues[known] ?? null) === null ? null : (choiceNumbers(before)[known] ?? null);
  });
  const fields = { ...fieldsOf(before), text, choices, choiceValues, split };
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
export function faultOfFields({ choices, answer, split }: ProblemFields): string | undefined {
  if (split.trim() === '') return 'The split needs a name.';
  if (choices.length > 26) return 'A problem has at most 26 choices.';
  const empty = choices.findIndex((choice) => choice.trim() === '');
  if (empty >= 0) return `Choice ${choiceLetter(empty)} is empty.`;
  if (answer === null || (/^[A-Z]$/.test(answer) && choiceIndex(answer) < choices.length)) return undefined;
  const known = choices.length > 0 ? `The choices are A to ${choiceLetter(choices.length - 1)}.` : 'There are none.';
  return `The answer "${answer}" is not the letter of a choice. ${known}`;
}

export interface FieldDifference {
  field: keyof FieldChange | 'choiceValues';
  from: string;
  to: string;
}

export function showField(fields: ProblemFields, field: FieldDifference['field']): string {
  if (field === 'choiceValues') return fields.choiceValues.map(decimal).join(', ');
  if (field === 'choices') return letteredChoices(fields.choices).join('  ');
  return String(fields[field] ?? 'none');
}

export function fieldDifferences(before: ProblemFields, after: ProblemFields): FieldDifference[] {
  // Where a choice has changed, so has its number, which then goes without saying.
  const choices = showField(before, 'choices') === showField(after, 'choices') ? 'choiceValues' : 'choices';
  return (['text', choices, 'answer', 'value', 'split'] as const)
    .map((field) => ({ field, from: showField(before, field), to: showField(after, field) }))
    .filter(({ from, to }) => from !== to);
}
