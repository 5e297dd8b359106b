import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS, keyLabel } from '../state/commands.ts';
import { useEditor } from '../state/editor.ts';
import { useNavigation } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';
import { IconButton, ItemButton } from '../widgets/Buttons.tsx';

const MENU = 'more-menu';
const SECTIONS = [
  ['queue', 'audit.bulkFix'],
  ['label', 'vary', 'new-problem', 'detect-split'],
  ['assign', 'export-changes', 'merge-changes', 'blind'],
  ['manage', 'remove-problem'],
  ['backups', 'doctor'],
  ['theme-light', 'theme-dark', 'theme-system'],
];

export function MoreMenu(): ReactNode {
  const isBlind = usePreferences((state) => state.blind);
  const hasDataset = useNavigation((state) => state.dataset !== null);
  const isAnnotating = useNavigation((state) => state.screen === 'Annotate');
  const hasProblem = useEditor((state) => state.open !== null) && isAnnotating;
  const offered = COMMANDS.filter((command) => !isBlind || command.worksWhenBlind);
  return (
    <>
      <IconButton icon={Ellipsis} label="More commands" popoverTarget={MENU} />
      <div id={MENU} popover="auto" className="menu">
        {SECTIONS.map((names) => (
          <section key={names[0]}>
            {names
              .flatMap((name) => offered.find((command) => command.name === name) ?? [])
              .map((command) => (
                <ItemButton
                  key={command.name}
                  popoverTarget={MENU}
                  popoverTargetAction="hide"
                  disabled={(command.onDataset && !hasDataset) || (command.onProblem && !hasProblem)}
                  onClick={() => command.run()}
                >
                  <span className="grow">{command.title}</span>
                  {command.keys?.[0] && <kbd>{keyLabel(command.keys[0])}</kbd>}
                </ItemButton>
              ))}
          </section>
        ))}
      </div>
    </>
  );
}
