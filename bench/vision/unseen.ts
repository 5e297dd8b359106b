import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Case } from './data.ts';
import { correlation, thumbnail } from './thumbnail.ts';

/** Copies at another size or crop score above 0.99. Lower still, to err towards leaving out. */
const ALIKE = 0.97;

/** The problems whose diagram is in neither train nor val of PGDP5K: not by its table of ids, and not by its looks. */
export async function unseenCases(data: string, cases: readonly Case[]): Promise<Case[]> {
  const seen: Float32Array[] = [];
  for (const split of ['train', 'val']) {
    const folder = join(data, 'pgdp5k', 'images', split);
    for (const file of readdirSync(folder)) seen.push(await thumbnail(join(folder, file)));
  }
  const unseen: Case[] = [];
  for (const each of cases.filter(({ twins }) => twins.every(({ split }) => split === 'test'))) {
    const own = await thumbnail(each.image);
    if (!seen.some((other) => correlation(own, other) > ALIKE)) unseen.push(each);
  }
  return unseen;
}
