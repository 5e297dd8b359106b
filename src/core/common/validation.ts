import type { z } from 'zod';
import { InputError } from './errors.ts';

type FieldNamer = (path: PropertyKey[]) => string;

const dotted: FieldNamer = (path) => path.filter((part) => typeof part === 'string').join('.');

/** `what` names the thing for the message, which goes on to name each field at fault. */
export function validated<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
  nameOf = dotted,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new InputError(`${what}: ${describeIssues(result.error, nameOf)}`);
}

export function describeIssues({ issues }: z.ZodError, nameOf = dotted): string {
  const described = issues.map(({ path, message }) => {
    if (message.endsWith('received undefined')) return `${nameOf(path)} is required`;
    const plain = message
      .replace(/^(?:Invalid (?:input|option)|Too (?:small|big)): /, '')
      .replace('array to have >=1 items', 'at least one');
    return path.length > 0 ? `${nameOf(path)}: ${plain}` : plain;
  });
  return described.join('; ');
}
