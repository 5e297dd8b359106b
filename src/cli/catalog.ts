import { type Command, Option } from 'commander';
import { FINDING_KIND_NAMES, SEVERITIES } from '../core/audit/kinds.ts';
import { plainText } from '../core/language/typeset.ts';
import { REVIEW_STATES } from '../core/problem/review.ts';
import { PROBLEM_STATES } from '../core/review/listing.ts';
import { filteredProblems } from '../engine/curation/filtered.ts';
import { listDatasets } from '../engine/datasets/overview.ts';
import { type ProblemFilter, problemRows } from '../engine/problems/search.ts';
import { addDatasetHousekeeping } from './housekeeping.ts';
import { follow } from './open-engine.ts';
import { inWorkspace, someOf, type WorkspaceCommand, type WorkspaceOptions } from './options.ts';
import { printList } from './output.ts';

export type FilterOptions = WorkspaceOptions & Omit<ProblemFilter, 'dataset'>;

/** The data set's name, and the flags that the window's list has as filters. */
export function withFilters(command: Command): WorkspaceCommand {
  return inWorkspace(command)
    .argument('<name>')
    .option('--split <split>')
    .option('--search <text>', 'in the id, the text or a literal')
    .addOption(new Option('--state <state>').choices(PROBLEM_STATES))
    .option('--shape <shape>')
    .option('--goal <goal>')
    .option('--review <states>', `some of ${REVIEW_STATES.join(', ')}`, someOf(REVIEW_STATES))
    .addOption(new Option('--finding <kind>', 'with an open finding of this kind').choices(FINDING_KIND_NAMES))
    .addOption(new Option('--severity <severity>', 'with an open finding this grave').choices(SEVERITIES))
    .option('--assignee <person>');
}

export function addCatalogCommands(program: Command): void {
  const datasets = program.command('datasets').description('list, rename and remove data sets');
  addDatasetHousekeeping(datasets);
  inWorkspace(datasets.command('list', { isDefault: true }))
    .description('list the data sets in the workspace')
    .withEngine(({ workspace }, options: WorkspaceOptions) =>
      printList(listDatasets(workspace), options.json, {
        name: (dataset) => dataset.name,
        format: (dataset) => dataset.format,
        splits: (dataset) => dataset.splits.map((split) => `${split.name} ${split.problems}`).join(', '),
        edited: (dataset) => dataset.edited,
        formalizations: (dataset) => dataset.formalizations.join(', '),
      }),
    );

  withFilters(program.command('problems'))
    .description("search and filter a data set's problems")
    .withEngine(async (engine, dataset: string, options: FilterOptions) =>
      printList(
        problemRows(
          engine.workspace,
          await follow(engine, { finished: filteredProblems(engine, { ...options, dataset }) }),
        ),
        options.json,
        {
          id: (row) => row.id,
          split: (row) => row.split,
          state: (row) =>
            [
              row.review !== 'unchecked' && row.review,
              row.edited && 'edited',
              row.isOutcomeStale ? `${row.outcome} (stale)` : row.outcome,
              ...row.flags.map((flag) => flag.kind),
            ]
              .filter(Boolean)
              .join(', '),
          text: (row) => plainText(row.text),
        },
      ),
    );
}
