import { posix } from 'node:path';
import { InputError } from '../../../../core/common/errors.ts';
import { only } from '../../../../core/common/lists.ts';
import { firstFew } from '../../../../core/common/numbers.ts';
import { IMAGE_FILE } from '../../../../core/tables/problem-columns.ts';
import { filesShowing, folded, readText, resolveFrom, type Source, stemOf } from '../../source/source.ts';
import { parseJson } from '../json.ts';
import { type IncomingProblem, orReport } from '../reader.ts';
import type { Log } from '../report.ts';
import { readLabelMe } from './labelme.ts';

export async function findLabelMe(source: Source): Promise<string[]> {
  const files = await filesShowing(source, /^\s*\{/, /"shapes"\s*:\s*\[/, /"(?:shape_type|imagePath)"\s*:/);
  return files.filter((path) => /\.json$/i.test(path));
}

/** LabelMe's files by their image: the one of the same name beside it, or else the one that the file names. */
export async function pairWithImages(source: Source, found: readonly string[], log: Log): Promise<Map<string, string>> {
  const withoutEnding = (path: string): string => folded(posix.join(posix.dirname(path), stemOf(path)));
  const images = found.filter((path) => IMAGE_FILE.test(path));
  const byPath = Map.groupBy(images, withoutEnding);
  const byName = Map.groupBy(images, (path) => folded(posix.basename(path)));
  const pairs = new Map<string, string>();
  for (const file of found.filter((path) => !IMAGE_FILE.test(path))) {
    await orReport({ file }, log, async () => {
      const named = async (): Promise<string> => {
        const { imagePath } = readLabelMe(parseJson(await readText(source, file)));
        const path = resolveFrom(posix.dirname(file), imagePath || `${stemOf(file)}.png`);
        return only(byName.get(folded(posix.basename(path))) ?? []) ?? path;
      };
      const image = only(byPath.get(withoutEnding(file)) ?? []) ?? (await named());
      if (pairs.has(image)) throw new InputError(`${pairs.get(image)} is about the same image; that one is kept.`);
      pairs.set(image, file);
    });
  }
  return pairs;
}

export async function withShapes<Incoming extends IncomingProblem>(
  bare: Incoming,
  source: Source,
  file: string,
  log: Log,
): Promise<Incoming> {
  const { formalization, unread, imageData } = readLabelMe(parseJson(await readText(source, file)));
  if (unread.length > 0) {
    const message = `Only points, lines and circles are read, and not ${firstFew(unread)}.`;
    log.reports.push({ severity: 'warning', file, id: bare.problem.id, kind: 'unread-shape', message });
  }
  const { points, lines, circles } = formalization;
  return {
    ...bare,
    formalization: { ...bare.formalization, points, lines, circles },
    json: { ...bare.json, shapes: JSON.stringify({ points, lines, circles }) },
    // The copy in the file is the one that the shapes were drawn on.
    imageBytes: imageData ? Buffer.from(imageData, 'base64') : undefined,
  };
}
