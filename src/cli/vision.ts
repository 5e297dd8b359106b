import { basename, dirname, parse, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
import { count } from '../core/common/numbers.ts';
import { applyChanges, removedBy } from '../core/editing/edits.ts';
import { DIAGRAM_PARSER } from '../core/runs/formalizer/stages.ts';
import { formalizeSchema } from '../core/runs/options.ts';
import { describeFill } from '../core/vision/fill-report.ts';
import { compareWithReading } from '../core/vision/proposals.ts';
import { DOUBTFUL_BELOW } from '../core/vision/reading.ts';
import type { Engine } from '../engine/api/engine.ts';
import { addDetectedProblem, FILL_JOB } from '../engine/curation/detect.ts';
import { LIMITS } from '../engine/datasets/formats/limits.ts';
import { openFolder } from '../engine/datasets/source/folder.ts';
import { readProblem, requireProblemKey } from '../engine/problems/problems.ts';
import { writePart } from '../engine/problems/revisions.ts';
import { openBlind, openProblem } from '../engine/review/open-problem.ts';
import { FORMALIZE_RUN } from '../engine/runs/formalizing/jobs.ts';
import { planFormalize } from '../engine/runs/formalizing/plan.ts';
import { requireReading } from '../engine/vision/readings.ts';
import { runJob, withEngine } from './open-engine.ts';
import { aList, inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printBadItems, printList, printResult, reportFailures } from './output.ts';
import { followRuns } from './run-output.ts';

interface DetectOptions extends WorkspaceOptions {
  split?: string;
  as?: string;
  accept?: 'sure' | 'all' | number[];
  blind?: true;
  jobs?: number;
}

interface AddOptions extends WorkspaceOptions {
  text?: string;
  id?: string;
  split?: string;
}

export function addVisionCommands(program: Command): void {
  inWorkspace(program.command('detect'))
    .description('read diagrams: fill in the problems without keypoints, or list the changes proposed for one')
    .argument('<name>')
    .argument('[id]')
    .option('--split <split>')
    .option('--as <forms>', 'edit nothing: store every reading, with its question, under this name, and solve it')
    .addOption(
      new Option('--accept <which>', "make one problem's proposed changes: sure, all, or numbers such as 1,3")
        .argParser(acceptable)
        .conflicts('as'),
    )
    .option('--blind', 'compare with, and change, your own blind annotation of one problem')
    .option('--jobs <n>', 'diagrams read at once (default: one for each core)', wholeNumber(1, 256))
    .action((dataset: string, id: string | undefined, options: DetectOptions) => {
      if (id === undefined && (options.accept || options.blind))
        throw new InputError(`--${options.accept ? 'accept' : 'blind'} needs a problem's id.`);
      if (id !== undefined && options.as) throw new InputError('--as works on a split. Leave the id out.');
      return withEngine(options, (engine) => {
        if (id !== undefined)
          return detectOne(engine, requireProblemKey(engine.workspace, dataset, id, options.split), options);
        return options.as === undefined ? fill(engine, dataset, options) : detectAs(engine, dataset, options);
      });
    });

  inWorkspace(program.command('add'))
    .description('make a problem from an image, with a detected draft; the data set is created if it is new')
    .argument('<name>')
    .argument('<image>')
    .option('--text <question>')
    .option('--id <id>', "(default: the file's name)")
    .option('--split <split>')
    .withEngine(
      async (
        { workspace, batchPool: pool, author },
        dataset: string,
        path: string,
        { text, id = parse(path).name, split, ...options }: AddOptions,
      ) => {
        const { key, refusal } = await addDetectedProblem(
          { dataset, image: await imageAt(path), text, id, split },
          { workspace, pool },
          author,
        );
        const added = readProblem(workspace, key).id;
        printResult(
          options.json,
          { id: added, refusal },
          `Added problem ${added} to ${dataset}${refusal ? `, without a draft. ${refusal}` : '.'}`,
        );
      },
    );
}

function acceptable(text: string): DetectOptions['accept'] {
  if (text === 'sure' || text === 'all') return text;
  if (aList(text).every((item) => /^[1-9]\d*$/.test(item))) return aList(text).map(Number);
  throw new InvalidArgumentError('Expected sure, all, or numbers from the list, separated by commas.');
}

async function imageAt(path: string): Promise<Buffer> {
  try {
    return await (await openFolder(dirname(resolve(path)), [basename(path)])).read(basename(path), LIMITS.imageBytes);
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}

async function detectOne(
  { workspace, batchPool: pool, author }: Engine,
  key: number,
  options: DetectOptions,
): Promise<void> {
  const { problem, part, formalization: figure } = (options.blind ? openBlind : openProblem)(workspace, key, author);
  const { proposals } = compareWithReading(figure, await requireReading({ workspace, pool }, problem), problem.text);
  const numbers = Array.isArray(options.accept) ? options.accept : undefined;
  const missing = numbers?.find((number) => number > proposals.length);
  if (missing)
    throw new InputError(`The parser proposes ${count(proposals.length, 'change')}, and none is number ${missing}.`);
  const listed = proposals
    .map((proposal, index) => ({ ...proposal, replaces: removedBy(proposal.edit)?.text, number: index + 1 }))
    .filter(({ number, confidence }) =>
      options.accept === 'sure' ? confidence >= DOUBTFUL_BELOW : (numbers?.includes(number) ?? true),
    );
  printList(
    listed.map(({ number, verb, subject, replaces, confidence }) => ({ number, verb, subject, replaces, confidence })),
    options.json,
    {
      number: ({ number }) => number,
      change: ({ verb, subject, replaces }) => `${verb} ${replaces ? `${replaces} by ` : ''}${subject}`,
      confidence: ({ confidence }) => (confidence < DOUBTFUL_BELOW ? 'doubtful' : 'sure'),
    },
  );
  if (!options.accept || listed.length === 0) return;
  const label = `Accept ${count(listed.length, 'detected change')}`;
  writePart(
    workspace,
    { problem: key, part, label, before: figure, content: applyChanges(figure, listed), machine: 'diagram parser' },
    author,
  );
  console.error(`Made ${count(listed.length, 'change')}.`);
}

async function fill(engine: Engine, dataset: string, { split, json }: DetectOptions): Promise<void> {
  const result = await runJob(engine, FILL_JOB, { dataset, split, author: engine.author });
  printBadItems('Unread', result.reasons);
  reportFailures('Failed', result.failed);
  printResult(json, result, describeFill(result));
}

function detectAs(engine: Engine, dataset: string, { split, as, ...options }: DetectOptions): Promise<void> {
  if (!as?.trim()) throw new InputError('--as needs a name.');
  const { config } = planFormalize(
    engine.workspace,
    formalizeSchema.parse({ diagram: DIAGRAM_PARSER, without: ['alignment'], dataset, split, as }),
  );
  return followRuns(engine, [engine.jobs.start(FORMALIZE_RUN, config)], options);
}
