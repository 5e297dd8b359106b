import { InputError } from '../../core/common/errors.ts';
import { drawSample, randomStream } from '../../core/common/random.ts';
import { requireDataset } from '../problems/datasets.ts';
import { readFormalization, requireFormalizationName, withFormalization } from '../problems/formalizations.ts';
import { problemKeys } from '../problems/problems.ts';
import type { Workspace } from '../store/workspace.ts';

/** How many problems of its selection a run does not have, by cause. */
export interface LeftOut {
  unformalized: number;
  keyless: number;
}

export function sampleOf(keys: number[], { sample, seed }: { sample?: number; seed: number }): number[] {
  return sample === undefined ? keys : drawSample(keys, sample, randomStream(seed));
}

/** The split's problems that have the formalization. */
export function formalizedKeys(
  workspace: Workspace,
  { dataset: name, split }: { dataset: string; split?: string },
  forms: string,
): number[] {
  const dataset = requireDataset(workspace, name);
  requireFormalizationName(workspace, dataset, forms);
  const keys = withFormalization(workspace, problemKeys(workspace, dataset, split), forms);
  if (keys.length === 0) throw new InputError(`No problem in ${split ?? name} has a formalization named "${forms}".`);
  return keys;
}

export function requireLiterals(workspace: Workspace, keys: number[], forms: string): void {
  if (keys.some((key) => readFormalization(workspace, key, forms)?.content.literals.length)) return;
  throw new InputError(
    `"${forms}" has no literals for these problems. Formalize them first, or choose another formalization.`,
  );
}
