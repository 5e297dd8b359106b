import type { ReactNode } from 'react';
import type { StoredProblem } from '../../engine/workspace/problems.ts';

export function FindingsPanel(_: { problem: StoredProblem }): ReactNode {
  return null;
}

/** What the panel's tab shows. */
export function FindingsSummary(_: { problem: StoredProblem }): ReactNode {
  return 'Findings';
}
