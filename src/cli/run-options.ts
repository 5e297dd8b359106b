import { type Command, InvalidArgumentError, Option } from 'commander';
import type { z } from 'zod';
import { InputError } from '../core/common/errors.ts';
import { validated } from '../core/common/validation.ts';
import type { RunOption } from '../core/runs/options.ts';
import { faultOfNumber, optionsOf } from '../core/runs/options.ts';
import { readWhole } from '../engine/datasets/formats/exchange/lines.ts';
import type { JsonObject } from '../engine/datasets/formats/json.ts';
import { parseObject } from '../engine/datasets/formats/json.ts';
import { aList, aNumber } from './options.ts';

/** Gives the command a flag for each option of the schema. */
export function withFlags<Each extends Command>(command: Each, schema: z.ZodObject): Each {
  for (const option of optionsOf(schema)) command.addOption(flagFor(option));
  return command;
}

/** The flags, and `--config` for a file of them. */
export function withOptions(command: Command, schema: z.ZodObject): Command {
  return withFlags(command, schema).option(
    '--config <file>',
    'JSON whose keys are these flags in camelCase; flags go before it',
  );
}

/** The options as the flags and the file give them, checked and with their defaults. */
export async function readOptions<Schema extends z.ZodObject>(
  command: Command,
  schema: Schema,
  base: object = {},
): Promise<z.output<Schema>> {
  const { config, ...flags } = command.opts<{ config?: string }>();
  const typed = Object.entries(flags).filter(
    ([name]) => name in schema.shape && command.getOptionValueSource(name) === 'cli',
  );
  if (config === undefined)
    return validated(
      schema,
      { ...base, ...Object.fromEntries(typed) },
      command.name(),
      ([name]) => `--${flagName(String(name))}`,
    );
  return validated(schema, { ...base, ...(await readConfig(config)), ...Object.fromEntries(typed) }, config);
}

function flagFor(option: RunOption): Option {
  const { name, type, title, choices } = option;
  const said = title.replace(/^[A-Z]/, (letter) => letter.toLowerCase());
  if (type === 'boolean')
    return option.default
      ? new Option(`--no-${flagName(name)}`, `do not ${said}`)
      : new Option(`--${flagName(name)}`, said);
  const usual =
    option.otherwise?.replace(/^[A-Z]/, (letter) => letter.toLowerCase()) ??
    (type === 'object' ? '' : String(option.default ?? ''));
  const help = `${said}${choices ? `: ${choices.join(', ')}` : ''}${usual && ` (default: ${usual})`}`;
  const flag = (value: string): Option => new Option(`--${flagName(name)} <${value}>`, help);
  if (type === 'string')
    return flag('name').argParser((text) => {
      if (choices && !choices.includes(text)) throw new InvalidArgumentError(`Give one of ${choices.join(', ')}.`);
      return text;
    });
  if (type === 'array') return flag('names').argParser(aList);
  if (type === 'object') return flag('limits').argParser(readLimits);
  return flag('n').argParser((text) => {
    const fault = faultOfNumber(option, aNumber(text));
    if (fault) throw new InvalidArgumentError(fault);
    return Number(text);
  });
}

function flagName(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function readLimits(text: string): JsonObject {
  return Object.fromEntries(
    aList(text)
      .map((limit) => limit.split('='))
      .map(([unit, amount = '']) => [unit, aNumber(amount)]),
  );
}

async function readConfig(file: string): Promise<JsonObject> {
  const text = await readWhole(file);
  try {
    return parseObject(text);
  } catch (error) {
    throw new InputError(`${file}: ${(error as Error).message}`);
  }
}
