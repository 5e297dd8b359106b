import type { Command } from '../shell/command.ts';
import { useNavigation } from '../state/navigation.ts';
import { notify, openDialog } from '../state/overlays.ts';

export const RELEASE_COMMANDS: Command[] = [
  {
    name: 'release',
    title: 'Release a cleaned data set…',
    group: 'Studio',
    keys: ['Mod+Shift+E'],
    run: () =>
      useNavigation.getState().dataset === null ? notify('Import a data set first.') : openDialog({ name: 'release' }),
  },
];
