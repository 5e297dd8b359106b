import { type Command, InvalidArgumentError } from 'commander';
import { count, score } from '../core/common/numbers.ts';
import { validated } from '../core/common/validation.ts';
import { personSchema } from '../core/review/comments.ts';
import { filteredProblems } from '../engine/curation/filtered.ts';
import { assign, withinRange } from '../engine/problems/assignments.ts';
import { measureAgreement, pickAnnotation } from '../engine/review/agreement.ts';
import { type FilterOptions, withFilters } from './catalog.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { inWorkspace, type WorkspaceOptions } from './options.ts';
import { printList, printResult, reportFailures } from './output.ts';

interface AssignOptions extends FilterOptions {
  range?: [number, number];
  queue?: true;
  remove?: true;
}

export function addAnnotatorCommands(review: Command): void {
  withFilters(review.command('assign'))
    .description('assign the problems of a filter, or a range of them, to a person')
    .argument('<person>')
    .option('--range <from-to>', 'places in the filtered list, from 1', aRange)
    .option('--queue', "count the range in the queue's order")
    .option('--remove', 'take them away instead')
    .withEngine(async (engine, dataset: string, name: string, { range, queue, remove, ...options }: AssignOptions) => {
      const person = validated(personSchema, name, 'The person');
      const found = await filteredProblems(engine, { ...options, dataset, order: queue && 'queue' });
      const changed = assign(engine.workspace, range ? withinRange(found, ...range) : found, person, remove);
      printResult(
        options.json,
        { person, changed },
        `${count(changed, 'problem')} ${remove ? 'taken from' : 'newly assigned to'} ${person}.`,
      );
    });

  inWorkspace(review.command('agreement'))
    .description('aligned Jaccard agreement of the problems that were annotated twice, the worst first')
    .argument('<name>')
    .withEngine(async ({ workspace, batchPool }, dataset: string, options: WorkspaceOptions) => {
      const { mean, pairs, failed } = await measureAgreement(workspace, batchPool, dataset);
      reportFailures('Not compared', failed);
      if (mean === null && failed.length > 0) return;
      if (mean === null)
        return console.error('No problem is annotated twice. Add an annotation with geoform edit --blind.');
      printList(pairs, options.json, {
        id: (pair) => pair.id,
        split: (pair) => pair.split,
        between: (pair) => `${pair.first} and ${pair.second}`,
        jaccard: (pair) => score(pair.jaccard),
        review: (pair) => pair.review,
      });
      if (!options.json) console.log(`\nMean ${score(mean, 3)} over ${count(pairs.length, 'pair')}.`);
    });

  onProblem(review.command('pick'))
    .description('make one annotation the ground truth')
    .argument('<annotator>', 'a blind annotator, or "working"')
    .withProblem(({ workspace, author }, { key: problem, id }, who: string, options: ProblemOptions) => {
      const state = pickAnnotation(workspace, problem, who, author);
      printResult(options.json, { id, picked: who, state }, `Picked, and marked ${state}.`);
    });
}

function aRange(text: string): [number, number] {
  const [, from, to] = /^(\d+)\s*[-–]\s*(\d+)$/.exec(text) ?? [];
  if (to === undefined) throw new InvalidArgumentError('Expected two places, such as 1-200.');
  return [Number(from), Number(to)];
}
