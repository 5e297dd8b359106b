import { posix } from 'node:path';
import { folded, isLitter } from '../source/source.ts';

const MAX_NAME_LENGTH = 60;
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;

/** An id or a split as one file name that is valid everywhere and cannot climb out of its folder. */
export function safeName(text: string): string {
  const name = [...text.replace(/[\p{Cc}<>:"/\\|?*]/gu, '_')].slice(0, MAX_NAME_LENGTH).join('');
  const plain = name.replace(/^[. ]|[. ]$/g, '_') || '_';
  return RESERVED_ON_WINDOWS.test(plain) || isLitter(plain) ? `_${plain}` : plain;
}

/** Hands out paths that differ even where the file system ignores case. */
export class PathClaims {
  readonly #owners = new Map<string, string>();

  protected clear(): void {
    this.#owners.clear();
  }

  /** The path itself, or a numbered one if another owner has it. An owner that asks again gets the same. */
  claim(wanted: string, owner: string): string {
    const { dir, name, ext } = posix.parse(wanted);
    for (let number = 1; ; number++) {
      const path = number === 1 ? wanted : posix.join(dir, `${name}-${number}${ext}`);
      const claimant = `${owner} ${wanted}`;
      if ((this.#owners.get(folded(path)) ?? claimant) !== claimant) continue;
      this.#owners.set(folded(path), claimant);
      return path;
    }
  }
}

/** A different name for each split, of the word characters that `datasets` allows. One that needs no change keeps its own. */
export function hubSplitNames(splits: readonly string[]): Map<string, string> {
  const plain = (split: string): string => split.replace(/[^\p{L}\p{N}_]/gu, '_');
  // To `datasets`, this name means the splits together.
  const taken = new Set(['all']);
  const names = new Map<string, string>();
  for (const split of splits.toSorted((a, b) => Number(plain(a) !== a) - Number(plain(b) !== b))) {
    let name = plain(split);
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${plain(split)}_${number}`;
    taken.add(name.toLowerCase());
    names.set(split, name);
  }
  return names;
}
