import { COMMAND_NAMES, RUN_COMMANDS } from '../../core/runs/options.ts';
import { ANNOTATE_COMMANDS } from '../annotate/commands.ts';
import { AUDIT_COMMANDS } from '../audit/commands.ts';
import { CLEANING_COMMANDS } from '../cleaning/queue.ts';
import { importSample } from '../datasets/sample.ts';
import { GALLERY_COMMANDS } from '../gallery/commands.ts';
import { REVIEW_COMMANDS } from '../review/commands.ts';
import { TEAM_COMMANDS } from '../review/team/commands.ts';
import { desktop } from '../state/api.ts';
import { COMMANDS, type Command, commandGroup, opens } from '../state/commands.ts';
import { SCREENS, useNavigation } from '../state/navigation.ts';
import { openDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { goBack } from '../state/visits.ts';

const onDataset = true;
const THEMES = ['light', 'dark', 'system'] as const;

/** Shift+C starts a comment, and Shift+G shows the proof as a graph. */
const keyOfScreen = (screen: string): string => `Shift+${{ Clean: 'L', Gallery: 'Y' }[screen] ?? screen[0]}`;

function offerToRemoveProblem(): void {
  const { dataset, problem } = useNavigation.getState();
  if (dataset !== null && problem !== null) openDialog({ name: 'remove', removal: { dataset, problem } });
}

const ALL: Command[] = [
  opens('palette', 'All commands', { keys: ['Mod+K'] }),
  opens('shortcuts', 'Keyboard shortcuts', { keys: ['?', 'F1'] }),
  opens('import', 'Import…', { keys: ['Mod+O'] }),
  opens('new-problem', 'New problem from an image…'),
  ...AUDIT_COMMANDS,
  opens('label', 'Label the data set…', { onDataset }),
  opens('vary', 'Make variants…', { onDataset }),
  opens('detect-split', 'Detect in a split…', { onDataset }),
  opens('adopt', 'Adopt a formalization in the listed problems…', { onDataset }),
  opens('export', 'Export…', { onDataset, keys: ['Mod+E'] }),
  opens('release', 'Release a cleaned data set…', { onDataset, keys: ['Mod+Shift+E'] }),
  ...COMMAND_NAMES.map((name): Command => {
    const { title, keys } = RUN_COMMANDS[name];
    const run = (): void => openDialog({ name: 'start', command: name });
    return { name, title: `${title}…`, group: 'Studio', keys, onDataset, run };
  }),
  opens('import-replies', 'Import replies as a run…', { onDataset }),
  { name: 'back', title: 'Go back', group: 'Studio', keys: ['Mod+['], onDataset, run: goBack },
  { name: 'forward', title: 'Go forward', group: 'Studio', keys: ['Mod+]'], onDataset, run: () => history.forward() },
  ...commandGroup(
    { group: 'Studio', onDataset, isScreen: true },
    SCREENS.map((screen) => [
      screen,
      `Go to ${screen}`,
      [keyOfScreen(screen)],
      () => useNavigation.setState({ screen }),
    ]),
  ),
  { name: 'sample', title: 'Import the built-in sample', group: 'Studio', run: importSample },
  ...(desktop
    ? [{ name: 'open-workspace', title: 'Open a workspace…', group: 'Studio', run: desktop.openWorkspace } as const]
    : []),
  opens('manage', 'Rename or remove the data set…', { onDataset }),
  {
    name: 'remove-problem',
    title: 'Remove this problem…',
    group: 'Studio',
    onProblem: true,
    run: offerToRemoveProblem,
  },
  opens('backups', 'Backups…'),
  opens('doctor', 'Check the installation…'),
  ...commandGroup(
    { group: 'Studio' },
    THEMES.map((theme) => [`theme-${theme}`, `Theme: ${theme}`, [], () => usePreferences.setState({ theme })]),
  ),
  ...REVIEW_COMMANDS,
  ...TEAM_COMMANDS,
  ...ANNOTATE_COMMANDS,
  ...GALLERY_COMMANDS,
  ...CLEANING_COMMANDS,
];

/** What is not listed is hidden, so that a new command cannot betray the ground truth by oversight. */
const BLIND_COMMANDS = new Set([
  ...['palette', 'shortcuts', 'back', 'forward', 'Annotate', 'author', 'blind', 'export-changes', 'open-workspace'],
  ...['theme-light', 'theme-dark', 'theme-system', 'next-panel', 'enter-panel'],
  ...['panel-keypoints', 'panel-history'],
  ...ANNOTATE_COMMANDS.filter(
    ({ name, group }) =>
      group !== 'Proof and similarity' && !name.endsWith('-gap') && name !== 'propose' && name !== 'overlay',
  ).map(({ name }) => name),
]);

export function registerCommands(): void {
  COMMANDS.push(...ALL.map((command) => ({ ...command, worksWhenBlind: BLIND_COMMANDS.has(command.name) })));
}
