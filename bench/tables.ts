import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { csvLine } from '../src/core/common/table.ts';
import { type Cost, measureCommand } from './command.ts';
import { atMost, type Figure } from './figure.ts';
import { inScratch } from './workspace.ts';

const SIZES = [10_000, 100_000];
const MOST_MB = 1024;
const HEADS = ['index', 'question', 'A', 'B', 'C', 'answer', 'source'];

const rowOf = (index: number): string[] => [
  String(index),
  `In triangle ABC, AB = ${index}, and M is the midpoint of AB. Find the length of AM.`,
  ...[0.5, 1, 2].map((factor) => String(index * factor)),
  'A',
  'made up',
];

const FILES: Record<string, (rows: string[][]) => string | Uint8Array> = {
  jsonl: (rows) =>
    rows.map((row) => JSON.stringify(Object.fromEntries(HEADS.map((head, at) => [head, row[at]])))).join('\n'),
  csv: (rows) => [HEADS, ...rows].map(csvLine).join(''),
  parquet: (rows) =>
    new Uint8Array(
      parquetWriteBuffer({ columnData: HEADS.map((name, at) => ({ name, data: rows.map((row) => row[at]) })) }),
    ),
};

/** Tables without images. The section `scale` has an image for each problem. */
export function benchTables(): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    const figures: Figure[] = [];
    for (const [format, write] of Object.entries(FILES)) {
      const costs: Cost[] = [];
      for (const size of SIZES) {
        const path = join(scratch, `${size}.${format}`);
        writeFileSync(path, write(Array.from({ length: size }, (_, index) => rowOf(index + 1))));
        costs.push(await measureCommand(`${path}-workspace`, ['import', path]));
      }
      const [small, large] = costs as [Cost, Cost];
      figures.push(
        atMost(
          `100,000 rows of ${format} (${large.seconds.toFixed(0)} s), over 10,000`,
          large.seconds / small.seconds,
          12,
          ' times',
        ),
        atMost('… peak memory', large.peakMb, MOST_MB, ' MB'),
      );
    }
    return figures;
  });
}
