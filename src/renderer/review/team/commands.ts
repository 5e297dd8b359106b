import { count } from '../../../core/common/numbers.ts';
import { api } from '../../state/api.ts';
import { type Command, opens } from '../../state/commands.ts';
import { useNavigation } from '../../state/navigation.ts';
import { notify, notifyError, openDialog } from '../../state/overlays.ts';
import { usePreferences } from '../../state/preferences.ts';
import { allSaved } from '../../state/saving.ts';
import { workAs } from '../../state/team.ts';
import { download } from '../../widgets/download.ts';

async function exportChanges(): Promise<void> {
  const { dataset } = useNavigation.getState();
  if (dataset === null) return;
  await allSaved();
  let [text, problems] = ['', 0];
  for (let from: number | null = 0; from !== null; ) {
    const page: Awaited<ReturnType<typeof api.team.changes.mutate>> = await api.team.changes.mutate({ dataset, from });
    text += page.text;
    problems += page.problems;
    from = page.next;
  }
  const name = [dataset, usePreferences.getState().author, 'changes.jsonl'].filter(Boolean).join('-');
  download(name, text);
  notify(`${name} holds the changes to ${count(problems, 'problem')}.`);
}

export const TEAM_COMMANDS: Command[] = [
  opens('author', 'Set your name…', { group: 'Team' }),
  {
    name: 'blind',
    title: 'Enter or leave blind mode',
    group: 'Team',
    keys: ['Shift+B'],
    // A slip of the finger must not show a blind annotator the ground truth, so leaving goes through the dialog.
    run: () => (usePreferences.getState().blind ? openDialog({ name: 'author' }) : workAs({ blind: true })),
  },
  opens('assign', 'Assign problems…', { group: 'Team', onDataset: true }),
  {
    name: 'export-changes',
    title: 'Export changes for a teammate',
    group: 'Team',
    onDataset: true,
    run: () => exportChanges().catch(notifyError),
  },
  opens('merge-changes', "Merge a teammate's changes…", { group: 'Team', onDataset: true }),
];
