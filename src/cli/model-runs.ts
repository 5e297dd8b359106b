import type { Command } from 'commander';
import type { z } from 'zod';
import { count } from '../core/common/numbers.ts';
import { evaluationSchema, evolveSchema, formalizeSchema } from '../core/runs/options.ts';
import type { Engine } from '../engine/api/engine.ts';
import type { JobHandle } from '../engine/jobs/runner.ts';
import { EVALUATE_RUN } from '../engine/runs/evaluation/evaluate-run.ts';
import type { Estimate } from '../engine/runs/evaluation/plan.ts';
import { planEvaluation } from '../engine/runs/evaluation/plan.ts';
import { EVOLVE_RUN } from '../engine/runs/evolution/evolve-run.ts';
import { planEvolution } from '../engine/runs/evolution/plan.ts';
import { FORMALIZE_RUN } from '../engine/runs/formalizing/jobs.ts';
import { planFormalize } from '../engine/runs/formalizing/plan.ts';
import { withEngine } from './open-engine.ts';
import type { WorkspaceOptions } from './options.ts';
import { inWorkspace } from './options.ts';
import { printable, printJson } from './output.ts';
import { readOptions, withOptions } from './run-options.ts';
import { followRuns } from './run-output.ts';

type PlannedRuns = Estimate & { start(): JobHandle<unknown>[] };

export function addModelRunCommands(program: Command): void {
  function add<Schema extends z.ZodObject>(
    name: string,
    description: string,
    schema: Schema,
    plan: (engine: Engine, request: z.output<Schema>) => PlannedRuns,
  ): void {
    withOptions(inWorkspace(program.command(name)), schema)
      .description(description)
      .option('--estimate', 'print the number of calls and stop')
      .action(async (options: WorkspaceOptions & { estimate?: true }, command: Command) => {
        const request = await readOptions(command, schema);
        await withEngine(options, async (engine) => {
          const { start, ...estimate } = plan(engine, request);
          const summary = `${count(estimate.problems, 'problem')}; at most ${count(estimate.calls, 'call')}.`;
          for (const warning of estimate.warnings) console.error(printable(`Warning: ${warning}`));
          if (options.estimate) return options.json ? printJson(estimate) : console.log(summary);
          console.error(summary);
          await followRuns(engine, start(), options);
        });
      });
  }

  add('formalize', "AutoGPS's formalizer, as a stored run", formalizeSchema, ({ workspace, jobs }, request) => {
    const { config, ...estimate } = planFormalize(workspace, request);
    return { ...estimate, start: () => [jobs.start(FORMALIZE_RUN, config)] };
  });
  add(
    'evaluate',
    'score models or the solver; lists make a grid of runs',
    evaluationSchema,
    ({ workspace, jobs }, request) => {
      const { runs, ...estimate } = planEvaluation(workspace, request);
      return { ...estimate, start: () => runs.map((run) => jobs.start(EVALUATE_RUN, run)) };
    },
  );
  add('evolve', 'evolve a formalization policy, as GeoReform does', evolveSchema, ({ workspace, jobs }, request) => {
    const { config, ...estimate } = planEvolution(workspace, request);
    return { ...estimate, start: () => [jobs.start(EVOLVE_RUN, config)] };
  });
}
