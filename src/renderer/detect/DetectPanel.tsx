import type { ReactNode } from 'react';
import type { StoredProblem } from '../../engine/workspace/problems.ts';

export function DetectPanel(_: { problem: StoredProblem }): ReactNode {
  return null;
}

/** What the panel's tab shows. */
export function DetectSummary(_: { problem: StoredProblem }): ReactNode {
  return 'Detect';
}
