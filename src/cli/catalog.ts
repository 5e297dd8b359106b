import { type Command, Option } from 'commander';
import { PROBLEM_STATES } from '../core/model/problem-states.ts';
import { plainText } from '../core/text/typeset.ts';
import { listDatasets } from '../engine/catalog/datasets.ts';
import { findProblems, type ProblemFilter, problemRows } from '../engine/catalog/search.ts';
import { withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions } from './options.ts';
import { printList } from './output.ts';

export function addCatalogCommands(program: Command): void {
  inWorkspace(program.command('datasets'))
    .description('list the data sets in the workspace')
    .action((options: WorkspaceOptions) =>
      withEngine(options, ({ workspace }) =>
        printList(listDatasets(workspace), options.json, {
          name: (dataset) => dataset.name,
          format: (dataset) => dataset.format,
          splits: (dataset) => dataset.splits.map((split) => `${split.name} ${split.problems}`).join(', '),
          edited: (dataset) => dataset.edited,
          formalizations: (dataset) => dataset.formalizations.join(', '),
        }),
      ),
    );

  inWorkspace(program.command('problems'))
    .description("search and filter a data set's problems")
    .argument('<name>')
    .option('--split <split>')
    .option('--search <text>', 'in the id, the text or a literal')
    .addOption(new Option('--state <state>').choices(PROBLEM_STATES))
    .option('--shape <shape>')
    .option('--goal <goal>')
    .action((dataset: string, options: WorkspaceOptions & Omit<ProblemFilter, 'dataset'>) =>
      withEngine(options, ({ workspace }) =>
        printList(problemRows(workspace, findProblems(workspace, { ...options, dataset })), options.json, {
          id: (row) => row.id,
          split: (row) => row.split,
          state: (row) =>
            [row.edited && 'edited', row.outcome, ...row.flags.map((flag) => flag.kind)].filter(Boolean).join(', '),
          text: (row) => plainText(row.text),
        }),
      ),
    );
}
