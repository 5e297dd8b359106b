import type { Command } from 'commander';
import type { z } from 'zod';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { validated } from '../core/common/validation.ts';
import { ANSWERERS, PRESET_NAMES } from '../core/runs/evaluation/settings.ts';
import {
  DEFAULT_VALIDATION_SIZE,
  OBJECTIVE_NAMES,
  PARENT_RULES,
  SEARCH_DEFAULTS,
} from '../core/runs/evolution/step.ts';
import { DEFAULT_ROUNDS, DIAGRAM_PARSER, STAGE_NAMES } from '../core/runs/formalizer/stages.ts';
import type { Engine } from '../engine/api/engine.ts';
import { readWhole } from '../engine/datasets/formats/exchange/lines.ts';
import { type JsonObject, parseObject } from '../engine/datasets/formats/json.ts';
import type { JobHandle } from '../engine/jobs/runner.ts';
import { EVALUATE_RUN } from '../engine/runs/evaluation/evaluate-run.ts';
import { type Estimate, evaluationSchema, planEvaluation } from '../engine/runs/evaluation/plan.ts';
import { EVOLVE_RUN } from '../engine/runs/evolution/evolve-run.ts';
import { evolveSchema, planEvolution } from '../engine/runs/evolution/plan.ts';
import { FORMALIZE_RUN } from '../engine/runs/formalizing/jobs.ts';
import { formalizeSchema, planFormalize } from '../engine/runs/formalizing/plan.ts';
import { withEngine } from './open-engine.ts';
import { aList, aNumber, inWorkspace, type WorkspaceOptions, wholeNumber, withSampling } from './options.ts';
import { printable, printJson } from './output.ts';
import { followRuns } from './run-output.ts';

interface Options extends WorkspaceOptions {
  config?: string;
  estimate?: true;
}

type Planned = Estimate & { start(): JobHandle<unknown>[] };

