import type { Command } from 'commander';
import { count } from '../core/common/numbers.ts';
import { COMMAND_SCHEMAS } from '../core/runs/options.ts';
import type { Engine } from '../engine/api/engine.ts';
import { winnerOptions } from '../engine/runs/evolution/winner.ts';
import { startExperiment } from '../engine/runs/experiments/control.ts';
import { planExperiment, type RunCommand } from '../engine/runs/experiments/plan.ts';
import { withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printable, printJson } from './output.ts';
import { readOptions, withOptions } from './run-options.ts';
import { followRuns } from './run-output.ts';

const DESCRIPTIONS = {
  formalize: "AutoGPS's formalizer, as a stored run",
  evaluate: 'score models or the solver; lists make a grid of runs',
  evolve: 'evolve a formalization policy, as GeoReform does',
  paper: "make one of GeoReform's or AutoGPS's tables or figures, with your models and data",
};

export type StartOptions = WorkspaceOptions & { estimate?: true };

export function addModelRunCommands(program: Command): void {
  for (const name of Object.keys(DESCRIPTIONS) as (keyof typeof DESCRIPTIONS)[]) {
    const schema = COMMAND_SCHEMAS[name];
    const command = withEstimate(withOptions(inWorkspace(program.command(name)), schema)).description(
      DESCRIPTIONS[name],
    );
    if (name === 'evaluate')
      command.option(
        '--winner-of <run>',
        "an evolution's winner and initial policy, with its own models and objective",
        wholeNumber(1),
      );
    command.action(async ({ winnerOf, ...flags }: StartOptions & { winnerOf?: number }) => {
      // Wrong usage should not create a workspace.
      const typed = winnerOf === undefined ? await readOptions(command, schema) : undefined;
      await withEngine(flags, async (engine) => {
        const options =
          typed ?? (await readOptions(command, schema, winnerOptions(engine.workspace, winnerOf as number)));
        await estimateAndRun(engine, { command: name, options }, flags);
      });
    });
  }
}

export function withEstimate(command: Command): Command {
  return command.option('--estimate', 'print the number of calls and stop');
}

export async function estimateAndRun(engine: Engine, command: RunCommand, options: StartOptions): Promise<void> {
  const plan = planExperiment(engine.workspace, command);
  const { problems, calls, warnings } = plan;
  const summary = `${count(problems, 'problem')}; at most ${count(calls, 'call')}.`;
  for (const warning of warnings) console.error(printable(`Warning: ${warning}`));
  if (options.estimate) return options.json ? printJson({ problems, calls, warnings }) : console.log(summary);
  console.error(summary);
  await followRuns(engine, startExperiment(engine, plan), options);
}
