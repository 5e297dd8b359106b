import type { Command } from '../shell/command.ts';

export const UPKEEP_COMMANDS: Command[] = [];
