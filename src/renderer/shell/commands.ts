import { ANNOTATE_COMMANDS } from '../annotate/commands.ts';
import { AUDIT_COMMANDS } from '../audit/commands.ts';
import { DETECT_COMMANDS } from '../detect/commands.ts';
import { RELEASE_COMMANDS } from '../release/commands.ts';
import { REVIEW_COMMANDS } from '../review/commands.ts';
import { desktop } from '../state/api.ts';
import { useEditor } from '../state/editor.ts';
import { SCREENS, useNavigation } from '../state/navigation.ts';
import { notify, openDialog, type SimpleDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { TEAM_COMMANDS } from '../team/commands.ts';
import { importSample } from '../transfer/sample.ts';
import { UPKEEP_COMMANDS } from '../upkeep/commands.ts';
import type { Command } from './command.ts';

function opens(name: SimpleDialog | 'import', title: string, ...keys: string[]): Command {
  const needsDataset = !['palette', 'shortcuts', 'import'].includes(name);
  const run = (): void =>
    needsDataset && useNavigation.getState().dataset === null
      ? notify('Import a data set first.')
      : openDialog({ name });
  return { name, title, group: 'Studio', keys, run };
}

export const COMMANDS: Command[] = [
  opens('palette', 'All commands', 'Mod+K'),
  opens('shortcuts', 'Keyboard shortcuts', '?', 'F1'),
  opens('import', 'Import…', 'Mod+O'),
  opens('export', 'Export…', 'Mod+E'),
  opens('solve', 'Solve a split…', 'Shift+N'),
  opens('formalize', 'Formalize a split…'),
  opens('evaluate', 'Evaluate models…', 'Shift+E'),
  opens('evolve', 'Evolve a policy…'),
  opens('import-replies', 'Import replies as a run…'),
  ...SCREENS.map(
    (screen): Command => ({
      name: screen,
      title: `Go to ${screen}`,
      group: 'Studio',
      keys: [`Shift+${screen[0]}`],
      run: () => useNavigation.setState({ screen }),
    }),
  ),
  { name: 'sample', title: 'Import the built-in sample', group: 'Studio', run: importSample },
  ...(desktop
    ? [{ name: 'open-workspace', title: 'Open a workspace…', group: 'Studio', run: desktop.openWorkspace } as const]
    : []),
  ...(['light', 'dark', 'system'] as const).map(
    (theme): Command => ({
      name: `theme-${theme}`,
      title: `Theme: ${theme}`,
      group: 'Studio',
      run: () => usePreferences.setState({ theme }),
    }),
  ),
  ...REVIEW_COMMANDS,
  ...TEAM_COMMANDS,
  ...AUDIT_COMMANDS,
  ...RELEASE_COMMANDS,
  ...UPKEEP_COMMANDS,
  ...DETECT_COMMANDS,
  ...ANNOTATE_COMMANDS,
];

export function commandNamed(name: string): Command {
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) throw new Error(`No command is named ${name}.`);
  return command;
}

/** What is not listed is hidden, so that a new command cannot betray the ground truth by oversight. */
const BLIND_COMMANDS = new Set([
  ...['palette', 'shortcuts', 'Annotate', 'author', 'blind', 'export-changes', 'open-workspace', 'detect'],
  ...['theme-light', 'theme-dark', 'theme-system', 'next-panel', 'enter-panel'],
  ...['panel-keypoints', 'panel-detect', 'panel-history'],
  ...ANNOTATE_COMMANDS.filter(
    ({ name, group }) => group !== 'Proof and similarity' && name !== 'propose' && name !== 'overlay',
  ).map(({ name }) => name),
]);

export function isHiddenWhenBlind({ name }: Command): boolean {
  return !BLIND_COMMANDS.has(name);
}

export function isAvailable(command: Command): boolean {
  if (usePreferences.getState().blind && isHiddenWhenBlind(command)) return false;
  return !command.onProblem || (useNavigation.getState().screen === 'Annotate' && useEditor.getState().open !== null);
}
