import { type Command, Option } from 'commander';
import { InputError } from '../core/common/errors.ts';
import type { FieldChange } from '../core/editing/field-edits.ts';
import type { InputField } from '../core/problem/fields.ts';
import {
  choiceIndex,
  fieldDifferences,
  fieldsOf,
  INPUT_FIELDS,
  type ProblemFields,
  showField,
} from '../core/problem/fields.ts';
import { literalTexts } from '../core/problem/formalization.ts';
import { FIELDS_PART } from '../core/problem/parts.ts';
import { describeReview } from '../core/problem/review.ts';
import { restoreLabel } from '../core/problem/undo.ts';
import { partAt } from '../engine/problems/as-of.ts';
import { readProblem } from '../engine/problems/problems.ts';
import { editFields, writePart } from '../engine/problems/revisions.ts';
import { openBlind, openProblem } from '../engine/review/open-problem.ts';
import { onProblem, type ProblemOptions } from './edit.ts';
import { aNumber, wholeNumber } from './options.ts';
import { print, printable, printJson } from './output.ts';

interface FieldOptions extends ProblemOptions, Partial<Record<InputField, string>> {
  text?: string;
  choice?: string[];
  choices?: string[];
  answer?: string;
  value?: number;
  moveTo?: string;
  restore?: number;
}

const CHANGES = [
  'text',
  'choice',
  'choices',
  'answer',
  'value',
  'moveTo',
  ...INPUT_FIELDS.map(({ name }) => name),
] as const;

export function addFieldCommands(review: Command): void {
  onProblem(review.command('show'))
    .description('print a problem as it now stands')
    .option('--blind', 'without the key and the ground truth, and with your own blind annotation')
    .withProblem(({ workspace, author }, { key }, options: ProblemOptions & { blind?: true }) => {
      const open = options.blind ? openBlind(workspace, key, author) : openProblem(workspace, key, author);
      const { problem, formalization, assignees } = open;
      const image = problem.image && workspace.blobs.pathOf(problem.image.hash);
      const hidden = options.blind ? {} : { review: open.standing, assignees };
      if (options.json) return printJson({ ...fieldsOf(problem), image, ...hidden, ...formalization });
      const answerKey = [`answer: ${showField(problem, 'answer')}`, `value: ${showField(problem, 'value')}`];
      const lines = [
        ...(['split', 'text', 'choices'] as const).map((field) => `${field}: ${showField(problem, field)}`),
        `image: ${image ?? 'none'}`,
        ...(options.blind
          ? []
          : [
              ...answerKey,
              `review: ${describeReview(open.standing)}`,
              `assigned to: ${assignees.join(', ') || 'nobody'}`,
            ]),
        ...literalTexts(formalization),
      ];
      print(...lines);
    });

  const edit = onProblem(review.command('edit')).description("change a problem's text, choices, answer, split or id");
  for (const { name, help } of INPUT_FIELDS) edit.option(`--${name} <text>`, help);
  edit
    .option('--text <text>')
    .option('--choice <A=text>', 'change or add one choice', (text, earlier: string[] = []) => [...earlier, text])
    .option('--choices <text...>', 'replace all choices')
    .option('--answer <letter>', 'the right choice, or "none"')
    .option('--value <number>', "the key's number; by itself it follows the right choice", aNumber)
    .option('--move-to <split>')
    .addOption(
      new Option('--restore <revision>', 'a revision of the fields; 0 is the source')
        .argParser(wholeNumber(0))
        .conflicts([...CHANGES]),
    )
    .withProblem(({ workspace, author }, { key: problem }, options: FieldOptions) => {
      const before = readProblem(workspace, problem);
      if (options.restore === undefined) editFields(workspace, problem, changeOf(before, options), author);
      else {
        const content = partAt(workspace, problem, FIELDS_PART, options.restore);
        writePart(
          workspace,
          { problem, part: FIELDS_PART, kind: 'restore', label: restoreLabel(options.restore), content },
          author,
        );
      }
      const after = readProblem(workspace, problem);
      const changes = fieldDifferences(before, after).map(({ field, from, to }) => `${field}: ${from} → ${to}`);
      if (options.json) printJson(fieldsOf(after));
      else console.log(changes.map(printable).join('\n') || 'Nothing changed.');
    });
}

function changeOf(before: ProblemFields, options: FieldOptions): FieldChange {
  if (CHANGES.every((flag) => options[flag] === undefined))
    throw new InputError('Name a change, such as --answer or --text. --help lists them.');
  const choices = [...(options.choices ?? before.choices)];
  for (const given of options.choice ?? []) {
    const [, letter = '', text = ''] = /^([a-z])=(.*)$/is.exec(given) ?? [];
    const index = choiceIndex(letter);
    if (index < 0 || index > choices.length)
      throw new InputError(`Expected a choice's letter or the next one, "=" and a text, but found "${given}".`);
    choices[index] = text;
  }
  const answer = options.answer?.trim().toUpperCase();
  const { text, value } = options;
  const typed = Object.fromEntries(INPUT_FIELDS.map(({ name }) => [name, options[name]?.trim()]));
  return { ...typed, text, choices, value, answer: answer === 'NONE' ? null : answer, split: options.moveTo?.trim() };
}
