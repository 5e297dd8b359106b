import { count } from '../../core/text/numbers.ts';
import type { Command } from '../shell/command.ts';
import { api } from '../state/api.ts';
import { useNavigation } from '../state/navigation.ts';
import { notify, notifyError, openDialog, type SimpleDialog } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { allSaved } from '../state/saving.ts';
import { workAs } from '../state/team.ts';
import { download } from '../widgets/download.ts';

function onDataset(run: (dataset: string) => void): () => void {
  return () => {
    const { dataset } = useNavigation.getState();
    if (dataset === null) notify('Import a data set first.');
    else run(dataset);
  };
}

function opens(name: SimpleDialog, title: string): Command {
  return { name, title, group: 'Team', run: onDataset(() => openDialog({ name })) };
}

async function exportChanges(dataset: string): Promise<void> {
  await allSaved();
  let [text, problems] = ['', 0];
  for (let from: number | null = 0; from !== null; ) {
    const page: Awaited<ReturnType<typeof api.team.changes.query>> = await api.team.changes.query({ dataset, from });
    text += page.text;
    problems += page.problems;
    from = page.next;
  }
  const name = [dataset, usePreferences.getState().author, 'changes.jsonl'].filter(Boolean).join('-');
  download(name, text);
  notify(`${name} holds the changes to ${count(problems, 'problem')}.`);
}

export const TEAM_COMMANDS: Command[] = [
  { name: 'author', title: 'Set your name…', group: 'Team', run: () => openDialog({ name: 'author' }) },
  {
    name: 'blind',
    title: 'Enter or leave blind mode',
    group: 'Team',
    keys: ['Shift+B'],
    // A slip of the finger must not show a blind annotator the ground truth, so leaving goes through the dialog.
    run: () => (usePreferences.getState().blind ? openDialog({ name: 'author' }) : workAs({ blind: true })),
  },
  opens('assign', 'Assign problems…'),
  {
    name: 'export-changes',
    title: 'Export changes for a teammate',
    group: 'Team',
    run: onDataset((dataset) => exportChanges(dataset).catch(notifyError)),
  },
  opens('merge-changes', "Merge a teammate's changes…"),
];
