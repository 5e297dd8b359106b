import { basename, dirname, posix } from 'node:path';
import { openFolder } from '../../source/folder.ts';
import { canRead, folded, type Source } from '../../source/source.ts';
import { ANNOTATION_FILE, DIAGRAMS_FOLDER, OTHER_SPLITS_FOLDER, SPLITS_FOLDER } from './layout.ts';

/** Where the parts of a PGPS9K release are in a source. */
export interface Release {
  source: Source;
  /** The folder that holds `Diagram`. */
  root: string;
  splitFiles: string[];
  otherSplitFiles: string[];
  /** The annotation and the pictures: their paths from the root, and in the source. */
  extras: Record<string, string>;
}

export async function locateRelease(source: Source, found: string[]): Promise<Release> {
  const isIn = (folder: string) => (path: string) => folded(posix.basename(posix.dirname(path))) === folded(folder);
  const otherSplitFiles = found.some(isIn(SPLITS_FOLDER)) ? found.filter(isIn(OTHER_SPLITS_FOLDER)) : [];
  const splitFiles = found.filter((path) => !otherSplitFiles.includes(path));
  const folder = posix.dirname(splitFiles[0] ?? '');
  const under = (root: string, name: string): string[] =>
    source.files.filter((path) => folded(path).startsWith(folded(posix.join(root, name))));
  const hasDiagrams = under(folder, `${DIAGRAMS_FOLDER}/`).length > 0;

  const own = basename(source.root);
  if (folder === '.' && !hasDiagrams && [SPLITS_FOLDER, OTHER_SPLITS_FOLDER].map(folded).includes(folded(own))) {
    // The user chose the splits' folder or one file in it, and the layout puts the diagrams next door.
    const chosen = splitFiles.map((path) => `${own}/${path}`);
    // What is named to `openFolder` may be a link to anywhere, so it must be readable from the narrower source too.
    const areReadable = await Promise.all(splitFiles.map((path) => canRead(source, path)));
    const readable = chosen.filter((_, index) => areReadable[index]);
    const wider = await openFolder(dirname(source.root), readable);
    return { source: wider, root: '.', splitFiles: chosen, otherSplitFiles: [], extras: {} };
  }
  const root = hasDiagrams ? folder : posix.dirname(folder);
  const extras = [`${DIAGRAMS_FOLDER}/`, 'Diagram_Visual/', ANNOTATION_FILE].flatMap((name) =>
    under(root, name).map((path) => [name + posix.relative(root, path).slice(name.length), path]),
  );
  return { source, root, splitFiles, otherSplitFiles, extras: Object.fromEntries(extras) };
}
