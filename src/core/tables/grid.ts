import { InputError } from '../common/errors.ts';
import { count, firstFew } from '../common/numbers.ts';
import { FaultyCell, isFilled, type Row } from './columns.ts';
import { isUsualName, readHeads } from './heads.ts';
import type { Parts } from './mapping.ts';

export interface Picture {
  bytes: Uint8Array;
}

/** Text as it shows, pictures, or what cannot be relied on. */
export type GridCell = string | Picture[] | { shown: string; fault: string };

export interface GridRow {
  /** As a spreadsheet counts. */
  number: number;
  /** A sheet's row has holes for its empty cells. */
  cells: GridCell[];
  isHidden?: boolean;
}

/** Something that floats above a sheet's cells, by its top left corner. */
export interface Drawing {
  /** Counted from 1, like a sheet's rows. */
  row: number;
  column: number;
  /** Absent for shapes, equations, charts and pictures that are only linked. */
  picture?: Picture;
}

/** The cells of a sheet or of delimited text. */
export interface Grid {
  rows: GridRow[];
  drawings?: Drawing[];
  /** In delimited text, a row of another length than the heads has its cells in the wrong columns. */
  isDelimited?: boolean;
}

export interface GridTable {
  records: { number: number; load(): Row }[];
  /** What is in the grid and is not read. Only a warning may be about a problem. */
  leftOut: { severity: 'warning' | 'note'; message: string }[];
}

/** The column for pictures that float where no column is meant for them. */
const FLOATING_PICTURES = 'embedded pictures';

const PICTURE_HEAD = /imag|img|pic|fig|diagram|drawing|图/i;
const TOTAL = /^\s*(?:(?:grand )?totals?|sum|合计|总计)\s*:?\s*$/i;

/** Finds the table in a grid. `parts` say what its heads may be called. */
export function readGrid(grid: Grid, parts: Parts): GridTable {
  const rows = grid.rows.filter(({ cells }) => cells.some(isFilled));
  if (rows.length === 0) return { records: [], leftOut: [] };
  const { heads, first, last } = readHeads(rows, parts);
  const headCells = (last >= first && rows[last]?.cells) || [];
  const width = heads.findLastIndex(Boolean) + 1;
  const leftOut: GridTable['leftOut'] = [];
  const mention = (severity: 'warning' | 'note', what: string, items: (GridRow | Drawing)[]): void => {
    const numbers = items.map((item) => ('row' in item ? item.row : item.number));
    const places = `${numbers.length > 1 ? 'rows' : 'row'} ${firstFew([...new Set(numbers)].map(String), 10)}`;
    if (numbers.length > 0) leftOut.push({ severity, message: `Not read: ${what}, in ${places}.` });
  };
  let body = rows.slice(last + 1);
  const leaveOut = (severity: 'warning' | 'note', what: string, test: (row: GridRow) => boolean): void => {
    const { out = [], kept = [] } = Object.groupBy(body, (row) => (test(row) ? 'out' : 'kept'));
    mention(severity, what, out);
    body = kept;
  };
  mention('note', 'what stands above the heads', rows.slice(0, first));
  leaveOut('warning', 'what the sheet hides or filters out', ({ isHidden }) => isHidden === true);
  leaveOut(
    'note',
    'the heads once more',
    ({ cells }) => headCells.length > 0 && headCells.every((head, column) => head === cells[column]),
  );
  leaveOut('note', 'the totals', (row) => row === rows.at(-1) && TOTAL.test(String(row.cells.find(isFilled))));
  const isUnderHeads = ({ cells }: GridRow): boolean => cells.slice(0, width).some(isFilled);
  // A column of questions may lack its head, but a stray cell is alone in its column.
  const columns = namedColumns(heads, body.filter(isUnderHeads), grid, parts);
  leaveOut(
    'warning',
    'cells outside the table',
    (row) => !isUnderHeads(row) && !columns.some(([at]) => isFilled(row.cells[at])),
  );

  const numbers = new Set(body.map(({ number }) => number));
  const hidden = new Set(grid.rows.flatMap(({ number, isHidden }) => (isHidden ? number : [])));
  const drawings = (grid.drawings ?? []).filter(({ row }) => !hidden.has(row));
  const strays = drawings.filter(({ row, picture }) => picture && !numbers.has(row));
  mention('warning', 'pictures that start beside no record', strays);
  const shapes = drawings.filter(({ row, picture }) => !picture && numbers.has(row));
  mention('warning', 'drawn shapes, equations or linked pictures', shapes);
  const forPictures = columns.filter(
    ([at, name]) => PICTURE_HEAD.test(name) && body.every(({ cells }) => typeof cells[at] !== 'string'),
  );
  const floating = Map.groupBy(
    drawings.filter(({ picture }) => picture),
    ({ row }) => row,
  );

  const load = ({ number, cells }: GridRow): Row => {
    if (grid.isDelimited && (cells.length < width || cells.slice(heads.length).some(isFilled)))
      throw new InputError(
        `It has ${count(cells.length, 'cell')} under ${count(width, 'head')}. A delimiter in a cell needs quotation marks around the cell.`,
      );
    const row: Row = Object.fromEntries(columns.map(([at, name]) => [name, cellOf(cells[at])]));
    if (floating.size > 0 && forPictures.length === 0) row[FLOATING_PICTURES] = null;
    for (const { column, picture } of floating.get(number) ?? []) {
      const [, name = FLOATING_PICTURES] = forPictures.find(([at]) => at === column) ?? forPictures[0] ?? [];
      row[name] = [row[name] ?? [], picture].flat();
    }
    return row;
  };
  return { records: body.map((row) => ({ number: row.number, load: () => load(row) })), leftOut };
}

function cellOf(cell: GridCell | undefined): unknown {
  return typeof cell === 'object' && 'fault' in cell ? new FaultyCell(cell.shown, cell.fault) : (cell ?? null);
}

/** The columns that have a head or a cell, each with a name of its own. */
function namedColumns(heads: string[], body: GridRow[], { isDelimited }: Grid, parts: Parts): [number, string][] {
  const used = new Set(heads.flatMap((head, column) => (head ? column : [])));
  for (const { cells } of body) {
    // Unlike a count up to the length, the keys pass over the holes.
    for (const column of isDelimited ? heads.keys() : Object.keys(cells).map(Number))
      if (isFilled(cells[column])) used.add(column);
  }
  return [...used]
    .sort((a, b) => a - b)
    .map((column) => {
      const head = heads[column];
      if (!head) return [column, `column ${column + 1}`];
      if (heads.indexOf(head) === column) return [column, head];
      if (isUsualName(head, parts) || head.length === 1) throw new InputError(`Two columns are called "${head}".`);
      return [column, `${head} (column ${column + 1})`];
    });
}
