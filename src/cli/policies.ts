import { basename, parse } from 'node:path';
import { type Command, Option } from 'commander';
import { OBJECTIVE_NAMES, type Objective } from '../core/runs/evolution/step.ts';
import { readWhole } from '../engine/datasets/formats/exchange/lines.ts';
import { listPolicies, removePolicy, requirePolicy, savePolicy } from '../engine/runs/policies/library.ts';
import { planTrial, TRIAL_JOB } from '../engine/runs/policies/trial.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { runJob, withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceCommand, type WorkspaceOptions } from './options.ts';
import { printableLines, printDocument, printJson, printList } from './output.ts';

type TrialOptions = ProblemOptions & { objective: Objective; cache: boolean };
type ImportOptions = WorkspaceOptions & { name?: string; replace?: boolean };

export function addPolicyCommands(program: Command): void {
  const policies = program.command('policies').description('the library of formalization policies');
  const subcommand = (name: string, description: string): WorkspaceCommand =>
    inWorkspace(policies.command(name)).description(description);

  subcommand('list', 'all policies').withEngine(({ workspace }, options: WorkspaceOptions) =>
    printList(listPolicies(workspace), options.json, {
      name: (policy) => policy.name,
      characters: (policy) => policy.text.length,
      from: (policy) => policy.origin,
    }),
  );

  subcommand('export', "print a policy's text")
    .argument('<name>')
    .withEngine(({ workspace }, name: string, options: WorkspaceOptions) =>
      options.json
        ? printJson(requirePolicy(workspace, name))
        : printDocument(`${requirePolicy(workspace, name).text}\n`),
    );

  subcommand('import', 'add a text file as a policy')
    .argument('<file>')
    .option('--name <name>', "(default: the file's)")
    .option('--replace', 'overwrite the policy of that name')
    .action(async (file: string, { name = parse(file).name, replace = false, ...options }: ImportOptions) => {
      const text = await readWhole(file);
      await withEngine(options, ({ workspace }) =>
        savePolicy(workspace, { name, text, origin: basename(file) }, replace),
      );
    });

  subcommand('remove', 'remove a policy')
    .argument('<name>')
    .withEngine(({ workspace }, name: string) => removePolicy(workspace, name));

  onProblem(policies.command('try'))
    .description('run policies on one problem of a data set')
    .argument('<policies...>')
    .addOption(new Option('--objective <objective>').choices(OBJECTIVE_NAMES).default('choice'))
    .option('--no-cache', 'ask again for replies that earlier runs have')
    .withProblem(async (engine, { key }, names: string[], options: TrialOptions) => {
      const { workspace } = engine;
      const texts = names.map((name) => requirePolicy(workspace, name).text);
      const trial = planTrial(workspace, {
        problem: key,
        policies: texts,
        objective: options.objective,
        cache: options.cache,
      });
      for (const [index, rollout] of (await runJob(engine, TRIAL_JOB, trial)).entries()) {
        const { description, trace, prediction, gold, feedback } = rollout;
        const paragraphs = [`== ${names[index]}: ${prediction} (the key: ${gold})`, description, trace, ...feedback];
        if (options.json) printJson({ policy: names[index], ...rollout });
        else console.log(printableLines(paragraphs.join('\n\n')));
      }
    });
}
