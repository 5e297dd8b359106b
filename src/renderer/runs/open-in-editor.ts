import { SOURCE, WORKING } from '../../core/problem/formalization.ts';
import type { Run } from '../../engine/runs/results.ts';
import { showProblems } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';

/** If the run was about another formalization than the editor's, the editor compares with that one. */
export function openInEditor(run: Run, label: string, keys: number[], key?: number): void {
  const { forms } = run;
  usePreferences.setState(
    forms === WORKING || forms === SOURCE ? { panel: 'proof' } : { panel: 'similarity', reference: forms },
  );
  showProblems(run.config.dataset, `Run ${run.id}: ${label}`, keys, key);
}
