import { z } from 'zod';
import { omit } from '../common/lists.ts';
import { decimal } from '../common/numbers.ts';

interface Field {
  schema: z.ZodType;
  /** Fields of one group are merged together. */
  group?: string;
  /** Gives a text field an input in the question's dialog, and a flag of its name in `review edit`. */
  input?: { label: string; help: string };
}

/**
 * What can be edited of a problem, apart from its formalizations. Validation, storage, history, undo, merging and the
 * list of changes all follow from a row here. Its column in `problems` has the same name, in snake_case.
 */
export const FIELDS = {
  id: { schema: z.string(), input: { label: 'Id', help: 'rename the problem' } },
  /** Prose with LaTeX, with or without `$` delimiters. */
  text: { schema: z.string() },
  /** LaTeX or prose. The key names a choice by its place, so the two go together. */
  choices: { schema: z.array(z.string()), group: 'key' },
  /** As the source stores them: one for each choice, null where it has none. */
  choiceValues: { schema: z.array(z.number().nullable()), group: 'key' },
  /** The right choice's letter. */
  answer: { schema: z.string().nullable(), group: 'key' },
  /** The right number. */
  value: { schema: z.number().nullable(), group: 'key' },
  /** `value` as it was written, where that matters: `2.50` asks for more digits than `2.5`. */
  valueText: { schema: z.string().optional(), group: 'key' },
  split: { schema: z.string() },
  /** How hard the source rates it. In FormalGeo7K, the number of steps in its proof. */
  level: { schema: z.number().optional() },
  /** A solution program as PGPS9K has them, once someone has set one. Until then the source's counts. */
  program: { schema: z.string().optional(), group: 'program' },
  /** The text and clauses whose numbers the program counts. With it, the program follows later edits. */
  programBasis: { schema: z.string().optional(), group: 'program' },
} as const satisfies Record<string, Field>;

export type FieldName = keyof typeof FIELDS;
export const FIELD_ENTRIES = Object.entries(FIELDS) as [FieldName, Field][];

export type InputField = {
  [Name in FieldName]: (typeof FIELDS)[Name] extends { input: object } ? Name : never;
}[FieldName];
export const INPUT_FIELDS = FIELD_ENTRIES.flatMap(([name, { input }]) =>
  input ? { name: name as InputField, ...input } : [],
);

export const fieldsSchema = z.object(
  Object.fromEntries(FIELD_ENTRIES.map(([name, { schema }]) => [name, schema])) as {
    -readonly [Name in FieldName]: (typeof FIELDS)[Name]['schema'];
  },
);
export type ProblemFields = z.infer<typeof fieldsSchema>;

export function fieldsOf(problem: ProblemFields): ProblemFields {
  return Object.fromEntries(
    FIELD_ENTRIES.flatMap(([name]) => (problem[name] === undefined ? [] : [[name, problem[name]]])),
  ) as ProblemFields;
}

export function choiceLetter(index: number): string {
  return String.fromCharCode(65 + index);
}

export function choiceIndex(letter: string | null): number {
  return letter?.length === 1 ? letter.toUpperCase().charCodeAt(0) - 65 : -1;
}

/** `A. 12`, `B. 15`, … */
export function letteredChoices(choices: readonly string[]): string[] {
  return choices.map((choice, index) => `${choiceLetter(index)}. ${choice}`);
}

export interface FieldDifference {
  field: FieldName;
  from: string;
  to: string;
}

export function showField(fields: ProblemFields, field: FieldName): string {
  if (field === 'choices') return letteredChoices(fields.choices).join('  ');
  if (field === 'choiceValues') return fields.choiceValues.map(decimal).join(', ');
  return String((field === 'value' ? fields.valueText : undefined) ?? fields[field] ?? 'none');
}

export function fieldDifferences(before: ProblemFields, after: ProblemFields): FieldDifference[] {
  const all = FIELD_ENTRIES.map(([field]) => ({
    field,
    from: showField(before, field),
    to: showField(after, field),
  })).filter(({ from, to }) => from !== to);
  // A choice's number changes with its text, and `value` is shown with its digits.
  const isImplied = (field: FieldName): boolean =>
    field === 'valueText' ||
    (field === 'programBasis' && all.some((each) => each.field === 'program')) ||
    (field === 'choiceValues' && all.some((each) => each.field === 'choices'));
  return all.filter(({ field }) => !isImplied(field));
}

/** The problem with these fields in place of all its own, also of the optional ones that they lack. */
export function withFields<Whole extends ProblemFields>(problem: Whole, fields: ProblemFields): Whole {
  return {
    ...omit(
      problem,
      FIELD_ENTRIES.map(([name]) => name),
    ),
    ...fieldsOf(fields),
  } as Whole;
}
