import { createReadStream } from 'node:fs';
import type { Doubt } from '../../../../core/audit/account/doubts.ts';
import { decodeText } from '../../../../core/common/decode.ts';
import { InputError } from '../../../../core/common/errors.ts';
import type { Formalization } from '../../../../core/problem/formalization.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import { unreadable } from '../../source/folder.ts';
import { type JsonLine, jsonLines, parseRecord } from '../json.ts';
import { LIMITS, requireWithin } from '../limits.ts';
import { readDoubts } from './doubts.ts';
import { idOf, readExchangeRecord } from './record.ts';

export type ExchangeLine =
  | { line: number; record: { problem: Problem; formalization: Formalization; doubts: Doubt[] } }
  | { line: number; id: string | null; error: string };

/** One result for each non-blank line, in order. Only a file that cannot be read at all throws. */
export async function* readExchangeLines(path: string): AsyncGenerator<ExchangeLine> {
  for (const line of jsonLines(await readWhole(path))) yield readLine(line);
}

function readLine({ line, text }: JsonLine): ExchangeLine {
  try {
    const record = parseRecord(text);
    const { problem, formalization } = readExchangeRecord(record);
    return { line, record: { problem, formalization, doubts: readDoubts(record) } };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { line, id: idOf(text), error: error.message };
  }
}

/** Reads as a stream, because a pipe does not tell its size. */
export async function readWhole(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of createReadStream(path)) {
      chunks.push(chunk);
      length += chunk.length;
      requireWithin(length, LIMITS.fileBytes, 'What was read so far');
    }
    return decodeText(Buffer.concat(chunks));
  } catch (error) {
    throw new InputError(`Cannot read ${path}: ${unreadable(error).message}`);
  }
}
