import { z } from 'zod';
import type { Problem } from '../../../core/problem/problem.ts';
import { VARIANT_CHANGES, variantOriginSchema } from '../../../core/problem/variant.ts';
import * as field from './fields.ts';
import { isObject, type JsonObject } from './json.ts';

/** Tools with typed columns give every row all the keys that any row has. */
function withoutNulls(value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null)) : value;
}

/** The keys by which a record says that it is a variant. They are the same in every format. */
export const variantFields = {
  variant_of: field.optionalName,
  variant_changes: field.names.pipe(z.array(z.enum(VARIANT_CHANGES, `expected some of ${VARIANT_CHANGES.join(', ')}`))),
  variant_origin: z.preprocess(withoutNulls, variantOriginSchema.nullish()),
};

export function readVariant(record: z.output<z.ZodObject<typeof variantFields>>): Pick<Problem, 'variant'> {
  const { variant_of: of, variant_changes: changes, variant_origin: origin } = record;
  return of === '' ? {} : { variant: { of, changes, origin: origin ?? {} } };
}

/** The values are undefined, and so not written, for a problem that is no variant. */
export function printVariant({ variant }: Problem): JsonObject {
  return { variant_of: variant?.of, variant_changes: variant?.changes, variant_origin: variant?.origin };
}
