import { choiceIndex, choiceLetter, goldChoice, goldValue, letteredChoices } from '../grading/value.ts';
import { numericValue } from '../language/evaluate.ts';
import type { Problem } from '../model/problem.ts';

/** The fields of a problem that a reviewer can change. */
export type ProblemFields = Pick<Problem, 'text' | 'choices' | 'choiceValues' | 'answer' | 'value' | 'split'>;

/** The choices' numbers are never typed: they follow from the choices. */
export type FieldChange = Partial<Omit<ProblemFields, 'choiceValues'>>;

export function fieldsOf({ text, choices, choiceValues, answer, value, split }: ProblemFields): ProblemFields {
  return { text, choices, choiceValues, answer, value, split };
}

/** A choice that stays keeps the source's number, and the key's number follows the right choice unless it is given. */
export function changeFields(before: ProblemFields, change: FieldChange): ProblemFields {
  const { text = before.text, choices = before.choices, split = before.split } = change;
  const choiceValues = choices.map((choice, index) => {
    const known = before.choices[index] === choice ? index : before.choices.indexOf(choice);
    return known < 0 ? numericValue(choice) : (before.choiceValues[known] ?? null);
  });
  const fields = { ...fieldsOf(before), text, choices, choiceValues, split };
  if (change.answer !== undefined) fields.answer = change.answer;
  else if (change.value !== undefined && change.value !== before.value) {
    const nearest = goldChoice({ ...fields, answer: null, value: change.value });
    if (nearest >= 0) fields.answer = choiceLetter(nearest);
  }
  const right = choiceIndex(fields.answer);
  const isKeyChanged = fields.answer !== before.answer || choices[right] !== before.choices[right];
  // Where the source gives only the letter, the choice's own number serves.
  const isByLetter = before.value === null && goldValue(before) !== null;
  if (change.value !== undefined) fields.value = change.value;
  else if (isKeyChanged && choices.length === 0) fields.value = goldValue(before);
  else if (isKeyChanged && !isByLetter) fields.value = choiceValues[right] ?? null;
  return fields;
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
  field: keyof FieldChange;
  from: string;
  to: string;
}

export function showField(fields: ProblemFields, field: keyof FieldChange): string {
  if (field === 'choices') return letteredChoices(fields.choices).join('  ');
  return String(fields[field] ?? 'none');
}

export function fieldDifferences(before: ProblemFields, after: ProblemFields): FieldDifference[] {
  return (['text', 'choices', 'answer', 'value', 'split'] as const)
    .map((field) => ({ field, from: showField(before, field), to: showField(after, field) }))
    .filter(({ from, to }) => from !== to);
}
