import { SOURCE, WORKING } from '../problem/formalization.ts';
import { INITIAL_POLICY, NOTHING, policyOf } from './evaluation/settings.ts';

/** Where a run's diagram literals came from. Scores on annotated ones say nothing of how well diagrams are read. */
export const DIAGRAM_ORIGINS = {
  annotated: 'annotated diagram literals',
  predicted: 'predicted diagram literals',
  mixed: 'diagram literals that are partly annotated and partly predicted',
  unknown: 'diagram literals of unknown origin',
  none: 'no diagram literals',
} as const;
export type DiagramOrigin = keyof typeof DIAGRAM_ORIGINS;

/** A name as in `--given`, for a reader who does not know the studio. */
export function nameOfGiven(given: string): string {
  const policy = policyOf(given);
  if (policy !== undefined) return policy === INITIAL_POLICY ? 'Initial policy' : `Policy ${policy}`;
  if (given === NOTHING) return 'Model alone';
  return given === SOURCE ? "Data set's literals" : given === WORKING ? 'Edited literals' : given;
}
