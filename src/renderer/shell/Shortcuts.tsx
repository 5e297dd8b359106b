import type { ReactNode } from 'react';
import { COMMANDS, keyLabel } from '../state/commands.ts';
import { Modal } from '../widgets/Modal.tsx';

const MOUSE = [
  ['Zoom', 'Wheel'],
  ['Pan', 'Drag the background'],
  ['Select more keypoints', 'Shift+click'],
  ['Place without snapping', 'Hold Alt'],
];

export function Shortcuts(): ReactNode {
  const groups = Map.groupBy(
    COMMANDS.filter((command) => command.keys?.length || command.keysLabel),
    (command): string => command.group,
  );
  const sections = [...groups].map(([group, commands]) => ({
    group,
    rows: commands.map(({ title, keys = [], keysLabel }) => [title, ...(keysLabel ? [keysLabel] : keys.slice(0, 2))]),
  }));
  return (
    <Modal title="Keyboard shortcuts" size="wide">
      <div className="shortcuts">
        {[...sections, { group: 'Mouse', rows: MOUSE }].map(({ group, rows }) => (
          <section key={group}>
            <h3>{group}</h3>
            {rows.map(([title, ...keys]) => (
              <p key={title}>
                <span>{title}</span>
                {keys.map((key) => (
                  <kbd key={key}>{keyLabel(key)}</kbd>
                ))}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Modal>
  );
}
