import { z } from 'zod';
import type { Doubt } from '../../../../core/audit/account/doubts.ts';
import * as field from '../fields.ts';
import type { JsonObject } from '../json.ts';

const doubtsSchema = z.object({
  doubts: field.texts,
  doubted_literals: z.array(z.array(z.string()).nullable()).catch([]),
});

export function doubtFields(doubts: readonly Doubt[]): JsonObject {
  return { doubts: doubts.map(({ message }) => message), doubted_literals: doubts.map(({ literals }) => literals) };
}

/** Where the two lists no longer pair up, every doubt may change the answer. */
export function readDoubts(record: JsonObject): Doubt[] {
  const { doubts, doubted_literals: literals } = field.readFields(doubtsSchema, record);
  return doubts.map((message, index) => ({
    message,
    literals: literals.length === doubts.length ? (literals[index] ?? null) : null,
  }));
}
