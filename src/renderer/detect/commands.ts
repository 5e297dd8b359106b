import type { Command } from '../shell/command.ts';
import { useNavigation } from '../state/navigation.ts';
import { notify, openDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';

export const DETECT_COMMANDS: Command[] = [
  {
    name: 'detect',
    title: 'Detect in this diagram',
    group: 'Diagram',
    keys: ['Shift+D'],
    onProblem: true,
    run: () => usePreferences.setState({ panel: 'detect' }),
  },
  {
    name: 'detect-split',
    title: 'Detect in a split…',
    group: 'Studio',
    run: () =>
      useNavigation.getState().dataset === null
        ? notify('Import a data set first.')
        : openDialog({ name: 'detect-split' }),
  },
  {
    name: 'new-problem',
    title: 'New problem from an image…',
    group: 'Studio',
    run: () => openDialog({ name: 'new-problem' }),
  },
];
