import { ANNOTATE_COMMANDS } from '../annotate/commands.ts';
import { AUDIT_COMMANDS } from '../audit/commands.ts';
import { REVIEW_COMMANDS } from '../review/commands.ts';
import { desktop } from '../state/api.ts';
import { useEditor } from '../state/editor.ts';
import { SCREENS, useNavigation } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';
import { TEAM_COMMANDS } from '../team/commands.ts';
import { importSample } from '../transfer/sample.ts';
import { type Command, opens } from './command.ts';

const onDataset = true;

export const COMMANDS: Command[] = [
  opens('palette', 'All commands', { keys: ['Mod+K'] }),
  opens('shortcuts', 'Keyboard shortcuts', { keys: ['?', 'F1'] }),
  opens('import', 'Import…', { keys: ['Mod+O'] }),
  opens('new-problem', 'New problem from an image…'),
  ...AUDIT_COMMANDS,
  opens('detect-split', 'Detect in a split…', { onDataset }),
  opens('export', 'Export…', { onDataset, keys: ['Mod+E'] }),
  opens('release', 'Release a cleaned data set…', { onDataset, keys: ['Mod+Shift+E'] }),
  opens('solve', 'Solve a split…', { onDataset, keys: ['Shift+N'] }),
  opens('formalize', 'Formalize a split…', { onDataset }),
  opens('evaluate', 'Evaluate models…', { onDataset, keys: ['Shift+E'] }),
  opens('evolve', 'Evolve a policy…', { onDataset }),
  opens('import-replies', 'Import replies as a run…', { onDataset }),
  ...SCREENS.map(
    (screen): Command => ({
      name: screen,
      title: `Go to ${screen}`,
      group: 'Studio',
      onDataset,
      keys: [`Shift+${screen[0]}`],
      run: () => useNavigation.setState({ screen }),
    }),
  ),
  { name: 'sample', title: 'Import the built-in sample', group: 'Studio', run: importSample },
  ...(desktop
    ? [{ name: 'open-workspace', title: 'Open a workspace…', group: 'Studio', run: desktop.openWorkspace } as const]
    : []),
  opens('backups', 'Backups…'),
  opens('doctor', 'Check the installation…'),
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
  ...ANNOTATE_COMMANDS,
];

export function commandNamed(name: string): Command {
  const command = COMMANDS.find((each) => each.name === name);
  if (!command) throw new Error(`No command is named ${name}.`);
  return command;
}

/** What is not listed is hidden, so that a new command cannot betray the ground truth by oversight. */
const BLIND_COMMANDS = new Set([
  ...['palette', 'shortcuts', 'Annotate', 'author', 'blind', 'export-changes', 'open-workspace'],
  ...['theme-light', 'theme-dark', 'theme-system', 'next-panel', 'enter-panel'],
  ...['panel-keypoints', 'panel-history'],
  ...ANNOTATE_COMMANDS.filter(
    ({ name, group }) => group !== 'Proof and similarity' && name !== 'propose' && name !== 'overlay',
  ).map(({ name }) => name),
]);

export function isHiddenWhenBlind({ name }: Command): boolean {
  return !BLIND_COMMANDS.has(name);
}

export function isAvailable(command: Command): boolean {
  if (usePreferences.getState().blind && isHiddenWhenBlind(command)) return false;
  if (command.onDataset && useNavigation.getState().dataset === null) return false;
  return !command.onProblem || (useNavigation.getState().screen === 'Annotate' && useEditor.getState().open !== null);
}
