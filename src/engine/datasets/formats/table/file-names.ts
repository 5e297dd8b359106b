import { posix } from 'node:path';
import { type Source, SPLIT, splitOfPath, stemOf } from '../../source/source.ts';

/** What tells the pieces of one table apart, as in `train-00002-of-00005-3f9a0c1d2e4b5a67`. */
const SHARD_WORD = /^(?:\d+|of|(?:part|shard|chunk)\d*|[\da-f]{16}|data|metadata)$/i;
const FURTHER_SPLIT = /^test(?:mini|dev)$/i;

const wordsOf = (path: string): string[] => stemOf(path).split(/[-_. ]+/);
const isSplit = (word: string): boolean => SPLIT.test(word) || FURTHER_SPLIT.test(word);

/** The split that a table's sheet, file or folder mentions. */
export function mentionedSplit(source: Source, path: string, sheet = ''): string | undefined {
  if (isSplit(sheet)) return sheet.toLowerCase();
  return splitOfPath(source, path, wordsOf(path)) ?? wordsOf(path).find(isSplit);
}

/** The split that is a table's whole name, as in `test-00000-of-00001` and not in "Geometry test bank". */
export function namingSplit(path: string, sheet = ''): string | undefined {
  const words = wordsOf(path).filter((word) => !SHARD_WORD.test(word));
  const name = words.length === 0 ? posix.basename(posix.dirname(path)) : words.join(' ');
  return [sheet, name].find(isSplit)?.toLowerCase();
}

/** What the path of a split's file says besides the split: `en` for `en/test-0.parquet` and for `test_en.csv`. */
export function subsetOf(path: string): { subset: string; split: string } | undefined {
  const [folders, words] = [path.split('/').slice(0, -1), wordsOf(path)];
  const split = [...words, ...folders].find(isSplit)?.toLowerCase();
  const name = words.filter((word) => !isSplit(word) && !SHARD_WORD.test(word)).join('_');
  const subset = [...folders.filter((folder) => !isSplit(folder)), name].filter(Boolean).join('/');
  return split === undefined ? undefined : { subset: subset || 'default', split };
}

/** Equal for the pieces of one table. */
export function withoutShard(path: string): string {
  return path.replace(/\d{4,}(?:-of-\d+)?(?:-[\da-f]{16})?(?=\.\w+$)/i, '');
}
