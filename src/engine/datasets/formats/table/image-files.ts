import { posix } from 'node:path';
import { only } from '../../../../core/common/lists.ts';
import { IMAGE_FILE } from '../../../../core/tables/problem-columns.ts';
import { canRead, folded, resolveFrom, type Source, SPLIT } from '../../source/source.ts';

/** Gives the path in the source of an image that a row of the table at `table` names in `column`, if it is there. */
export type ImageFinder = (written: string, table: string, column: string) => Promise<string | undefined>;

const withoutEnding = (path: string): string => folded(path).replace(IMAGE_FILE, '');
const nameOf = (path: string): string => posix.basename(withoutEnding(path));
const endsIn = (path: string, end: string): boolean => `/${path}`.endsWith(`/${end}`);
const splitIn = (path: string): string | undefined =>
  folded(path)
    .split(/[^a-z]+/)
    .findLast((word) => SPLIT.test(word));

/**
 * A path is relative to its table. If nothing is there, it may lack its folders or its ending, or begin with those of
 * another machine. It then means the one listed image that fits, unless that belongs to another table or split.
 */
export function imageFinder(source: Source, tables: readonly string[]): ImageFinder {
  const tableFolders = [...new Set(tables.map((path) => `${posix.dirname(path)}/`))];
  let byName: Promise<Map<string, string[]>> | undefined;
  const listImages = async (): Promise<Map<string, string[]>> =>
    Map.groupBy(
      ((await source.neighbours?.()) ?? source.files).filter((path) => IMAGE_FILE.test(path)),
      nameOf,
    );

  return async (written, table, column) => {
    const given = written.replace(/^file:\/\//i, '').replaceAll('\\', '/');
    const beside = resolveFrom(posix.dirname(table), given);
    if (/^https?:/i.test(given)) return undefined;
    if (source.neighbours && (await canRead(source, beside))) return beside;
    byName ??= listImages();
    const namesakes = (await byName).get(nameOf(given)) ?? [];
    if (namesakes.includes(beside) || (await canRead(source, beside))) return beside;
    const compared = IMAGE_FILE.test(given) ? folded : withoutEnding;
    const wanted = compared(posix.normalize(given));
    const split = splitIn(given) ?? splitIn(table);
    const fitting = namesakes.filter((path) => {
      const fits = endsIn(compared(path), wanted) || (endsIn(wanted, compared(path)) && !wanted.startsWith('..'));
      const isAnothers = tableFolders.some((folder) => path.startsWith(folder) && !table.startsWith(folder));
      return fits && !isAnothers && (split === undefined || (splitIn(posix.dirname(path)) ?? split) === split);
    });
    const exact = fitting.filter((path) => [wanted, compared(beside)].includes(compared(path)));
    // `original_image_name` means the folder `original_images` rather than `auxiliary_images`.
    const [qualifier = ''] = folded(column).split(/[_ ]/);
    const qualified = fitting.filter((path) => folded(posix.dirname(path)).includes(qualifier));
    return only(fitting) ?? only(exact) ?? only(qualified);
  };
}
