import Papa from 'papaparse';
import { InputError } from '../../../../core/common/errors.ts';
import { leastBy } from '../../../../core/common/lists.ts';
import type { Grid, GridRow } from '../../../../core/tables/grid.ts';
import { countUsualNames, findHeadRow, TOP_ROWS } from '../../../../core/tables/heads.ts';
import type { Parts } from '../../../../core/tables/mapping.ts';

/** The line by which a file tells Excel its delimiter. */
const DELIMITER_LINE = /^"?sep=(.)"?[,;\t]*$/im;
const START_LENGTH = 100_000;

/** The cells of a CSV or TSV file. */
export function readDelimited(written: string, path: string, parts: Parts): Grid {
  const lines = written.replace(/\r\n?/g, '\n');
  const stated = DELIMITER_LINE.exec(lines.split('\n', 1)[0] ?? '');
  const text = lines.slice(stated?.[0].length);
  const delimiter = stated?.[1] ?? likeliestDelimiter(text.slice(0, START_LENGTH), path, parts);
  const { rows, errors } = parse(text, delimiter);
  if (errors[0])
    throw new InputError(`Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is not closed or not doubled.`);
  return { rows, isDelimited: true };
}

/** The heads tell the delimiter better than the rows, whose questions are full of commas. */
function likeliestDelimiter(start: string, path: string, parts: Parts): string {
  const candidates = [...(/\.tsv$/i.test(path) ? '\t,;|' : ',;\t|')].map((delimiter) => {
    const heads = findHeadRow(parse(start, delimiter, TOP_ROWS).rows, parts);
    const width = parse(start.trimStart(), delimiter, 1).rows[0]?.cells.length ?? 0;
    return { delimiter, names: heads ? countUsualNames(heads, parts) : 0, width };
  });
  const most = Math.max(...candidates.map(({ names }) => names));
  const best = candidates.filter(({ names }) => names === most);
  return leastBy(best, ({ width }) => -width)?.delimiter ?? ',';
}

function parse(text: string, delimiter: string, preview = 0): { rows: GridRow[]; errors: Papa.ParseError[] } {
  // A quotation mark opens a cell only right after the delimiter, where people type a space.
  const isSpaced = text.includes(`${delimiter} "`);
  const sign = delimiter.replace(/[^\w\s]/, '\\$&');
  const spacedCell = new RegExp(`(^|${sign}) *("[^"]*(?:""[^"]*)*")(?=${sign}|$)`, 'gm');
  const tight = isSpaced ? text.replace(spacedCell, '$1$2') : text;
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: '\n', preview });
  const [, ...heads] = data[0] ?? [];
  const isPadded = heads.length > 0 && heads.every((head) => head.startsWith(' '));
  const unpadded = (cells: string[]): string[] => (isPadded ? cells.map((cell) => cell.replace(/^ /, '')) : cells);
  return { rows: data.map((cells, index) => ({ number: index + 1, cells: unpadded(cells) })), errors };
}
