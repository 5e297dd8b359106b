import type { Command } from '../state/commands.ts';
import { opens } from '../state/commands.ts';
import { usePreferences } from '../state/preferences.ts';
import { afterPaint } from '../state/timing.ts';

/** To the first repair's button where there is one, so that Enter accepts it. */
function goToFindings(): void {
  usePreferences.setState({ panel: 'findings' });
  const first = (selector: string): HTMLElement | null => document.querySelector(`.findings ${selector}`);
  afterPaint(() => (first('.accept:enabled') ?? first('button'))?.focus());
}

export const AUDIT_COMMANDS: Command[] = [
  opens('audit', 'Audit the data set…', { name: 'audit.run', keys: ['Shift+T'], onDataset: true }),
  opens('bulk-repair', 'Mechanical fixes…', { name: 'audit.bulkFix', onDataset: true }),
  {
    name: 'audit.findings',
    title: 'Go to the findings and repairs',
    group: 'Problems',
    keys: ['Shift+I'],
    onProblem: true,
    run: goToFindings,
  },
];
