import type { Command } from '../shell/command.ts';

export const AUDIT_COMMANDS: Command[] = [];
