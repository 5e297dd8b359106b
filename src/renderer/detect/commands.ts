import type { Command } from '../shell/command.ts';

export const DETECT_COMMANDS: Command[] = [];
