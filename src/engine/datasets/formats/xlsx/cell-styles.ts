import { format, isDateFormat } from 'numfmt';
import type { GridCell } from '../../../../core/tables/grid.ts';
import type { Source } from '../../source/source.ts';
import { child, elementsIn, partNamed } from './parts.ts';

export interface CellStyle {
  /** A number format, such as `0.0" cm"`. */
  pattern?: string;
  font?: string;
}

/** The formats that a workbook names by number alone, and that change more than spacing or a currency's sign. */
const BUILT_IN: Record<number, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: 'yyyy-mm-dd h:mm',
  37: '#,##0',
  38: '#,##0',
  39: '#,##0.00',
  40: '#,##0.00',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
};
/** The other built-in dates, whose look depends on the reader's country. */
const isLocalDate = (id: number): boolean => (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
/** A spreadsheet calculates with this many digits, and stores 9.7 as 9.699999999999999. */
const DIGITS = 15;
/** In `[$€-407]` the country belongs to the currency, and does not change the decimal point. */
const COUNTRY = /\[\$([^\]-]*)-[^\]]*\]/g;
const DAYS_1900_TO_1904 = 1462;

export async function readStyles(archive: Source): Promise<CellStyle[]> {
  const lists = await elementsIn(archive, partNamed(archive, 'styles.xml'), 'numFmts', 'fonts', 'cellXfs');
  const listed = (name: string) => lists.find((list) => list.name === name)?.children ?? [];
  const own = new Map(listed('numFmts').map(({ attributes }) => [Number(attributes.numFmtId), attributes.formatCode]));
  return listed('cellXfs').map(({ attributes }) => {
    const id = Number(attributes.numFmtId);
    return {
      pattern: own.get(id) ?? BUILT_IN[id] ?? (isLocalDate(id) ? 'yyyy-mm-dd' : undefined),
      font: child(listed('fonts')[Number(attributes.fontId)], 'name')?.attributes.val,
    };
  });
}

export function shownDate(shown: string): GridCell {
  return { shown, fault: 'is a date. A spreadsheet turns 1/2 or 3:4 into one unless the cell is formatted as text' };
}

export function shownNumber(stored: string, pattern: string | undefined, countsFrom1904: boolean): GridCell {
  const value = Number(stored);
  if (!Number.isFinite(value)) return stored;
  const plain = /\.\d{12,}|e|\.0+$/i.test(stored) ? String(Number(value.toPrecision(DIGITS))) : stored;
  if (pattern === undefined || /^(?:general|@)$/i.test(pattern)) return plain;
  const show = (number: number): string =>
    format(pattern.replace(COUNTRY, '"$1"'), number, { throws: false, invalid: plain }).replace(/\s+/g, ' ').trim();
  if (isDateFormat(pattern)) return shownDate(show(value + (countsFrom1904 ? DAYS_1900_TO_1904 : 0)));
  const shown = show(value);
  // Accountants' formats show zero as a dash, and a negative number in brackets or only in red.
  if (!/\d/.test(shown)) return plain;
  return value < 0 && !shown.includes('-') ? `-${show(-value)}` : shown;
}
