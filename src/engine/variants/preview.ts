import { WORKING } from '../../core/problem/formalization.ts';
import type { MadeVariant } from '../../core/variants/variant.ts';
import type { WorkContext } from '../jobs/context.ts';
import { TASK_TIMEOUT_MS } from '../jobs/pool.ts';
import { readPart } from '../problems/parts.ts';
import { readProblem, type StoredProblem } from '../problems/problems.ts';
import { inputToVary } from '../vision/originals.ts';
import type { Recipe } from './config.ts';
import { obstaclesAmong } from './eligible.ts';

export interface VariantsPreview {
  original: StoredProblem;
  /** The first of those that the job would make. */
  variants: MadeVariant[];
  /** Why there are fewer than were asked for. */
  reason?: string;
}

/** Of the first of these problems that has variants, or else of the first. */
export async function previewAmong(
  context: WorkContext,
  [first, ...others]: [number, ...number[]],
  recipe: Recipe,
): Promise<VariantsPreview> {
  const preview = await previewOf(context, first, recipe);
  for (const key of preview.variants.length > 0 ? [] : others) {
    const other = await previewOf(context, key, recipe);
    if (other.variants.length > 0) return other;
  }
  return preview;
}

async function previewOf(context: WorkContext, key: number, recipe: Recipe): Promise<VariantsPreview> {
  const { workspace, pool } = context;
  const original = readProblem(workspace, key);
  const obstacle = (await obstaclesAmong(context, [key])).get(key);
  if (obstacle) return { original, variants: [], reason: obstacle };
  const input = await inputToVary(context, original, readPart(workspace, key, WORKING), recipe);
  const { variants, shortfall } = await pool.run('previewVariants', input, { timeoutMs: TASK_TIMEOUT_MS });
  return { original, variants, reason: shortfall?.message };
}
