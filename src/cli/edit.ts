import { type Command, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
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
import { facesAt, withRegion } from '../core/editing/region-edits.ts';
import type { Position } from '../core/geometry/plane.ts';
import { describeCollapsed } from '../core/language/collapse.ts';
import type { Formalization, Literal } from '../core/problem/formalization.ts';
import { literalTexts, WORKING } from '../core/problem/formalization.ts';
import { blindName, SHARED_PARTS } from '../core/problem/parts.ts';
import { type Change, describeChange, restoreLabel } from '../core/problem/undo.ts';
import type { Engine } from '../engine/api/engine.ts';
import { partAt } from '../engine/problems/as-of.ts';
import type { Revision } from '../engine/problems/history.ts';
import { readHistory } from '../engine/problems/history.ts';
import { readPart } from '../engine/problems/parts.ts';
import { requireProblemKey } from '../engine/problems/problems.ts';
import { undoOrRedo, writePart } from '../engine/problems/revisions.ts';
import { inWorkspace, type WorkspaceCommand, type WorkspaceOptions, wholeNumber } from './options.ts';
import { printList, printNote, printResult } from './output.ts';

type Apply = (figure: Formalization) => Formalization;
type NewChange = Pick<Change, 'kind' | 'label' | 'content'>;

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
  ...(['area', 'perimeter'] as const).map((noun): (typeof EDITS)[number] => [
    `--${noun} <"x,y x,y">`,
    `ask for the ${noun} of the faces at these places`,
    (value) => (figure) => withRegion(figure, facesAt(figure, value.trim().split(/\s+/).map(position)), noun),
  ]),
  ['--remove <literal>', 'remove a literal', (text) => (figure) => withoutLiteral(figure, text)],
];

interface ProblemCommand extends WorkspaceCommand {
  /** Like `withEngine`, but it passes the problem in place of the data set's name and the id. */
  withProblem<Args extends unknown[]>(act: ProblemAction<Args>): this;
}

type ProblemAction<Args extends unknown[]> = (
  engine: Engine,
  problem: { key: number; id: string },
  ...args: Args
) => void | Promise<void>;

export function onProblem(command: Command): ProblemCommand {
  const extended: ProblemCommand = Object.assign(inWorkspace(command), {
    withProblem: <Args extends unknown[]>(act: ProblemAction<Args>) =>
      extended.withEngine((engine, name: string, id: string, ...args: Args) =>
        act(engine, { key: requireProblemKey(engine.workspace, name, id, command.opts().split), id }, ...args),
      ),
  });
  return extended.argument('<name>').argument('<id>').option('--split <split>', 'needed if several splits have the id');
}

export const HISTORY_COLUMNS = {
  revision: (entry: Revision) => entry.revision,
  time: (entry: Revision) => entry.createdAt,
  author: (entry: Revision) => entry.author,
  change: describeChange,
};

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
    .addOption(
      new Option('--undo', 'take back your last change to the problem, whichever part it touched').conflicts([
        ...others,
        'redo',
        'restore',
      ]),
    )
    .addOption(new Option('--redo').conflicts([...others, 'restore']))
    .addOption(new Option('--restore <revision>', '0 is the source').argParser(wholeNumber(0)).conflicts(others))
    .option('--blind', 'change your own blind annotation, which starts empty')
    .withProblem(({ workspace, author }, { key: problem, id }, options: EditOptions) => {
      const part = options.blind ? blindName(author) : WORKING;
      const step = options.undo ? 'undo' : options.redo && 'redo';
      const save = (change: NewChange): NewChange & { revision: number } => ({
        ...change,
        revision: writePart(workspace, { ...change, problem, part }, author),
      });
      const saved = workspace.transaction(() =>
        step
          ? undoOrRedo(workspace, problem, options.blind ? [part] : SHARED_PARTS, step, author)
          : options.restore === undefined
            ? save(changeFrom(readPart(workspace, problem, part), steps))
            : save({
                kind: 'restore',
                label: restoreLabel(options.restore),
                content: partAt(workspace, problem, part, options.restore),
              }),
      );
      if (step) printNote(describeChange(saved));
      printResult(
        options.json,
        { id, revision: saved.revision, ...readPart(workspace, problem, part) },
        `Saved as revision ${saved.revision}.`,
      );
    });

  onProblem(program.command('history'))
    .description("list the revisions of a problem's formalization, the newest first")
    .option('--blind', 'of your own blind annotation')
    .withProblem(({ workspace, author }, { key: problem }, options: ProblemOptions & { blind?: true }) =>
      printList(
        readHistory(workspace, problem, [options.blind ? blindName(author) : WORKING]),
        options.json,
        HISTORY_COLUMNS,
      ),
    );
}

function changeFrom(before: Formalization, steps: { label: string; apply: Apply }[]): NewChange {
  if (steps.length === 0) throw new InputError('Name a change, such as --add or --rename. --help lists them.');
  const content = steps.reduce((figure, step) => step.apply(figure), before);
  const collapsed = describeCollapsed(literalTexts(before), literalTexts(content));
  if (collapsed) printNote(collapsed);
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
