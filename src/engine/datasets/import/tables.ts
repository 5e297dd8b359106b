import { numericValue } from '../../../core/grading/written-number.ts';
import { listedAtEnd } from '../../../core/tables/choices.ts';
import { hasValue, isFilled } from '../../../core/tables/columns.ts';
import { keyIn } from '../../../core/tables/key.ts';
import { NO_COLUMN } from '../../../core/tables/mapping.ts';
import { guessProblemColumns, type ProblemPart } from '../../../core/tables/problem-columns.ts';
import { type JsonObject, jsonLines, parseRecord } from '../formats/json.ts';
import { tablesIn } from '../formats/table/read.ts';
import { isParquet, TABLE_FILE, WORKBOOK_FILE } from '../formats/table/rows.ts';
import { headText, isLfsPointer, readText, type Source } from '../source/source.ts';

const FIRST_RECORDS = 200;

/** The files that are tables of problems. Beside images, a file of other things does not make them a table. */
export async function findTables(source: Source, others: ReadonlySet<string>): Promise<string[]> {
  const found: string[] = [];
  for (const path of tablesIn(source).filter((each) => !others.has(each))) {
    const head = await headText(source, path);
    const isBinary =
      WORKBOOK_FILE.test(path) || (isLfsPointer(head) && TABLE_FILE.test(path)) || (await isParquet(source, path));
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

const FOREIGN_TABLES: [RegExp, string][] = [
  [
    /\.(?:arrow|feather)$/i,
    'is an Arrow file, such as Hugging Face datasets saves. Write it as Parquet: load_from_disk(FOLDER).to_parquet("train.parquet"), for each split.',
  ],
  [/\.(?:xlsb?|ods|numbers)$/i, 'is a spreadsheet of another kind than xlsx. Save it as xlsx.'],
];

/** Names a table in a format that is not read, and the way on. */
export function foreignTableIn({ files }: Source): string | undefined {
  return FOREIGN_TABLES.flatMap(([ending, advice]) =>
    files.filter((path) => ending.test(path)).map((path) => `${path} ${advice}`),
  )[0];
}

/** Its choices or key are written in a way that a table allows, and the exchange format does not. */
function isFreelyWritten(record: JsonObject): boolean {
  const { text, choices, answer } = record;
  const isLetter = /^\W*[a-z]\W*$/i.test(String(answer));
  if (Array.isArray(choices) && choices.length > 0) return isFilled(answer) && !isLetter;
  if (typeof choices === 'string' && hasValue(choices)) return true;
  if (isLetter) return typeof text === 'string' && listedAtEnd(text) !== undefined;
  return (
    typeof answer === 'string' &&
    numericValue(answer) === null &&
    keyIn(answer, { choices: [], choiceValues: [] }).value !== null
  );
}

/** Whether a file's first records have their parts under the exchange format's own keys. One that is damaged is taken to. */
export async function isExchange(source: Source, path: string): Promise<boolean> {
  const head = await headText(source, path);
  // The start of one long list has no whole record on a line.
  const isList = /^\s*\[/.test(head);
  const lines = jsonLines(isList ? await readText(source, path).catch(() => head) : head).slice(0, FIRST_RECORDS);
  const records = lines.flatMap(({ text }) => {
    try {
      return [parseRecord(text)];
    } catch {
      return [];
    }
  });
  if (records.length === 0) return !/"(?:question|problem|conversations|messages)"\s*:/.test(head);
  const { mapping } = guessProblemColumns(records);
  const hasOwn = (...keys: string[]): boolean => records.some((record) => keys.some((key) => isFilled(record[key])));
  const hasFigures = records.some((record) => 'literals' in record || 'points' in record);
  const free = records.filter(isFreelyWritten).length;
  const isTable = hasFigures ? free === records.length : 2 * free >= records.length;
  const isOwn = (part: ProblemPart, ...keys: string[]): boolean =>
    hasOwn(...keys) || [NO_COLUMN, ...keys].includes(mapping[part] ?? NO_COLUMN);
  return (
    records.some((record) => 'id' in record) &&
    !isTable &&
    isOwn('text', 'text', 'literals', 'points') &&
    isOwn('image', 'image') &&
    isOwn('choices', 'choices') &&
    isOwn('answer', 'answer', 'value')
  );
}
