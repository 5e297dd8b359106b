import { basename } from 'node:path';
import type { Source } from './source.ts';

const SPLIT = /^(?:train|val|valid|validation|dev|test)$/i;

/** The first of `words` that names a split, or else the nearest folder above the file that does. */
export function splitOfPath(source: Source, path: string, words: string[] = []): string | undefined {
  const folders = [basename(source.root), ...path.split('/').slice(0, -1)].map((name) => name.replace(/\.zip$/i, ''));
  return [...words, ...folders.reverse()].find((name) => SPLIT.test(name))?.toLowerCase();
}
