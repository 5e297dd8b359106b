import { InputError } from '../../core/errors.ts';
import { addProblem, type NewProblem } from '../formats/add-problem.ts';
import { fillProblem } from './fill.ts';
import type { ReadingContext } from './readings.ts';

/** Adds a problem with a detected draft. If no diagram is found, it is added without one, and `refusal` says why. */
export async function addDetectedProblem(
  request: NewProblem,
  context: ReadingContext,
): Promise<{ key: number; refusal?: string }> {
  const key = await addProblem(request, context);
  try {
    await fillProblem(context, key);
    return { key };
  } catch (error) {
    if (error instanceof InputError) return { key, refusal: error.message };
    throw error;
  }
}
