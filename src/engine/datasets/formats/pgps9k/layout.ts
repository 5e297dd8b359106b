import { z } from 'zod';
import type { Clauses } from '../../../../core/parsers/clauses/read.ts';
import * as field from '../fields.ts';
import { parseJson } from '../json.ts';
import { LIMITS } from '../limits.ts';

export const SPLITS_FOLDER = 'PGPS9K';
/** The full release divides the same problems a second way here. */
export const OTHER_SPLITS_FOLDER = 'Geometry3K';
export const DIAGRAMS_FOLDER = 'Diagram';
export const ANNOTATION_FILE = 'diagram_annotation.json';

/** Holds, in the exchange format, what a split's file has no place for. */
export function companionOf(splitFile: string): string {
  return splitFile.replace(/(?:\.json)?$/i, '.geoform.jsonl');
}

const clauses = field.texts.refine(({ length }) => length <= LIMITS.clauses, `the limit is ${LIMITS.clauses} clauses`);

export const recordSchema = z.object(
  {
    diagram: field.text,
    text: field.question,
    parsing_stru_seqs: clauses,
    parsing_sem_seqs: clauses,
    expression: field.text.catch(''),
    answer: field.quantity,
    type: field.name.catch(''),
    choices: field.list(z.union([field.number.transform((value) => String(value ?? '')), field.text])),
  },
  'expected a JSON object',
);
export type Pgps9kRecord = z.output<typeof recordSchema>;

export function parsePgps9kRecord(text: string): Pgps9kRecord {
  return field.readFields(recordSchema, parseJson(text));
}

export function clausesOf(record: Pgps9kRecord): Clauses {
  return { structure: record.parsing_stru_seqs, semantics: record.parsing_sem_seqs };
}
