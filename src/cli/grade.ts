import { type Command, Option } from 'commander';
import { z } from 'zod';
import { extractValue } from '../core/grading/extract.ts';
import { GRADING_MODES, GRADING_RULES, type GradingRule, gradeReply } from '../core/grading/reply.ts';
import { type AnswerKey, choiceIndex } from '../core/grading/value.ts';
import { numericValue } from '../core/language/evaluate.ts';
import { foldWidth } from '../core/text/width.ts';
import { InputError } from '../engine/errors.ts';
import * as field from '../engine/formats/fields.ts';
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

const NO_NUMBER = 'The gold is not a number or LaTeX for one, so no reply counts as right.';

export function addGradeCommand(program: Command): void {
  program
    .command('grade')
    .description('grade a file of model replies: {mode, reply, gold, choices?} on each line')
    .argument('<file>')
    .addOption(new Option('--rule <rule>', 'autogps also accepts 10% error').choices(GRADING_RULES).default('standard'))
    .action((file: string, { rule }: { rule: GradingRule }) =>
      printEachRecord(file, { answer: null, correct: false }, (record) => {
        const { mode } = field.readFields(modeSchema, record);
        const { reply, choices } = field.readFields(replySchema, record);
        const options = { choices, choiceValues: choices.map(numberIn) };
        const key = mode === 'choice' ? choiceKey(record, options) : completionKey(record, options);
        const message = mode === 'completion' && key.value === null ? NO_NUMBER : undefined;
        return { id: record.id, ...gradeReply({ mode, reply, key, rule }), message };
      }),
    );
}

type Options = Pick<AnswerKey, 'choices' | 'choiceValues'>;

function choiceKey(record: unknown, options: Options): AnswerKey {
  const { gold } = field.readFields(z.object({ gold: field.letter }), record);
  if (gold === null) throw new InputError('"gold": it is required.');
  const { length } = options.choices;
  if (length > 0 && choiceIndex(gold) >= length) throw new InputError(`"gold": there is no choice ${gold}.`);
  return { ...options, answer: gold, value: null };
}

function completionKey(record: unknown, options: Options): AnswerKey {
  const { gold } = field.readFields(z.object({ gold: field.requiredName }), record);
  const letter = /^[A-Z]$/.test(gold) ? gold : null;
  const value = letter ? (options.choiceValues[choiceIndex(letter)] ?? null) : numberIn(gold);
  return { ...options, answer: letter, value, valueText: letter ? undefined : gold };
}

/** A key may be spelt as loosely as a reply: `12,5`, `\text{5 cm}`, `x = 3`. */
function numberIn(written: string): number | null {
  return (
    field.number.safeParse(written).data ?? extractValue(`<answer>${written}</answer>`)?.value ?? numericValue(written)
  );
}
