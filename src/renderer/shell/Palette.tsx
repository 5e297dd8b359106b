import { Command as Menu } from 'cmdk';
import type { ReactNode } from 'react';
import { useDatasets } from '../state/catalog.ts';
import { COMMANDS, type Command, isAvailable, keyLabel } from '../state/commands.ts';
import { showDataset } from '../state/navigation.ts';
import { closeDialog } from '../state/overlays.ts';
import { Modal } from '../widgets/Modal.tsx';

export function Palette(): ReactNode {
  const datasets = (useDatasets().data ?? []).map(
    ({ name }): Command => ({
      name: `dataset ${name}`,
      title: `Open data set ${name}`,
      group: 'Studio',
      run: () => showDataset(name),
    }),
  );
  const offered = [...COMMANDS, ...datasets].filter(
    (command) => isAvailable(command) && !command.keysOnly && command.name !== 'palette',
  );
  const choose = (command: Command): void => {
    closeDialog();
    // The command runs after the dialog has given the focus back.
    setTimeout(() => command.run());
  };
  return (
    <Modal title="Commands" size="palette">
      <Menu label="Command" loop>
        <Menu.Input placeholder="Type a command" />
        <Menu.List>
          <Menu.Empty>No command has those words.</Menu.Empty>
          {offered.map((command) => (
            <Menu.Item key={command.name} value={command.title} onSelect={() => choose(command)}>
              {command.title}
              {command.keys?.[0] && <kbd>{keyLabel(command.keys[0])}</kbd>}
            </Menu.Item>
          ))}
        </Menu.List>
      </Menu>
    </Modal>
  );
}
