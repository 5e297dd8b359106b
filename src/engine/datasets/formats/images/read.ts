import { posix } from 'node:path';
import { InputError } from '../../../../core/common/errors.ts';
import { only } from '../../../../core/common/lists.ts';
import { firstFew } from '../../../../core/common/numbers.ts';
import { emptyFormalization } from '../../../../core/problem/formalization.ts';
import { DEFAULT_SPLIT, type Problem } from '../../../../core/problem/problem.ts';
import { IMAGE_FILE } from '../../../../core/tables/problem-columns.ts';
import {
  filesShowing,
  folded,
  isInside,
  readOptionalText,
  readText,
  resolveFrom,
  type Source,
  splitOfPath,
  stemOf,
} from '../../source/source.ts';
import * as field from '../fields.ts';
import { parseJson } from '../json.ts';
import { LIMITS } from '../limits.ts';
import { type IncomingProblem, orReport, type ProblemReader } from '../reader.ts';
import type { Log } from '../report.ts';
import { readLabelMe } from './labelme.ts';

export const IMAGES_FORMAT = 'images';

/** A line of a YOLO label file, which lies beside its image as a question would: a class, then coordinates. */
const DETECTOR_LABEL = /^\s*(?:\d+(?:\s+-?[\d.]+(?:e-?\d+)?){4,})?\s*$/i;

export const imagesReader: ProblemReader = {
  format: IMAGES_FORMAT,
  label: 'Images, one problem each',

  find: async (source) => [...source.files.filter((path) => IMAGE_FILE.test(path)), ...(await findLabelMe(source))],

  async read(source, found, { log }) {
    const listed = new Set(found);
    const unread = source.files.filter((path) => /\.(?:jsonl?|ndjson|csv)$/i.test(path) && !listed.has(path));
    if (unread.length > 0) {
      const message = 'It is in no format that Geoform Studio reads, so only the images are imported.';
      log.reports.push({ severity: 'warning', file: firstFew(unread), kind: 'skipped-file', message });
    }
    const annotated = await pairWithImages(source, found, log);
    const paths = [...new Set([...found.filter((path) => IMAGE_FILE.test(path)), ...annotated.keys()])];
    const namesakes = Map.groupBy(paths, (path) => folded(`${splitOf(source, path)}/${stemOf(path)}`));
    const ambiguous = new Set([...namesakes.values()].filter((alike) => alike.length > 1).flat());
    const entries = paths.map((path) => {
      const id = ambiguous.has(path) ? path.replace(/[/.]/g, '-') : stemOf(path);
      const file = annotated.get(path);
      const load = async (): Promise<IncomingProblem> => {
        const bare = await readImage(source, path, id);
        return file === undefined ? bare : withShapes(bare, source, file, log);
      };
      return { file: file ?? path, id, load };
    });
    return { source, entries };
  },
};

export async function findLabelMe(source: Source): Promise<string[]> {
  const files = await filesShowing(source, /^\s*\{/, /"shapes"\s*:\s*\[/, /"(?:shape_type|imagePath)"\s*:/);
  return files.filter((path) => /\.json$/i.test(path));
}

/** LabelMe's files by their image: the one of the same name beside it, or else the one that the file names. */
async function pairWithImages(source: Source, found: readonly string[], log: Log): Promise<Map<string, string>> {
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

async function withShapes(bare: IncomingProblem, source: Source, file: string, log: Log): Promise<IncomingProblem> {
  const { formalization, unread, imageData } = readLabelMe(parseJson(await readText(source, file)));
  if (unread.length > 0) {
    const message = `Only points, lines and circles are read, and not ${firstFew(unread)}.`;
    log.reports.push({ severity: 'warning', file, id: bare.problem.id, kind: 'unread-shape', message });
  }
  const { points, lines, circles } = formalization;
  return {
    ...bare,
    formalization,
    json: { ...bare.json, shapes: JSON.stringify({ points, lines, circles }) },
    // The copy in the file is the one that the shapes were drawn on.
    imageBytes: imageData ? Buffer.from(imageData, 'base64') : undefined,
  };
}

/** A problem that has only a picture and perhaps a question. */
export function bareProblem(id: string, split: string, text: string): Omit<IncomingProblem, 'image'> {
  const key = { choices: [], choiceValues: [], answer: null, value: null };
  const problem: Problem = { id, split, text, ...key, shapes: [], goals: [] };
  return { problem, formalization: emptyFormalization(), json: { question: JSON.stringify(text) } };
}

async function readImage(source: Source, path: string, id: string): Promise<IncomingProblem> {
  const file = posix.join(posix.dirname(path), `${stemOf(path)}.txt`);
  const question = await (isInside(file)
    ? readOptionalText(source, file, LIMITS.recordBytes)
    : Promise.resolve('')
  ).catch((error) => {
    throw error instanceof InputError ? new InputError(`${posix.basename(file)}: ${error.message}`) : error;
  });
  const lines = question?.trim().split(/\r\n?|\n/) ?? [];
  const text = lines.every((line) => DETECTOR_LABEL.test(line))
    ? ''
    : field.readFields(field.question, lines.join('\n'));
  return { ...bareProblem(field.readFields(field.requiredName, id), splitOf(source, path), text), image: path };
}

function splitOf(source: Source, path: string): string {
  return splitOfPath(source, path) ?? DEFAULT_SPLIT;
}
