import type { Command } from '../state/commands.ts';
import { openDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { afterPaint } from '../state/timing.ts';

/** To the first repair's button where there is one, so that Enter accepts it. */
function goToFindings(): void {
  usePreferences.setState({ panel: 'findings' });
  const first = (selector: string): HTMLElement | null => document.querySelector(`.findings ${selector}`);
  afterPaint(() => (first('.accept:enabled') ?? first('button'))?.focus());
}

export const AUDIT_COMMANDS: Command[] = [
  {
    name: 'audit.run',
    title: 'Audit the data set…',
    group: 'Studio',
    keys: ['Shift+T'],
    onDataset: true,
    run: () => openDialog({ name: 'audit' }),
  },
  {
    name: 'audit.bulkFix',
    title: 'Mechanical fixes…',
    group: 'Studio',
    onDataset: true,
    run: () => openDialog({ name: 'bulk-repair' }),
  },
  {
    name: 'audit.findings',
    title: 'Go to the findings and repairs',
    group: 'Problems',
    keys: ['Shift+I'],
    onProblem: true,
    run: goToFindings,
  },
];
