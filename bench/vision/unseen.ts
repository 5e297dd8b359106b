import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findDrawing } from '../../src/core/vision/paper.ts';
import { darknessIn } from '../../src/core/vision/picture.ts';
import { decodePicture } from '../../src/engine/vision/picture.ts';
import type { Case } from './data.ts';

const SIDE = 24;
/** Copies at another size or crop score above 0.99. Lower still, to err towards leaving out. */
const ALIKE = 0.97;

/** The drawn part of an image, very small, as a unit vector. */
async function thumbnail(path: string): Promise<Float32Array> {
  const { picture, area } = findDrawing((await decodePicture(readFileSync(path))).picture);
  const { values } = darknessIn(picture, area, SIDE, SIDE);
  const grey = values.subarray(0, SIDE * SIDE).map((red, at) => red + (values[at + SIDE * SIDE] as number));
  const mean = grey.reduce((sum, value) => sum + value) / grey.length;
  const centred = grey.map((value) => value - mean);
  const length = Math.hypot(...centred);
  return centred.map((value) => value / length);
}

function areAlike(a: Float32Array, b: Float32Array): boolean {
  let product = 0;
  for (let at = 0; at < a.length; at++) product += (a[at] as number) * (b[at] as number);
  return product > ALIKE;
}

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
    if (!seen.some((other) => areAlike(own, other))) unseen.push(each);
  }
  return unseen;
}
