import { type Command, Option } from 'commander';
import { z } from 'zod';
import { InputError } from '../core/common/errors.ts';
import { foldWidth } from '../core/common/width.ts';
import { GRADING_MODES, GRADING_RULES, type GradingRule, gradeReply } from '../core/grading/reply.ts';
import { type AnswerKey, answerKey, goldValue, saysTheSame } from '../core/grading/value.ts';
import { choiceIndex, choiceLetter } from '../core/problem/fields.ts';
import * as field from '../engine/datasets/formats/fields.ts';
import { printEachRecord } from './records.ts';

const modeSchema = z.object({
  mode: z.preprocess(
    (mode) => foldWidth(String(mode)).toLowerCase().replace(/[\s.]/g, ''),
    z.enum(GRADING_MODES, 'expected "choice" or "completion"'),
  ),
});

/** A null reply is a model that said nothing; a missing one is a mistake in the file. */
const replySchema = z.object({
  reply: z.custom((reply) => reply !== undefined, 'it is required').pipe(field.text),
  choices: field.list(field.text),
});

const NO_NUMBER = 'The gold is not a number or LaTeX for one, so no value counts as right.';

export function addGradeCommand(program: Command): void {
  program
    .command('grade')
    .description('grade a file of model replies: {mode, reply, gold, choices?} on each line')
    .argument('<file>')
    .addOption(
      new Option('--rule <rule>', 'autogps takes the nearest choice, and in Completion allows it 10% error')
        .choices(GRADING_RULES)
        .default('standard'),
    )
    .action((file: string, { rule }: { rule: GradingRule }) =>
      printEachRecord(file, { answer: null, correct: false }, (record) => {
        const { mode } = field.readFields(modeSchema, record);
        const { reply, choices } = field.readFields(replySchema, record);
        const key = mode === 'choice' ? choiceKey(record, choices) : completionKey(record, choices);
        const message = mode === 'completion' && goldValue(key) === null ? NO_NUMBER : undefined;
        return { id: record.id, ...gradeReply({ mode, reply, key, rule }), message };
      }),
    );
}

function choiceKey(record: unknown, choices: string[]): AnswerKey {
  const { gold } = field.readFields(z.object({ gold: field.letter }), record);
  if (gold === null) throw new InputError('"gold": it is required.');
  const { length } = choices;
  if (length > 0 && choiceIndex(gold) >= length) throw new InputError(`"gold": there is no choice ${gold}.`);
  return answerKey({ choices, answer: gold });
}

function completionKey(record: unknown, choices: string[]): AnswerKey {
  const { gold } = field.readFields(z.object({ gold: field.requiredName }), record);
  if (/^[A-Z]$/.test(gold)) return answerKey({ choices, answer: gold });
  const index = choices.findIndex((choice) => saysTheSame(choice, gold));
  return answerKey({ choices, answer: index < 0 ? null : choiceLetter(index), value: gold });
}
