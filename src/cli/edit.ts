import { type Command, Option } from 'commander';
import {
  addLine,
  deletePoints,
  mergePoints,
  placePoint,
  renamePoint,
  requireKnown,
  shiftAll,
} from '../core/editing/figure-edits.ts';
import { addLiterals, removeLiterals } from '../core/editing/literal-edits.ts';
import { type Change, describeChange, restoreLabel, stepChange, type Timeline } from '../core/editing/timeline.ts';
import { InputError } from '../core/errors.ts';
import type { Position } from '../core/geometry/plane.ts';
import type { Formalization, Literal } from '../core/model/formalization.ts';
import { blindName } from '../core/review/parts.ts';
import { openBlind, openProblem } from '../engine/annotation/open-problem.ts';
import { readHistory } from '../engine/annotation/revisions.ts';
import { requireProblemKey } from '../engine/catalog/search.ts';
import type { Engine } from '../engine/engine.ts';
import { partAt, writePart } from '../engine/review/parts.ts';
import { withEngine } from './open-engine.ts';
import { inWorkspace, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printJson, printList } from './output.ts';

type Apply = (figure: Formalization) => Formalization;

export interface ProblemOptions extends WorkspaceOptions {
  split?: string;
}

interface EditOptions extends ProblemOptions {
  undo?: true;
  redo?: true;
  restore?: number;
  blind?: true;
}

const EDITS: [flag: string, help: string, read: (value: string) => Apply][] = [
  [
    '--place <A=x,y>',
    'add or move a keypoint',
    (value) => (figure) => placePoint(figure, pair(value, '=')[0], position(pair(value, '=')[1])),
  ],
  [
    '--shift <dx,dy>',
    'move all keypoints, to correct the offset',
    (value) => (figure) => shiftAll(figure, position(value)),
  ],
  [
    '--rename <A=B>',
    'rename a keypoint, in the literals too',
    (value) => (figure) => renamePoint(figure, ...pair(value, '=')),
  ],
  ['--merge <A=B>', 'merge keypoint A into B', (value) => (figure) => mergePoints(figure, ...pair(value, '='))],
  ['--delete <A>', 'delete a keypoint', (name) => (figure) => deletePoints(known(figure, [name]), [name])],
  ['--line <A,B>', 'draw a line', (value) => (figure) => addLine(known(figure, pair(value, ',')), ...pair(value, ','))],
  [
    '--add <literal>',
    'add a literal of the diagram',
    (text) => (figure) => addLiterals(figure, [literal(text, 'diagram')]),
  ],
  [
    '--add-text <literal>',
    'add a literal of the question',
    (text) => (figure) => addLiterals(figure, [literal(text, 'text')]),
  ],
  ['--remove <literal>', 'remove a literal', (text) => (figure) => withoutLiteral(figure, text)],
];

export function onProblem(command: Command): Command {
  return inWorkspace(command)
    .argument('<name>')
    .argument('<id>')
    .option('--split <split>', 'needed if several splits have the id');
}

export function withProblem(
  name: string,
  id: string,
  options: ProblemOptions,
  body: (engine: Engine, problem: number) => void,
): Promise<void> {
  return withEngine(options, (engine) => body(engine, requireProblemKey(engine.workspace, name, id, options.split)));
}

export function addEditCommands(program: Command): void {
  const steps: { label: string; apply: Apply }[] = [];
  const edit = onProblem(program.command('edit')).description(
    'change a problem; the changes apply in order, as one undo step',
  );
  for (const [flag, help, read] of EDITS) {
    edit.option(flag, help, (value) =>
      steps.push({ label: `${flag.slice(2, flag.indexOf(' '))} ${value}`, apply: read(value) }),
    );
  }
  const others = edit.options.slice(-EDITS.length).map((option) => option.attributeName());
  edit
    .addOption(new Option('--undo').conflicts([...others, 'redo', 'restore']))
    .addOption(new Option('--redo').conflicts([...others, 'restore']))
    .addOption(new Option('--restore <revision>', '0 is the source').argParser(wholeNumber(0)).conflicts(others))
    .option('--blind', 'change your own blind annotation, which starts empty')
    .action((name: string, id: string, options: EditOptions) =>
      withProblem(name, id, options, ({ workspace, author }, problem) => {
        const open = options.blind ? openBlind(workspace, problem, author) : openProblem(workspace, problem);
        const { part, timeline, revision: base } = open;
        const change: Change<Formalization> =
          options.restore === undefined
            ? changeFrom(timeline, options, steps)
            : {
                kind: 'restore',
                label: restoreLabel(options.restore),
                content: partAt(workspace, problem, part, options.restore) as Formalization,
              };
        const revision = writePart(workspace, problem, part, change, { author, base });
        if (options.json) printJson({ id, revision, ...change.content });
        else console.log(`Saved as revision ${revision}.`);
      }),
    );

  onProblem(program.command('history'))
    .description("list a problem's revisions, the newest first")
    .option('--blind', 'of your own blind annotation')
    .action((name: string, id: string, options: ProblemOptions & { blind?: true }) =>
      withProblem(name, id, options, ({ workspace, author }, problem) =>
        printList(readHistory(workspace, problem, options.blind && blindName(author)), options.json, {
          revision: (entry) => entry.revision,
          time: (entry) => entry.createdAt,
          author: (entry) => entry.author,
          change: describeChange,
        }),
      ),
    );
}

function changeFrom(
  timeline: Timeline<Formalization>,
  { undo, redo }: EditOptions,
  steps: { label: string; apply: Apply }[],
): Change<Formalization> {
  if (undo || redo) {
    const change = stepChange(timeline, undo ? 'undo' : 'redo');
    if (!change) throw new InputError(`There is nothing to ${undo ? 'undo' : 'redo'}.`);
    return change;
  }
  if (steps.length === 0) throw new InputError('Name a change, such as --add or --rename. --help lists them.');
  const content = steps.reduce((figure, step) => step.apply(figure), timeline.present);
  return { kind: 'edit', label: steps.map((step) => step.label).join('; '), content };
}

function pair(value: string, separator: string): [string, string] {
  const [first, second, ...rest] = value.split(separator).map((part) => part.trim());
  if (!first || !second || rest.length > 0)
    throw new InputError(`Expected two parts with "${separator}" between them, but found "${value}".`);
  return [first, second];
}

function position(value: string): Position {
  const [x, y] = pair(value, ',');
  return { x: Number(x), y: Number(y) };
}

function literal(text: string, origin: Literal['origin']): Literal {
  if (text.trim() === '') throw new InputError('A literal cannot be blank.');
  return { text, origin };
}

function known(figure: Formalization, names: string[]): Formalization {
  for (const name of names) requireKnown(figure, name);
  return figure;
}

function withoutLiteral(figure: Formalization, text: string): Formalization {
  const after = removeLiterals(figure, [text]);
  if (after.literals.length === figure.literals.length) throw new InputError(`The problem has no literal ${text}.`);
  return after;
}
