import type { z } from 'zod';
import { InputError } from './errors.ts';

type FieldNamer = (path: PropertyKey[]) => string;

const dotted: FieldNamer = (path) => path.filter((part) => typeof part === 'string').join('.');

/** For a person at a form, who never sees a path: `idleSeconds` becomes "Idle seconds". */
export const inWords: FieldNamer = (path) =>
  String(path.findLast((part) => typeof part === 'string') ?? 'The value')
    .replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^[a-z]/, (letter) => letter.toUpperCase());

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
    // A message that is a whole sentence names its field itself.
    if (/^[A-Z].*\.$/.test(message)) return message;
    const plain = message
      .replace(/^(?:Invalid (?:input|option)|Too (?:small|big)): /, '')
      .replace('array to have >=1 items', 'at least one')
      .replace('string to have >=1 characters', 'some text');
    return path.length > 0 ? `${nameOf(path)}: ${plain}` : plain;
  });
  return described.join('; ');
}
