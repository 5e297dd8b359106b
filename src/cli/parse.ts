import { type Command, Option } from 'commander';
import { preformalize } from '../core/parsers/text/preformalize.ts';
import { InputError } from '../engine/errors.ts';
import { readExchangeRecord } from '../engine/formats/exchange/record.ts';
import { textsOf } from '../engine/formats/figure-fields.ts';
import { parseVerbatim } from '../engine/formats/json.ts';
import { printEachRecord } from './records.ts';

const SOURCES = ['text', 'diagram', 'both'] as const;

export function addParseCommand(program: Command): void {
  program
    .command('parse')
    .description("replace each record's literals by what the rule-based parser reads in its text")
    .argument('<file>')
    .addOption(new Option('--from <source>', 'what to read').choices(SOURCES).default('text'))
    .action((file: string, { from }: { from: (typeof SOURCES)[number] }) => {
      if (from !== 'text')
        throw new InputError(`There is no diagram parser yet, so --from ${from} cannot run. Use --from text.`);
      return printEachRecord(file, {}, (record, text) => {
        const { problem, formalization } = readExchangeRecord(record);
        const literals = textsOf('text', preformalize(problem.text, formalization).literals);
        return { ...parseVerbatim(text), literals, ...('text_literals' in record && { text_literals: literals }) };
      });
    });
}
