import { InputError } from '../core/common/errors.ts';
import { readWhole } from '../engine/datasets/formats/exchange/lines.ts';
import { idOf } from '../engine/datasets/formats/exchange/record.ts';
import { asJsonText, type JsonLine, type JsonObject, jsonLines, parseRecord } from '../engine/datasets/formats/json.ts';
import { mapInOrder } from '../engine/jobs/concurrency.ts';

/** One line of output for each record of a file, in order. A bad record gets `fallback` with its `id` and an `error`. */
export async function printEachRecord(
  file: string,
  fallback: JsonObject,
  convert: (record: JsonObject, text: string) => object | Promise<object>,
  atOnce = 1,
): Promise<void> {
  const outputFor = async ({ line, text }: JsonLine): Promise<object> => {
    try {
      return await convert(parseRecord(text), text);
    } catch (error) {
      // The record may be sound, so the command has failed, though it goes on.
      if (!(error instanceof InputError)) process.exitCode = 1;
      return { id: idOf(text), ...fallback, error: `Line ${line}: ${(error as Error).message}` };
    }
  };
  for await (const output of mapInOrder(jsonLines(await readWhole(file)), atOnce, outputFor))
    console.log(asJsonText(output));
}
