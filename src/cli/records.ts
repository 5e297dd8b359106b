import { InputError } from '../engine/errors.ts';
import { readWhole } from '../engine/formats/exchange/lines.ts';
import { idOf } from '../engine/formats/exchange/record.ts';
import { type JsonObject, jsonLines, parseRecord, printJson } from '../engine/formats/json.ts';

/** One line of output for each record of a file. A bad record gets `fallback` with its `id` and an `error`. */
export async function printEachRecord(
  file: string,
  fallback: JsonObject,
  convert: (record: JsonObject, text: string) => object,
): Promise<void> {
  for (const { line, text } of jsonLines(await readWhole(file))) {
    try {
      console.log(printJson(convert(parseRecord(text), text)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.log(printJson({ id: idOf(text), ...fallback, error: `Line ${line}: ${error.message}` }));
    }
  }
}
