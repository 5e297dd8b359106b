import type { Grid, GridCell, GridRow, Picture } from '../../../../core/tables/grid.ts';
import type { Source } from '../../source/source.ts';
import { type CellStyle, shownDate, shownNumber } from './cell-styles.ts';
import { child, isTrue, relatedParts, visitElements, type XmlElement } from './parts.ts';
import type { Pictures } from './pictures.ts';
import { inFont, shownText, unescaped } from './rich-text.ts';

/** What the sheets of a workbook share. */
export interface Workbook {
  archive: Source;
  strings: string[];
  styles: CellStyle[];
  countsFrom1904: boolean;
  pictures: Pictures;
  excelPictures: Map<string | undefined, Picture | undefined>;
  wpsPictures: Map<string | undefined, Picture | undefined>;
}

const DEFAULT_ROW_POINTS = 15;
/** A picture that starts this far down in a row only overlaps it, and belongs to the next. */
const OVERLAP_FROM = 2 / 3;

/** Only the filled cells are kept, so a stray one in a far corner costs nothing. */
export async function readSheet(workbook: Workbook, part: string): Promise<Grid> {
  const rows: GridRow[] = [];
  const heights = new Map<number, number>();
  const merges: string[] = [];
  let drawing: string | undefined;
  let number = 0;
  await visitElements(workbook.archive, part, ['row', 'mergeCell', 'drawing'], ({ name, attributes, children }) => {
    if (name === 'mergeCell') merges.push(attributes.ref ?? '');
    if (name === 'drawing') drawing = attributes.id ?? '';
    if (name !== 'row') return;
    number = Number(attributes.r ?? number + 1);
    if (attributes.ht) heights.set(number, Number(attributes.ht));
    const cells: GridCell[] = [];
    let column = -1;
    for (const element of children) {
      column = element.attributes.r ? placeOf(element.attributes.r).column : column + 1;
      const cell = shownCell(element, workbook);
      if (cell !== '') cells[column] = cell;
    }
    if (cells.length > 0) rows.push({ number, cells, isHidden: isTrue(attributes.hidden) });
  });
  fillMergedRows(rows, merges);
  const drawings = await workbook.pictures.floatingIn((await relatedParts(workbook.archive, part)).get(drawing));
  return {
    rows,
    drawings: drawings.map(({ row, column, indent, picture }) => ({
      row: indent > OVERLAP_FROM * (heights.get(row) ?? DEFAULT_ROW_POINTS) ? row + 1 : row,
      column,
      picture,
    })),
  };
}

function shownCell(cell: XmlElement, workbook: Workbook): GridCell {
  const { t: type, s: styleIndex = 0, vm } = cell.attributes;
  const { pattern, font } = workbook.styles[Number(styleIndex)] ?? {};
  const value = child(cell, 'v')?.text ?? '';
  const formula = child(cell, 'f')?.text;
  const picture =
    workbook.excelPictures.get(vm) ?? workbook.wpsPictures.get(/DISPIMG\("(\w+)"/.exec(formula ?? '')?.[1]);
  if (picture) return [picture];
  if (type === 'inlineStr') return inFont(shownText(child(cell, 'is')), font);
  if (value === '')
    return formula === undefined || type === 'str'
      ? ''
      : { shown: `=${formula}`, fault: 'is a formula that was never calculated. Open the workbook and save it' };
  if (type === 's') return inFont(workbook.strings[Number(value)] ?? '', font);
  if (type === 'str') return unescaped(value);
  if (type === 'b') return isTrue(value) ? 'TRUE' : 'FALSE';
  if (type === 'e') return { shown: value, fault: "is a spreadsheet's error" };
  return type === 'd' ? shownDate(value) : shownNumber(value, pattern, workbook.countsFrom1904);
}

/** A cell that is merged over several rows belongs to each of them. */
function fillMergedRows(rows: readonly GridRow[], merges: readonly string[]): void {
  const indexes = new Map(rows.map(({ number }, index) => [number, index]));
  for (const range of merges) {
    const [from = '', to = from] = range.split(':');
    const { row, column } = placeOf(from);
    const first = indexes.get(row) ?? rows.length;
    const cell = rows[first]?.cells[column];
    for (let index = first + 1; cell !== undefined && (rows[index]?.number ?? Infinity) <= placeOf(to).row; index++)
      (rows[index] as GridRow).cells[column] = cell;
  }
}

/** `B3` is in column 1 and row 3. */
function placeOf(reference: string): { row: number; column: number } {
  const [, letters = '', digits] = /^([A-Z]{1,3})(\d*)/.exec(reference) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { row: Number(digits), column };
}