export function addModelRunCommands(program: Command): void {
  const runCommand = (name: string, description: string): Command =>
    inWorkspace(program.command(name))
      .description(description)
      .option('--config <file>', 'JSON whose keys are these flags in camelCase; flags go before it')
      .option('--estimate', 'print the number of calls and stop')
      .option('--no-cache', 'ask again for replies that earlier runs have')
      .option('--dataset <name>')
      .option('--seed <n>', `(default: ${SEARCH_DEFAULTS.seed})`, wholeNumber(0))
      .option('--formalizer <endpoint>', "(default: the role's)");
  const onSelection = (command: Command): Command =>
    withSampling(command)
      .option('--split <split>')
      .option('--sample <n>', 'only so many problems, drawn by the seed', wholeNumber(1));

  onSelection(runCommand('formalize', "AutoGPS's formalizer, as a stored run"))
    .option('--as <forms>', 'the name for the new formalizations')
    .option(
      '--diagram <forms>',
      `whose keypoints and diagram literals to start from, or ${DIAGRAM_PARSER} (default: source; for bare images, the parser)`,
    )
    .option('--diagram-origin <origin>', 'annotated or predicted, for the record')
    .option('--without <stages>', `stages to switch off: ${STAGE_NAMES.join(', ')}`, aList)
    .option('--rounds <n>', `how often objections go back to the model (default: ${DEFAULT_ROUNDS})`, wholeNumber(0))
    .action(
      planned(formalizeSchema, ({ workspace, jobs }, request) => {
        const { config, ...estimate } = planFormalize(workspace, request);
        return { ...estimate, start: () => [jobs.start(FORMALIZE_RUN, config)] };
      }),
    );

  onSelection(runCommand('evaluate', 'score models or the solver; lists make a grid of runs'))
    .option('--reasoner <endpoints>', "(default: the role's)", aList)
    .option('--given <what>', 'nothing (the default), a formalization, or policy:NAME', aList)
    .option('--test-of <run>', "an evolution's test problems, in place of a split", wholeNumber(1))
    .option('--mode <modes>', 'choice (the default), completion', aList)
    .option('--answerer <who>', `${ANSWERERS.join(', ')} (default: model)`)
    .option('--preset <paper>', `${PRESET_NAMES.join(', ')} (default: georeform)`)
    .option('--samples <n>', 'replies for each problem', wholeNumber(1))
    .option('--rule <rule>', 'standard, or autogps for 10% tolerance')
    .option('--annotate', "draw the keypoints' names on the diagram")
    .action(
      planned(evaluationSchema, ({ workspace, jobs }, request) => {
        const { runs, ...estimate } = planEvaluation(workspace, request);
        return { ...estimate, start: () => runs.map((run) => jobs.start(EVALUATE_RUN, run)) };
      }),
    );

  runCommand('evolve', 'evolve a formalization policy, as GeoReform does')
    .option('--policy <name>', 'the policy to start from (default: initial)')
    .option('--objective <objective>', `${OBJECTIVE_NAMES.join(', ')} (default: choice)`)
    .option('--reasoner <endpoint>', "(default: the role's)")
    .option('--reflector <endpoint>', "(default: the role's)")
    .option('--train-split <split>', '(default: train)')
    .option('--validation-split <split>', '(default: val)')
    .option('--validation-size <n>', `(default: ${DEFAULT_VALIDATION_SIZE})`, wholeNumber(1))
    .option('--test-split <split>', '(default: test, if there is one)')
    .option('--hold-out <n>', 'set so many training problems aside as the test set', wholeNumber(1))
    .option('--final-report', 'score the test problems when the search has ended')
    .option('--iterations <n>', `(default: ${SEARCH_DEFAULTS.iterations})`, wholeNumber(1))
    .option('--minibatch <n>', `(default: ${SEARCH_DEFAULTS.minibatch})`, wholeNumber(1))
    .option('--failures <n>', `in one reflection, at most (default: ${SEARCH_DEFAULTS.failures})`, wholeNumber(1))
    .option('--tau <p>', `how often the best policy is the parent (default: ${SEARCH_DEFAULTS.tau})`, aNumber)
    .option('--parents <rule>', `${PARENT_RULES.join(', ')} (default: best)`)
    .option('--max-tokens <n>', "the reasoner's limit (default: 4096)", wholeNumber(1))
    .option('--symbolic-feedback', "give the reflector the parser's and the solver's findings")
    .option('--annotate', "draw the keypoints' names on the diagram")
    .option('--budget <limits>', 'such as calls=3000,tokens=5000000,minutes=480', readBudget)
    .action(
      planned(evolveSchema, ({ workspace, jobs }, request) => {
        const { config, ...estimate } = planEvolution(workspace, request);
        return { ...estimate, start: () => [jobs.start(EVOLVE_RUN, config)] };
      }),
    );
}

function readBudget(text: string): JsonObject {
  return Object.fromEntries(
    aList(text)
      .map((limit) => limit.split('='))
      .map(([unit, amount = '']) => [unit, aNumber(amount)]),
  );
}

function flagOf([name]: PropertyKey[]): string {
  return `--${String(name).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

async function readConfig(file: string): Promise<JsonObject> {
  const text = await readWhole(file);
  try {
    return parseObject(text);
  } catch (error) {
    throw new InputError(`${file}: ${(error as Error).message}`);
  }
}

function planned<Schema extends z.ZodType>(
  schema: Schema,
  plan: (engine: Engine, request: z.output<Schema>) => Planned,
): (options: Options, command: Command) => Promise<void> {
  return async ({ workspace, json, config, estimate: onlyEstimate, ...flags }, command) => {
    const typed = Object.entries(flags).filter(([name]) => command.getOptionValueSource(name) === 'cli');
    const settings = { ...(config === undefined ? {} : await readConfig(config)), ...Object.fromEntries(typed) };
    const request =
      config === undefined ? validated(schema, settings, command.name(), flagOf) : validated(schema, settings, config);
    await withEngine({ workspace }, async (engine) => {
      const { start, ...estimate } = plan(engine, request);
      const summary = `${count(estimate.problems, 'problem')}; at most ${count(estimate.calls, 'call')}.`;
      for (const warning of estimate.warnings) console.error(printable(`Warning: ${warning}`));
      if (onlyEstimate) return json ? printJson(estimate) : console.log(summary);
      console.error(summary);
      await followRuns(engine, start(), { json });
    });
  };
}
