import { type Command, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import {
  CAUSES,
  describeGapCounts,
  describeLabelEstimate,
  describeLabelling,
  describeReadings,
  type LabelReport,
} from '../core/review/labelling.ts';
import type { Engine } from '../engine/api/engine.ts';
import { labelJob, openKeyProposals } from '../engine/curation/labelling/job.ts';
import { acceptKey } from '../engine/curation/labelling/keys.ts';
import { estimateLabelling, formalizerOf } from '../engine/curation/labelling/model.ts';
import { requireProblemKey } from '../engine/problems/problems.ts';
import { runJob } from './open-engine.ts';
import { aList, inWorkspace, type WorkspaceOptions } from './options.ts';
import { print, printBadItems, printJson, printNote, printResult, printTable, reportFailures } from './output.ts';

interface LabelOptions extends WorkspaceOptions {
  split?: string;
  formalizer?: string;
  model: boolean;
  estimate?: true;
  acceptKeys?: string[];
}

export function addLabelCommand(program: Command): void {
  inWorkspace(program.command('label').argument('<name>'))
    .description('take a data set as far as machines can: the parsers, a model on what is not verified, then cleaning')
    .option('--split <split>')
    .option('--formalizer <endpoint>', "the model (default: the formalizer's endpoint, if there is one)")
    .addOption(new Option('--no-model', 'call no model').conflicts('formalizer'))
    .option('--estimate', 'print the number of calls, and stop')
    .addOption(
      new Option('--accept-keys <ids>', 'give these problems the keys that were proposed')
        .argParser(aList)
        .conflicts(['formalizer', 'estimate']),
    )
    .withEngine((engine, dataset: string, options: LabelOptions) =>
      (options.acceptKeys ? acceptKeys : label)(engine, dataset, options),
    );
}

async function label(engine: Engine, dataset: string, options: LabelOptions): Promise<void> {
  const { workspace, author } = engine;
  const { split, json } = options;
  const formalizer = formalizerOf(workspace, options.model ? options.formalizer : null);
  const estimate = estimateLabelling(workspace, { dataset, split }, formalizer);
  if (options.estimate) return printResult(json, estimate, describeLabelEstimate(estimate));
  printNote(describeLabelEstimate(estimate));
  const report = await runJob(engine, labelJob(engine), { dataset, split, formalizer, author });
  printBadItems('No diagram was read', report.unread);
  printBadItems('The model gave no literals', report.unanswered);
  printBadItems('Doubtful key', report.doubtfulKeys);
  reportFailures('Failed', report.failed);
  if (json) printJson(report);
  else printReport(report);
}

function printReport(report: LabelReport): void {
  const { left, gaps, proposedKeys } = report;
  print(describeLabelling(report));
  if (left.length > 0) {
    print('');
    printTable(
      ['left', 'state', 'cause'],
      left.map(({ problems, state }) => [problems, state, CAUSES[state]]),
    );
    print('', ...(gaps.length > 0 ? [describeGapCounts(report)] : []));
    print('"geoform review gallery NAME --state STATE" shows them.');
  }
  if (proposedKeys.length === 0) return;
  print('');
  printTable(
    ['id', 'split', 'proposed key', 'evidence'],
    proposedKeys.map((each) => [each.id, each.split, each.shown, describeReadings(each)]),
  );
  print('', '--accept-keys ID,ID sets them.');
}

async function acceptKeys(
  engine: Engine,
  dataset: string,
  { acceptKeys: ids = [], split, json }: LabelOptions,
): Promise<void> {
  const { workspace, batchPool: pool, author } = engine;
  const open = openKeyProposals(workspace, { dataset, split });
  const chosen = [...new Set(ids)].map((id) => {
    const key = requireProblemKey(workspace, dataset, id, split);
    const proposed = open.find((each) => each.key === key);
    if (!proposed) throw new InputError(`No key is proposed for ${id}, so none was set.`);
    return proposed;
  });
  for (const { key, value } of chosen) await acceptKey({ workspace, pool }, key, value, author);
  printResult(json, { accepted: chosen.length }, `Set ${count(chosen.length, 'key')}.`);
}
