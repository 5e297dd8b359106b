import type { Command } from '../shell/command.ts';

export const RELEASE_COMMANDS: Command[] = [];
