import { withPlace } from '../../../../core/common/errors.ts';
import type { SourceRecord } from '../../../problems/source-records.ts';
import * as field from '../fields.ts';
import { isObject, type JsonObject, parseObject, parseRecord } from '../json.ts';
import { COLUMN_NAMES, VERL_COLUMN_NAMES } from '../parquet/columns.ts';

/** A data set from Parquet keeps that format's name, since an export to Parquet writes its rows back as they came. */
export const TABLE_FORMATS = ['table', 'parquet'];

export const isOwnColumn = (name: string): boolean => (COLUMN_NAMES as string[]).includes(name);

/** What a table's row says that a problem has no place for. */
export interface KeptCells {
  answer?: string;
  imagePath?: string;
  otherColumns?: JsonObject;
}

/** Empty for a record that is no table's row. */
export function keptOf(source: (SourceRecord & { format: string }) | undefined): KeptCells {
  if (!source || !TABLE_FORMATS.includes(source.format)) return {};
  const row = parseObject(source.json.record ?? '{}');
  const mapped: string[] = JSON.parse(source.json.mapped ?? '[]');
  const details = detailsOf(row);
  // Beside `details`, these were written by the studio and say the same again.
  // Without it, the figure is read from columns of its own.
  const repeated = ['variant_of', ...(details ? ['messages', ...VERL_COLUMN_NAMES] : ['points', 'lines', 'circles'])];
  const others = Object.entries(row).filter(
    ([name]) => !isOwnColumn(name) && !mapped.includes(name) && !repeated.includes(name),
  );
  const otherColumns = {
    ...(isObject(details?.other_columns) && details.other_columns),
    ...Object.fromEntries(others),
  };
  return {
    answer: row.answer === undefined ? undefined : field.text.safeParse(row.answer).data,
    imagePath: imagePathIn(row),
    otherColumns: Object.keys(otherColumns).length > 0 ? otherColumns : undefined,
  };
}

export function imagePathIn(row: unknown): string | undefined {
  const [image] = isObject(row) ? [row.images].flat() : [];
  return isObject(image) && typeof image.path === 'string' ? image.path : undefined;
}

/** Another tool may have a column of this name with anything in it. */
export function detailsOf({ details }: JsonObject): JsonObject | undefined {
  if (typeof details !== 'string' || !/^\{.*"points"\s*:/s.test(details)) return undefined;
  try {
    return parseRecord(details);
  } catch (error) {
    throw withPlace('"details"', error);
  }
}
