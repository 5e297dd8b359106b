import { InputError } from '../../../../core/common/errors.ts';
import type { Grid } from '../../../../core/tables/grid.ts';
import { openZip } from '../../source/zip.ts';
import { readStyles } from './cell-styles.ts';
import { elementsIn, isTrue, partNamed, relatedParts, visitElements } from './parts.ts';
import { Pictures } from './pictures.ts';
import { shownText } from './rich-text.ts';
import { readSheet, type Workbook } from './sheet.ts';

export interface Sheet extends Grid {
  name: string;
  isHidden: boolean;
}

/** The sheets that have any cell, as a spreadsheet shows them. A worker's task, since a large workbook takes seconds. */
export async function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  const archive = await openZip('of the workbook', Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  try {
    const part = partNamed(archive, 'workbook.xml');
    if (part === undefined) throw new InputError('It is a zip archive without a workbook');
    const listed = await elementsIn(archive, part, 'workbookPr', 'sheet');
    const strings: string[] = [];
    await visitElements(archive, partNamed(archive, 'sharedStrings.xml'), ['si'], (text) =>
      strings.push(shownText(text)),
    );
    const pictures = new Pictures(archive);
    const workbook: Workbook = {
      archive,
      strings,
      styles: await readStyles(archive),
      countsFrom1904: listed.some(({ attributes }) => isTrue(attributes.date1904)),
      pictures,
      excelPictures: await pictures.inExcelCells(),
      wpsPictures: await pictures.inWpsCells(),
    };
    const related = await relatedParts(archive, part);
    const sheets: Sheet[] = [];
    for (const { attributes } of listed.filter(({ name }) => name === 'sheet')) {
      const { name = '', id, state = 'visible' } = attributes;
      sheets.push({ name, isHidden: state !== 'visible', ...(await readSheet(workbook, related.get(id) ?? '')) });
    }
    return sheets.filter(({ rows }) => rows.length > 0);
  } finally {
    archive.close();
  }
}
