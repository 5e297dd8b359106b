import { basename, dirname, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { type AccountInput, accountOf } from '../core/audit/account/account.ts';
import { doubtsOf } from '../core/audit/account/doubts.ts';
import { InputError } from '../core/common/errors.ts';
import { unreadParts } from '../core/parsers/text/parse-text.ts';
import { preformalize } from '../core/parsers/text/preformalize.ts';
import { type Formalization, literalTexts } from '../core/problem/formalization.ts';
import { agreeingWith } from '../core/vision/next-best.ts';
import { asFormalization, type Reading } from '../core/vision/reading.ts';
import { withQuestion } from '../core/vision/with-question.ts';
import { doubtFields } from '../engine/datasets/formats/exchange/doubts.ts';
import { formalizationFields, readExchangeRecord } from '../engine/datasets/formats/exchange/record.ts';
import { textsOf } from '../engine/datasets/formats/figure-fields.ts';
import { type JsonObject, parseVerbatim } from '../engine/datasets/formats/json.ts';
import { LIMITS } from '../engine/datasets/formats/limits.ts';
import { openFolder } from '../engine/datasets/source/folder.ts';
import { resolveFrom, type Source } from '../engine/datasets/source/source.ts';
import { WorkerPool } from '../engine/jobs/pool.ts';
import { readImage, unlessRefused } from '../engine/vision/readings.ts';
import { wholeNumber } from './options.ts';
import { printEachRecord } from './records.ts';

const SOURCES = ['text', 'diagram', 'both'] as const;

export function addParseCommand(program: Command): void {
  program
    .command('parse')
    .description("replace each record's literals by what the local parsers read in its text, its diagram or both")
    .argument('<file>')
    .addOption(new Option('--from <source>', 'what to read').choices(SOURCES).default('text'))
    .option('--jobs <n>', 'diagrams read at once (default: one for each core)', wholeNumber(1, 256))
    .action((file: string, { from, jobs }: { from: (typeof SOURCES)[number]; jobs?: number }) =>
      from === 'text' ? printEachRecord(file, {}, fromText) : parseDiagrams(file, from === 'both', jobs),
    );
}

function fromText(record: JsonObject, text: string): object {
  const { problem, formalization } = readExchangeRecord(record);
  const draft = preformalize(problem.text, formalization);
  const literals = textsOf('text', draft.literals);
  return {
    ...parseVerbatim(text),
    literals,
    ...('text_literals' in record && { text_literals: literals }),
    ...unreadField(problem.text),
    ...doubtsOfDraft({ text: problem.text, formalization: draft }, literals),
  };
}

function doubtsOfDraft(input: AccountInput, drafted: string[]): JsonObject {
  return doubtFields(doubtsOf(accountOf({ ...input, drafted }), input.formalization.literals, drafted));
}

/** Undefined takes out what an earlier `parse` wrote. */
function unreadField(text: string): { unread: string[] | undefined } {
  const unread = unreadParts(text);
  return { unread: unread.length > 0 ? unread : undefined };
}

async function parseDiagrams(file: string, withText: boolean, threads: number | undefined): Promise<void> {
  const pool = new WorkerPool({ threads });
  let folder: Promise<Source> | undefined;
  const convert = async (record: JsonObject, text: string): Promise<object> => {
    const { problem, image } = readExchangeRecord(record);
    if (image === null) throw new InputError('It has no "image".');
    folder ??= openFolder(dirname(resolve(file)), [basename(file)]);
    const seen = await readFrom(await folder, image, pool);
    const reading = withText ? agreeingWith(problem.text, withQuestion(seen, problem.text)) : seen;
    const diagram = asFormalization(reading);
    const formalization = withText ? preformalize(problem.text, { ...diagram, tints: reading.tints }) : diagram;
    return {
      ...parseVerbatim(text),
      ...formalizationFields(formalization),
      confidence: confidences(reading, formalization),
      ...(withText && unreadField(problem.text)),
      ...doubtsOfDraft(
        { text: withText ? problem.text : '', formalization, reading: seen },
        literalTexts(formalization),
      ),
    };
  };
  try {
    await printEachRecord(file, {}, convert, 2 * pool.size);
  } finally {
    await pool.close();
  }
}

async function readFrom(folder: Source, image: string, pool: WorkerPool): Promise<Reading> {
  try {
    return unlessRefused(await readImage(pool, await folder.read(resolveFrom('.', image), LIMITS.imageBytes)));
  } catch (error) {
    throw new InputError(`${image}: ${(error as Error).message}`);
  }
}

/** The lists are in the order of the record's own. What does not come from the diagram's networks has none. */
function confidences({ points, lines, circles, literals }: Reading, formalization: Formalization): JsonObject {
  return {
    points: Object.fromEntries(
      points.map(({ name, confidence, printed }) => [name, Math.min(confidence, printed?.confidence ?? 1)]),
    ),
    lines: lines.map(({ confidence }) => confidence),
    circles: Object.fromEntries(circles.map(({ center, confidence }) => [center, confidence])),
    literals: formalization.literals.map(
      ({ text }) => literals.find((literal) => literal.text === text)?.confidence ?? null,
    ),
  };
}
