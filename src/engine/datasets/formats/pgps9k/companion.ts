import { writeClauses } from '../../../../core/parsers/clauses/write.ts';
import type { Formalization } from '../../../../core/problem/formalization.ts';
import type { Problem } from '../../../../core/problem/problem.ts';
import { hashOf } from '../../../store/blobs.ts';
import { readOptionalText, type Source } from '../../source/source.ts';
import { type ExchangeRecord, exchangeRecord, idOf, readExchangeRecord } from '../exchange/record.ts';
import { asJsonText, jsonLines, parseRecord } from '../json.ts';
import { orReport } from '../reader.ts';
import type { Log } from '../report.ts';
import type { Pgps9kRecord } from './layout.ts';

/** One problem's line in the file beside a split. */
export interface Companion extends ExchangeRecord {
  text: string;
  /** The fingerprint of the PGPS9K record that it was written with. */
  writtenWith: unknown;
  /** The split's own file has no record of it. */
  isAlone: boolean;
}

export function printCompanion(
  problem: Problem,
  formalization: Formalization,
  record: Pgps9kRecord | undefined,
  image?: string,
): string {
  return asJsonText({
    ...exchangeRecord(problem, formalization, image),
    written_with: record ? fingerprint(record) : null,
  });
}

/** The companion records by id. Each is parsed only when its problem is read. */
export async function readCompanions(
  source: Source,
  file: string,
  log: Log,
): Promise<Map<string, () => Promise<Companion | undefined>>> {
  const companions = new Map<string, () => Promise<Companion | undefined>>();
  const whole = await orReport({ file }, log, () => readOptionalText(source, file));
  for (const { line, text } of jsonLines(whole ?? '')) {
    const read = (): Promise<Companion | undefined> =>
      orReport({ file: `${file}:${line}` }, log, () => {
        const json = parseRecord(text);
        return {
          ...readExchangeRecord(json),
          isAlone: json.written_with === null,
          text,
          writtenWith: json.written_with,
        };
      });
    const id = idOf(text);
    if (id === null) await read();
    else companions.set(id, read);
  }
  return companions;
}

export function isCurrent(companion: Companion, record: Pgps9kRecord): boolean {
  return companion.writtenWith === fingerprint(record);
}

/** For a record that someone changed after the export: its clauses count, and the companion adds what they cannot say. */
export function supplemented(fromClauses: Formalization, { formalization: beside }: Companion): Formalization {
  const circles = fromClauses.circles.filter(
    ({ center }) => !beside.circles.some((circle) => circle.center === center),
  );
  return {
    ...beside,
    lines: fromClauses.lines,
    circles: [...beside.circles, ...circles],
    literals: [...fromClauses.literals.filter(({ origin }) => origin === 'diagram'), ...writeClauses(beside).left],
  };
}

function fingerprint(record: Pgps9kRecord): string {
  return hashOf(JSON.stringify(record)).slice(0, 16);
}
