import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { notify } from '../state/overlays.ts';
import { usePreferences } from '../state/preferences.ts';
import { keyLabel } from './command.ts';
import { COMMANDS, isAvailable, isHiddenWhenBlind } from './commands.ts';

const MENU = 'more-menu';
const SECTIONS = [
  ['audit.run', 'audit.bulkFix', 'queue', 'release'],
  ['new-problem', 'detect', 'detect-split'],
  ['assign', 'export-changes', 'merge-changes', 'blind'],
  ['backups', 'doctor'],
];

export function MoreMenu(): ReactNode {
  const isBlind = usePreferences((state) => state.blind);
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
                  onClick={() => (isAvailable(command) ? command.run() : notify('Open a problem first.'))}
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
