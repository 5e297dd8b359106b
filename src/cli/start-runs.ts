import type { Command } from 'commander';
import { count } from '../core/common/numbers.ts';
import { COMMAND_NAMES, type CommandName, RUN_COMMANDS } from '../core/runs/options.ts';
import type { Engine } from '../engine/api/engine.ts';
import { winnerOptions } from '../engine/runs/evolution/winner.ts';
import { startExperiment } from '../engine/runs/experiments/control.ts';
import { planExperiment, type RunCommand } from '../engine/runs/experiments/plan.ts';
import { withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printJson, printNote } from './output.ts';
import { readOptions, withOptions } from './run-options.ts';
import { followRuns } from './run-output.ts';
import { solvesFileOrDataset } from './solve.ts';

export type StartOptions = WorkspaceOptions & { estimate?: true };

/** The commands that take more than their schema's options. */
const OWN_ACTIONS: Partial<Record<CommandName, (command: Command) => void>> = {
  solve: solvesFileOrDataset,
  evaluate: (command) =>
    startsExperiment(
      command.option(
        '--winner-of <run>',
        "an evolution's winner and initial policy, with its own models and objective",
        wholeNumber(1),
      ),
    ),
};

export function addStartCommands(program: Command): void {
  for (const name of COMMAND_NAMES) {
    const { schema, help } = RUN_COMMANDS[name];
    (OWN_ACTIONS[name] ?? startsExperiment)(withOptions(inWorkspace(program.command(name)), schema).description(help));
  }
}

function startsExperiment(command: Command): void {
  const name = command.name() as CommandName;
  const { schema } = RUN_COMMANDS[name];
  withEstimate(command).action(async ({ winnerOf, ...flags }: StartOptions & { winnerOf?: number }) => {
    // Wrong usage should not create a workspace.
    const typed = winnerOf === undefined ? await readOptions(command, schema) : undefined;
    await withEngine(flags, async (engine) => {
      const options =
        typed ?? (await readOptions(command, schema, winnerOptions(engine.workspace, winnerOf as number)));
      await estimateAndRun(engine, { command: name, options }, flags);
    });
  });
}

export function withEstimate(command: Command): Command {
  return command.option('--estimate', 'print the number of calls and stop');
}

export async function estimateAndRun(engine: Engine, command: RunCommand, options: StartOptions): Promise<void> {
  const plan = planExperiment(engine.workspace, command);
  const { problems, calls, warnings } = plan;
  const summary = `${count(problems, 'problem')}; at most ${count(calls, 'call')}.`;
  for (const warning of warnings) printNote(`Warning: ${warning}`);
  if (options.estimate) return options.json ? printJson({ problems, calls, warnings }) : console.log(summary);
  console.error(summary);
  await followRuns(engine, startExperiment(engine, plan), options);
}
