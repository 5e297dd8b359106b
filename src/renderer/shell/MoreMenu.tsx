import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS, isHiddenWhenBlind, keyLabel } from '../state/commands.ts';
import { useEditor } from '../state/editor.ts';
import { useNavigation } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';

const MENU = 'more-menu';
const SECTIONS = [
  ['queue', 'audit.bulkFix'],
  ['new-problem', 'detect-split'],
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
  const offered = COMMANDS.filter((command) => !(isBlind && isHiddenWhenBlind(command)));
  return (
    <>
      <button type="button" className="icon" aria-label="More commands" title="More commands" popoverTarget={MENU}>
        <Ellipsis />
      </button>
      <div id={MENU} popover="auto" className="menu">
        {SECTIONS.map((names) => (
          <section key={names[0]}>
            {names
              .flatMap((name) => offered.find((command) => command.name === name) ?? [])
              .map((command) => (
                <button
                  key={command.name}
                  type="button"
                  className="item"
                  popoverTarget={MENU}
                  popoverTargetAction="hide"
                  disabled={(command.onDataset && !hasDataset) || (command.onProblem && !hasProblem)}
                  onClick={() => command.run()}
                >
                  <span className="grow">{command.title}</span>
                  {command.keys?.[0] && <kbd>{keyLabel(command.keys[0])}</kbd>}
                </button>
              ))}
          </section>
        ))}
      </div>
    </>
  );
}
