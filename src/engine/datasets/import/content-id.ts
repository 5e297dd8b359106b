import { createHash } from 'node:crypto';
import type { ProblemFields } from '../../../core/problem/fields.ts';
import { plainText } from '../../../core/problem/wording.ts';

/** Letters and digits: 46 bits, which is enough for millions of problems. */
const LENGTH = 9;

export function shortHash(value: unknown): string {
  const hash = createHash('sha256').update(JSON.stringify(value)).digest();
  return hash.readBigUInt64BE().toString(36).padStart(LENGTH, '0').slice(-LENGTH);
}

/** The id of a problem that came without one. It is the same in every workspace, whatever the key or the split. */
export function contentId({ text, choices }: Pick<ProblemFields, 'text' | 'choices'>, image?: string): string {
  return `q-${shortHash([plainText(text), choices.map(plainText), image ?? null])}`;
}

/** Whether an import gave this id. Earlier versions named a row by its split and its number, as in `train-0`. */
export function isMadeUpId({ id, split }: Pick<ProblemFields, 'id' | 'split'>): boolean {
  return /^q-[0-9a-z]{9}(?:-\d+)?$/.test(id) || id.replace(/-\d+$/, '') === split;
}
