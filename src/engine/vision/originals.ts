import type { Formalization } from '../../core/problem/formalization.ts';
import type { VaryInput } from '../images/variants.ts';
import type { WorkContext } from '../jobs/context.ts';
import type { StoredProblem } from '../problems/problems.ts';
import { hashOf } from '../store/blobs.ts';
import { readingOf } from './readings.ts';

/** Hexadecimal digits that fit in a 32-bit seed. */
const SEED_DIGITS = 8;

/**
 * What a worker needs to vary a problem. It reads the diagram if need be. The problem's own seed follows from its
 * content, so that its variants do not depend on which other problems are varied with it.
 */
export async function inputToVary(
  context: WorkContext,
  { text, choices, choiceValues, answer, value, valueText, image }: StoredProblem,
  formalization: Formalization,
  { count, changes, separately, seed }: Omit<VaryInput, 'original'>,
): Promise<VaryInput> {
  const reading = image ? await readingOf(context, image.hash) : undefined;
  const key = { choices, choiceValues, answer, value, valueText };
  const mixed = hashOf(JSON.stringify([seed, text, choices, formalization.literals.map((literal) => literal.text)]));
  return {
    original: { text, key, formalization, reading },
    count,
    changes,
    separately,
    seed: Number.parseInt(mixed.slice(0, SEED_DIGITS), 16),
  };
}
