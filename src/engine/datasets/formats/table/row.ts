import { isUtf8 } from 'node:buffer';
import { decodeText } from '../../../../core/common/decode.ts';
import { InputError } from '../../../../core/common/errors.ts';
import { truthOf } from '../../../../core/grading/truth.ts';
import { DEFAULT_SPLIT } from '../../../../core/problem/problem.ts';
import { choicesIn, questionIn } from '../../../../core/tables/choices.ts';
import {
  cellAt,
  FaultyCell,
  hasValue,
  imagesInChat,
  isFilled,
  isRecord,
  type Row,
} from '../../../../core/tables/columns.ts';
import { readKey } from '../../../../core/tables/key.ts';
import { keyPartOf, splitColumns } from '../../../../core/tables/mapping.ts';
import { unpacked } from '../../../../core/tables/packed.ts';
import { cellText, idText, levelIn } from '../../../../core/tables/problem-cells.ts';
import type { ProblemGuess, ProblemPart } from '../../../../core/tables/problem-columns.ts';
import { readExchangeRecord } from '../exchange/record.ts';
import { answerText, IMAGE_PLACEHOLDER } from '../parquet/columns.ts';
import { FIGURE_PARTS, type IncomingProblem, RECORD_PARTS } from '../reader.ts';
import { detailsOf, isOwnColumn } from './kept.ts';

/** Where a row stands, and how its table is read. */
export interface RowPlace extends ProblemGuess {
  /** For a row that states none. */
  split?: string;
  /** The row's key, where the file is one object of rows. */
  key?: string;
  /** A row with an id may then lack its question. */
  isUpdate?: boolean;
}

/** Columns that tools fill with the rows' numbers. */
const INDEX_COLUMN = /(?:^|\.)(?:index|idx|row|no\.?|nr\.?|number|#|序号|column 1|unnamed: 0|__index_level_0__)$/i;
const BASE64 = /^(?:data:image\/[\w+.-]+;base64,)?([A-Za-z0-9+/\s]{80,}={0,2})\s*$/;

export interface ProblemRow extends IncomingProblem {
  /** Why a filled cell gives no key. */
  keyFault?: string;
}

/** `image` is the path as the row has it. */
export function readRow(
  row: Row,
  { columns, mapping, isLettered, split, key: rowKey, isUpdate }: RowPlace,
): ProblemRow {
  const cell = (part: ProblemPart): unknown => (mapping[part] ? cellAt(row, mapping[part]) : undefined);
  const inChat = imagesInChat(cell('image'));
  const images = (inChat.length > 0 || mapping.image === mapping.text ? inChat : [unpacked(cell('image'))].flat())
    .filter(hasValue)
    .map(imageOf);
  if (images.length > 1) throw new InputError(`It has ${images.length} images, and a problem has one.`);

  const details = detailsOf(row);
  const question = questionIn(row, mapping, columns);
  const choices = details ? choicesIn(row, mapping.choices, columns) : question.choices;
  const level = levelIn(cell('level'));
  // What the studio wrote is read to the letter. Its columns count where someone changed them and left `details` alone.
  const { problem, formalization } = readExchangeRecord({
    variant_of: hasValue(row.variant_of) ? idText(row.variant_of) : undefined,
    ...details,
    // The import names a row without an id, once it has read its image.
    id: isFilled(cell('id')) ? idText(cell('id')) : (rowKey ?? 'unnamed'),
    split: (hasValue(cell('split')) ? cellText(cell('split'), 'split') : split) ?? DEFAULT_SPLIT,
    text:
      details && typeof row.problem === 'string'
        ? row.problem.replace(new RegExp(`^${IMAGE_PLACEHOLDER}`), '')
        : question.text,
    choices: details && Array.isArray(row.choices) ? row.choices : choices,
    literals: unpacked(row.literals),
    level: details?.level ?? level,
    ...(!details && { points: unpacked(row.points), lines: unpacked(row.lines), circles: unpacked(row.circles) }),
  });
  if (problem.text.trim() === '' && !details && images.length === 0 && !(isUpdate && isFilled(cell('id'))))
    throw new InputError(`It has no question in "${mapping.text}".`);
  const part = keyPartOf(mapping) ?? 'answer';
  const isStated = details && [answerText(problem), truthOf(problem)].includes(String(row.answer));
  const read = isStated ? undefined : readKey(cell(part), problem, { part, isLettered });

  const [first] = images;
  const { [mapping.image ?? '']: _pixels, ...rest } = row;
  const record = JSON.stringify(
    {
      ...('images' in row ? row : mapping.image === mapping.text ? row : rest),
      images: images.map(({ path: name }) => ({ path: name })),
    },
    plainValue,
  );
  // A level in words, or a key that was not understood, is kept like any other column.
  const unread = [level === null && hasValue(cell('level')) && mapping.level, read?.fault && mapping[part]];
  const mapped = Object.values(mapping)
    .filter((each) => !unread.includes(each))
    .flatMap((each) => splitColumns(each, columns))
    .filter((column) => Object.hasOwn(row, column) && !isOwnColumn(column) && column !== mapping.image);
  return {
    problem: read ? { ...problem, valueText: undefined, ...read.key } : problem,
    formalization,
    json: { record, ...(mapped.length > 0 && { mapped: JSON.stringify(mapped) }) },
    image: first?.bytes ? 'the row' : first?.path || null,
    imageBytes: first?.bytes,
    idKind: idKindOf(isFilled(cell('id')) ? mapping.id : undefined, rowKey),
    stated: details ? RECORD_PARTS : FIGURE_PARTS.filter((part) => typeof (unpacked(row[part]) ?? '') === 'object'),
    writtenKey: read?.written,
    keyFault: read?.fault,
  };
}

function idKindOf(column: string | undefined, rowKey: string | undefined): IncomingProblem['idKind'] {
  if (column !== undefined) return INDEX_COLUMN.test(column) ? 'index' : undefined;
  return rowKey === undefined ? 'none' : 'index';
}

/** `datasets` writes `{bytes, path}`; other tools write either alone, or base64. */
function imageOf(value: unknown): { bytes?: Uint8Array; path?: string } {
  if (value instanceof FaultyCell) return { path: value.shown };
  const name = typeof value === 'number' || typeof value === 'bigint' ? String(value) : value;
  const { bytes, path, url } = isRecord(value) ? value : { bytes: value, path: name, url: undefined };
  const encoded = [bytes, url]
    .map((each) => (typeof each === 'string' ? BASE64.exec(each)?.[1] : undefined))
    .find(Boolean);
  if (encoded) return { bytes: Buffer.from(encoded, 'base64') };
  // A copy, or the whole row group would travel to the worker with it.
  return {
    bytes: bytes instanceof Uint8Array ? new Uint8Array(bytes) : undefined,
    path: [path, url].find((each) => typeof each === 'string')?.trim(),
  };
}

function plainValue(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (!(value instanceof Uint8Array)) return value;
  // Parquet may keep text as bare bytes. Whatever else they are goes on as base64.
  return isUtf8(value) ? decodeText(value) : Buffer.from(value).toString('base64');
}
