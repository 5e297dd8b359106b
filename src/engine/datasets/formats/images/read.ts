import { posix } from 'node:path';
import { withPlace } from '../../../../core/common/errors.ts';
import { firstFew } from '../../../../core/common/numbers.ts';
import { emptyFormalization } from '../../../../core/problem/formalization.ts';
import { DEFAULT_SPLIT, type Problem } from '../../../../core/problem/problem.ts';
import { IMAGE_FILE } from '../../../../core/tables/problem-columns.ts';
import { folded, isInside, readOptionalText, type Source, splitOfPath, stemOf } from '../../source/source.ts';
import * as field from '../fields.ts';
import { LIMITS } from '../limits.ts';
import type { IncomingProblem, ProblemReader } from '../reader.ts';
import { findLabelMe, pairWithImages, withShapes } from './labelme-files.ts';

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
    throw withPlace(posix.basename(file), error);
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
