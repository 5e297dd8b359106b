import { z } from 'zod';
import type { Clauses } from '../../../core/parsers/clauses/read.ts';
import * as field from '../fields.ts';

export const SPLITS_FOLDER = 'PGPS9K';
/** The full release divides the same problems a second way here. */
export const OTHER_SPLITS_FOLDER = 'Geometry3K';
export const DIAGRAMS_FOLDER = 'Diagram';
export const ANNOTATION_FILE = 'diagram_annotation.json';

/** Holds, in the exchange format, what a split's file has no place for. */
export function companionOf(splitFile: string): string {
  return splitFile.replace(/(?:\.json)?$/i, '.geoform.jsonl');
}

export const recordSchema = z.object(
  {
    diagram: field.text,
    text: field.text,
    parsing_stru_seqs: field.texts,
    parsing_sem_seqs: field.texts,
    expression: field.text.catch(''),
    answer: field.quantity,
    type: field.name.catch(''),
    choices: field.list(field.text),
  },
  'expected a JSON object',
);
export type Pgps9kRecord = z.output<typeof recordSchema>;

export function clausesOf(record: Pgps9kRecord): Clauses {
  return { structure: record.parsing_stru_seqs, semantics: record.parsing_sem_seqs };
}
