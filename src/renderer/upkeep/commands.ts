import type { Command } from '../shell/command.ts';
import { openDialog } from '../state/overlays.ts';

export const UPKEEP_COMMANDS: Command[] = [
  { name: 'backups', title: 'Backups…', group: 'Studio', run: () => openDialog({ name: 'backups' }) },
  { name: 'doctor', title: 'Check the installation…', group: 'Studio', run: () => openDialog({ name: 'doctor' }) },
];
