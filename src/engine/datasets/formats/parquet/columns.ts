import type { KeyValue, SchemaElement } from 'hyparquet-writer';
import { matchingChoice } from '../../../../core/grading/value.ts';
import { choiceIndex } from '../../../../core/problem/fields.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import type { RowQuality } from '../../../../core/release/selection.ts';

/** Tells a trainer where in the prompt the picture goes. */
export const IMAGE_PLACEHOLDER = '<image>';

export interface ParquetRow extends Partial<RowQuality> {
  images: { bytes: Uint8Array; path: string }[];
  problem: string;
  answer: string;
  id: string;
  split: string;
  choices: string[];
  literals: string[];
  /** JSON: the keys of the exchange format that have no column. */
  details: string;
  proof?: string | null;
}

/** What verl's data set class and reward read. */
export interface VerlColumns {
  data_source: string;
  prompt: { role: string; content: string }[];
  ability: string;
  reward_model: { style: string; ground_truth: string };
  extra_info: { split: string; index: number; answer: string; question: string };
}

export type ColumnName = keyof ParquetRow | keyof VerlColumns;

interface Column {
  schema: SchemaElement[];
  /** Its type for Hugging Face `datasets`, which decodes images only where a file declares them. */
  feature: object;
}

const OPTIONAL = { repetition_type: 'OPTIONAL' } as const;

function text(name: string): Column {
  return {
    schema: [{ name, type: 'BYTE_ARRAY', converted_type: 'UTF8', ...OPTIONAL }],
    feature: { dtype: 'string', _type: 'Value' },
  };
}

function list(name: string, element: Column): Column {
  return {
    schema: [
      { name, converted_type: 'LIST', num_children: 1, ...OPTIONAL },
      { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
      ...element.schema,
    ],
    feature: { feature: element.feature, _type: 'Sequence' },
  };
}

function struct(name: string, fields: Column[]): Column {
  return {
    schema: [{ name, num_children: fields.length, ...OPTIONAL }, ...fields.flatMap(({ schema }) => schema)],
    feature: Object.fromEntries(fields.map(({ schema, feature }) => [schema[0]?.name, feature])),
  };
}

function integer(name: string): Column {
  return { schema: [{ name, type: 'INT32', ...OPTIONAL }], feature: { dtype: 'int32', _type: 'Value' } };
}

const VERL_COLUMNS: Record<keyof VerlColumns, Column> = {
  data_source: text('data_source'),
  // As a plain list, `datasets` keeps a list of records from becoming a record of lists.
  prompt: {
    ...list('prompt', struct('element', [text('role'), text('content')])),
    feature: [struct('', [text('role'), text('content')]).feature],
  },
  ability: text('ability'),
  reward_model: struct('reward_model', [text('style'), text('ground_truth')]),
  extra_info: struct('extra_info', [text('split'), integer('index'), text('answer'), text('question')]),
};

export const VERL_COLUMN_NAMES = Object.keys(VERL_COLUMNS) as (keyof VerlColumns)[];

const IMAGE: Column = {
  schema: [
    { name: 'element', num_children: 2, ...OPTIONAL },
    { name: 'bytes', type: 'BYTE_ARRAY', ...OPTIONAL },
    ...text('path').schema,
  ],
  feature: { _type: 'Image' },
};

const COLUMNS: Record<keyof ParquetRow, Column> = {
  images: list('images', IMAGE),
  problem: text('problem'),
  answer: text('answer'),
  id: text('id'),
  split: text('split'),
  choices: list('choices', text('element')),
  literals: list('literals', text('element')),
  details: text('details'),
  proof: text('proof'),
  verified: {
    schema: [{ name: 'verified', type: 'BOOLEAN', ...OPTIONAL }],
    feature: { dtype: 'bool', _type: 'Value' },
  },
  review: text('review'),
  warnings: list('warnings', text('element')),
  theorems: list('theorems', text('element')),
  proof_steps: integer('proof_steps'),
};

export const COLUMN_NAMES = Object.keys(COLUMNS) as (keyof ParquetRow)[];

export function layoutOf(names: ColumnName[]): { schema: SchemaElement[]; kvMetadata: KeyValue[] } {
  const columns = { ...COLUMNS, ...VERL_COLUMNS };
  const features = Object.fromEntries(names.map((name) => [name, columns[name].feature]));
  return {
    schema: [{ name: 'schema', num_children: names.length }, ...names.flatMap((name) => columns[name].schema)],
    kvMetadata: [{ key: 'huggingface', value: JSON.stringify({ info: { features } }) }],
  };
}

/** The right choice's text, or else the key's number. */
export function answerText(problem: Problem): string {
  const { choices, answer, value } = problem;
  const right = answer === null ? matchingChoice(problem) : choiceIndex(answer);
  return choices[right] ?? problem.valueText ?? String(value ?? answer ?? '');
}
