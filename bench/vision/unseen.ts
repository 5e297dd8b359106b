import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { uniqueBy } from '../../src/core/common/lists.ts';
import type { Case } from './data.ts';
import { correlation, thumbnail } from './thumbnail.ts';

/** Copies at another size or crop score above 0.99. Lower still, to err towards leaving out. */
const ALIKE = 0.97;

/** The problems whose diagram is in neither train nor val of PGDP5K: not by its table of ids, and not by its looks. */
export async function unseenCases(data: string, cases: readonly Case[]): Promise<Case[]> {
  const seen = [...(await pgdpLooks(data, 'train')), ...(await pgdpLooks(data, 'val'))];
  const unseen: Case[] = [];
  for (const each of cases.filter(({ twins }) => twins.every(({ split }) => split === 'test'))) {
    const own = await thumbnail(each.image);
    if (!seen.some((other) => correlation(own, other) > ALIKE)) unseen.push(each);
  }
  return unseen;
}

/**
 * Every other unseen diagram of train, and all that are in val or in PGDP5K's test split. The weights are not fitted on
 * them, so they show how well the confidences are calibrated.
 */
export async function heldOutDiagrams<Own extends Case>(unseen: readonly Own[]): Promise<Own[]> {
  return (await distinct(unseen))
    .map(({ own }) => own)
    .filter(({ split, twins }, index) => index % 2 === 0 || split === 'val' || twins.length > 0);
}

/** The diagrams of train that look like none that is held out, in val, or in PGDP5K's test split. */
export async function fittingDiagrams(data: string, cases: readonly Case[]): Promise<Case[]> {
  const heldOut = await heldOutDiagrams(await unseenCases(data, cases));
  const apart = await distinct([...heldOut, ...cases.filter(({ split }) => split === 'val')]);
  const reserved = [...apart.map(({ looks }) => looks), ...(await pgdpLooks(data, 'test'))];
  return (await distinct(cases.filter(({ twins }) => twins.every(({ split }) => split !== 'test'))))
    .filter(({ looks }) => !reserved.some((other) => correlation(looks, other) > ALIKE))
    .map(({ own }) => own);
}

/** One problem for each diagram. */
async function distinct<Own extends Case>(cases: readonly Own[]): Promise<{ own: Own; looks: Float32Array }[]> {
  const all = [];
  for (const own of cases) all.push({ own, looks: await thumbnail(own.image) });
  return uniqueBy(all, ({ looks }) => looks.join());
}

async function pgdpLooks(data: string, split: string): Promise<Float32Array[]> {
  const folder = join(data, 'pgdp5k', 'images', split);
  const looks: Float32Array[] = [];
  for (const file of readdirSync(folder)) looks.push(await thumbnail(join(folder, file)));
  return looks;
}
