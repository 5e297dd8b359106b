import { isFilled } from '../../../core/tables/columns.ts';
import { NO_COLUMN } from '../../../core/tables/mapping.ts';
import { guessProblemColumns, type ProblemPart } from '../../../core/tables/problem-columns.ts';
import { jsonLines, parseRecord } from '../formats/json.ts';
import { tablesIn } from '../formats/table/read.ts';
import { isParquet, TABLE_FILE } from '../formats/table/rows.ts';
import { headText, type Source } from '../source/source.ts';

/** The files that are tables of problems. Beside images, a file of other things does not make them a table. */
export async function findTables(source: Source, others: readonly string[]): Promise<string[]> {
  const found: string[] = [];
  for (const path of tablesIn(source).filter((each) => !others.includes(each))) {
    const head = await headText(source, path);
    const isBinary = /\.xlsx$/i.test(path) || (await isParquet(source, path));
    const mayHoldQuestions =
      /question|problem|prompt|query|instruction|answer|solution|conversation|messages|\p{L}{2,}\s+\S+\s+\p{L}|\p{Script=Han}{6}/iu.test(
        head,
      );
    if (
      isBinary ||
      (TABLE_FILE.test(path) && (mayHoldQuestions || (/\.[ct]sv$/i.test(path) && source.files.length === 1)))
    )
      found.push(path);
  }
  return found;
}

/** Whether a file's first records have their parts under the exchange format's own keys. One that is damaged is taken to. */
export async function isExchange(source: Source, path: string): Promise<boolean> {
  const lines = jsonLines(await headText(source, path));
  const records = lines.flatMap(({ text }) => {
    try {
      return [parseRecord(text)];
    } catch {
      return [];
    }
  });
  if (records.length === 0) return !/"(?:question|problem|conversations|messages)"\s*:/.test(lines[0]?.text ?? '');
  const { mapping } = guessProblemColumns(records);
  const hasOwn = (...keys: string[]): boolean => records.some((record) => keys.some((key) => isFilled(record[key])));
  const isKeyedByText = records.every(
    ({ answer, choices }) =>
      Array.isArray(choices) && choices.length > 0 && isFilled(answer) && !/^\W*[a-z]\W*$/i.test(String(answer)),
  );
  const isOwn = (part: ProblemPart, ...keys: string[]): boolean =>
    hasOwn(...keys) || [NO_COLUMN, ...keys].includes(mapping[part] ?? NO_COLUMN);
  return (
    records.some((record) => 'id' in record) &&
    !isKeyedByText &&
    isOwn('text', 'text', 'literals', 'points') &&
    isOwn('image', 'image') &&
    isOwn('choices', 'choices') &&
    isOwn('answer', 'answer', 'value')
  );
}
