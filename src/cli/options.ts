import { type Command, InvalidArgumentError } from 'commander';
import type { Engine } from '../engine/api/engine.ts';
import { withEngine } from './open-engine.ts';

export interface WorkspaceOptions {
  workspace?: string;
  json?: boolean;
}

export interface WorkspaceCommand extends Command {
  /** In place of `action`. It opens the workspace, and passes the engine before the arguments and options. */
  withEngine<Args extends unknown[]>(act: (engine: Engine, ...args: Args) => void | Promise<void>): this;
}

export function inWorkspace(command: Command): WorkspaceCommand {
  command
    .option('-w, --workspace <dir>', 'the workspace folder, created on first use (default: ~/geoform-workspace)')
    .option('--json', 'print JSON');
  const extended: WorkspaceCommand = Object.assign(command, {
    withEngine: <Args extends unknown[]>(act: (engine: Engine, ...args: Args) => void | Promise<void>) =>
      extended.action((...args) => withEngine(command.opts(), (engine) => act(engine, ...(args as Args)))),
  });
  return extended;
}

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(
      `Expected a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ''}.`,
    );
  };
}

export function aNumber(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Expected a number.');
}

/** For a flag that may be repeated, or hold several values between commas. */
export function aList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((item) => item.trim())];
}

export function someOf(names: readonly string[]): typeof aList {
  return (text, earlier) => {
    const chosen = aList(text, earlier);
    if (chosen.every((name) => names.includes(name))) return chosen;
    throw new InvalidArgumentError(`Expected some of ${names.join(', ')}, separated by commas.`);
  };
}

export function withSampling<Each extends Command>(command: Each): Each {
  return command
    .option('--temperature <t>', '', aNumber)
    .option('--top-p <p>', '', aNumber)
    .option('--max-tokens <n>', "the reply's limit", wholeNumber(1));
}

export function wholeNumbers(text: string, earlier: number[] = []): number[] {
  return [...earlier, wholeNumber(1)(text)];
}
