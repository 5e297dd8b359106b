import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { decodeText } from '../../../../core/common/decode.ts';
import { InputError } from '../../../../core/common/errors.ts';
import { truthOf } from '../../../../core/grading/truth.ts';
import { hasKey } from '../../../../core/grading/value.ts';
import { choiceLetter } from '../../../../core/problem/fields.ts';
import { DEFAULT_SPLIT } from '../../../../core/problem/problem.ts';
import type { Row } from '../../../../core/tables/columns.ts';
import { cellAt, imagesInChat, isFilled, unpacked } from '../../../../core/tables/columns.ts';
import { type Mapping, splitColumns } from '../../../../core/tables/mapping.ts';
import { cellText, choicesIn, idText, keyIn, questionIn, statedAnswer } from '../../../../core/tables/problem-cells.ts';
import type { ProblemPart } from '../../../../core/tables/problem-columns.ts';
import { safeName } from '../../export/names.ts';
import { folded, resolveFrom, type Source, splitOfPath, stemOf } from '../../source/source.ts';
import { readExchangeRecord } from '../exchange/record.ts';
import * as field from '../fields.ts';
import { isObject } from '../json.ts';
import { answerText, IMAGE_PLACEHOLDER } from '../parquet/columns.ts';
import { FIGURE_PARTS, type IncomingProblem, RECORD_PARTS } from '../reader.ts';
import { detailsOf, isOwnColumn } from './kept.ts';

/** Where a row stands, and how its table is read. */
export interface RowPlace {
  source: Source;
  path: string;
  columns: string[];
  mapping: Mapping<ProblemPart>;
  /** The row's key, where the file is one object of rows. */
  key?: string;
}

/** Columns that tools fill with the rows' numbers. */
const INDEX_COLUMN = /(?:^|\.)(?:index|idx|row|no\.?|nr\.?|number|#|column 1|unnamed: 0|__index_level_0__)$/i;
const BASE64 = /^(?:data:image\/[\w+.-]+;base64,)?([A-Za-z0-9+/\s]{80,}={0,2})\s*$/;

/** `unread` is a key that is neither a choice nor a number. */
export function readRow(
  row: Row,
  { source, path, columns, mapping, key: rowKey }: RowPlace,
): IncomingProblem & { unread?: string } {
  const cell = (part: ProblemPart): unknown => (mapping[part] ? cellAt(row, mapping[part]) : undefined);
  const inChat = imagesInChat(cell('image'));
  const images = (inChat.length > 0 || mapping.image === mapping.text ? inChat : [unpacked(cell('image'))].flat())
    .filter(isFilled)
    .map(imageOf);
  if (images.length > 1) throw new InputError(`It has ${images.length} images, and a problem has one.`);

  const details = detailsOf(row);
  const question = questionIn(cell('text'));
  const written = statedAnswer(cell('answer') ?? cell('answer_from_0') ?? cell('answer_from_1'));
  const own = choicesIn(row, mapping.choices, columns);
  const isListed = own.length === 0 ? !details : question.listed?.choices.length === own.length;
  const { text, choices } =
    isListed && question.listed
      ? { ...question.listed, ...(own.length > 0 && { choices: own }) }
      : { text: question.text, choices: own };
  // What the studio wrote is read to the letter. Its columns count where someone changed them and left `details` alone.
  const { problem, formalization } = readExchangeRecord({
    ...details,
    // The import names a row without an id, once it has read its image.
    id: isFilled(cell('id')) ? idText(cell('id')) : (rowKey ?? 'unnamed'),
    split: splitOfFile(source, path, field.readFields(field.name, cell('split'))),
    text:
      details && typeof row.problem === 'string' ? row.problem.replace(new RegExp(`^${IMAGE_PLACEHOLDER}`), '') : text,
    choices: details && Array.isArray(row.choices) ? row.choices : choices,
    literals: unpacked(row.literals),
    level: details?.level ?? cellText(typeof cell('level') === 'object' ? '' : cell('level'), 'level'),
    ...(!details && { points: unpacked(row.points), lines: unpacked(row.lines), circles: unpacked(row.circles) }),
  });
  if (problem.text.trim() === '' && !details && images.length === 0)
    throw new InputError(`It has no question in "${mapping.text}".`);
  const place = mapping.answer ? undefined : Number(written) - Number(Boolean(mapping.answer_from_1));
  const asKey = place !== undefined && written !== '' ? choiceLetter(place) : written;
  const isStated = details && [answerText(problem), truthOf(problem)].includes(String(row.answer));
  const key = isStated ? {} : { valueText: undefined, ...keyIn(asKey, problem) };
  const keyed = { ...problem, ...key };

  const [first] = images;
  const { [mapping.image ?? '']: _pixels, ...rest } = row;
  const record = JSON.stringify(
    {
      ...('images' in row ? row : mapping.image === mapping.text ? row : rest),
      images: images.map(({ path: name }) => ({ path: name })),
    },
    plainValue,
  );
  const mapped = Object.values(mapping)
    .flatMap((each) => splitColumns(each, columns))
    .filter((column) => Object.hasOwn(row, column) && !isOwnColumn(column) && column !== mapping.image);
  return {
    problem: keyed,
    formalization,
    json: { record, ...(mapped.length > 0 && { mapped: JSON.stringify(mapped) }) },
    image: first?.bytes ? 'the row' : first?.path ? resolveFrom(posix.dirname(path), first.path) : null,
    imageBytes: first?.bytes,
    idKind: idKindOf(isFilled(cell('id')) ? mapping.id : undefined, rowKey),
    stated: details ? RECORD_PARTS : FIGURE_PARTS.filter((part) => typeof (unpacked(row[part]) ?? '') === 'object'),
    writtenKey: isStated ? undefined : asKey,
    unread: written !== '' && !hasKey(keyed) ? written : undefined,
  };
}

function idKindOf(column: string | undefined, rowKey: string | undefined): IncomingProblem['idKind'] {
  if (column !== undefined) return INDEX_COLUMN.test(column) ? 'index' : undefined;
  return rowKey === undefined ? 'none' : 'index';
}

/** `datasets` writes `{bytes, path}`; other tools write either alone, or base64. */
function imageOf(value: unknown): { bytes?: Uint8Array; path?: string } {
  const { bytes, path, url } =
    isObject(value) && !(value instanceof Uint8Array) ? value : { bytes: value, path: value, url: undefined };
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

/** Someone who divides the rows anew names the files, and leaves the column as it was. */
export function splitOfFile(source: Source, path: string, column: string): string {
  if (column && folded(stemOf(path)).startsWith(folded(safeName(column)))) return column;
  const words = stemOf(path).split(/[-_. ]+/);
  return (
    splitOfPath(source, path, words) ??
    (column || (words.find((word) => /^test(?:mini|dev)$/i.test(word)) ?? DEFAULT_SPLIT))
  );
}
