import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomStream } from '../../src/core/evaluation/sampling.ts';
import { packagePath } from '../../src/engine/paths.ts';

export const DATASET = 'large';
export const SEED = 8;

const SAMPLE = packagePath('resources/sample');
const WORDS = `the figure shows a plan of a garden bridge roof field window frame path that is not drawn to scale and
  its owner wants to know how much fence paint cloth or rope the work will need before next spring`.split(/\s+/);
/** With these, a problem has a little more text to search than one of Geometry3K's. */
const WORDS_A_PROBLEM = 56;

/** Decoding takes longer than all else that an import or an audit does, so only the first problems have an image. */
const SHARE_WITH_IMAGE = 0.1;

/** An exchange folder of the sample's problems in turn. Each gets a story and a literal that no other has. */
export function writeProblems(folder: string, size: number): void {
  const sample = readFileSync(join(SAMPLE, 'problems.jsonl'), 'utf8').trim().split('\n');
  const random = randomStream(SEED);
  mkdirSync(join(folder, 'images'), { recursive: true });
  const lines = Array.from({ length: size }, (_, index) => {
    const problem = JSON.parse(sample[index % sample.length] as string);
    const story = Array.from({ length: WORDS_A_PROBLEM }, () => WORDS[Math.floor(random() * WORDS.length)]);
    const image = index < SHARE_WITH_IMAGE * size ? `images/${index}.png` : undefined;
    // Bytes after a PNG's end make it another file with the same pixels.
    if (image)
      writeFileSync(
        join(folder, image),
        Buffer.concat([readFileSync(join(SAMPLE, problem.image)), Buffer.from(image)]),
      );
    return `${JSON.stringify({
      ...problem,
      id: String(index),
      image,
      split: index < 0.7 * size ? 'train' : index < 0.8 * size ? 'val' : 'test',
      text: `${story.join(' ')}. ${problem.text}`,
      literals: [`Equals(w, ${1000 + index})`, ...problem.literals],
    })}\n`;
  });
  writeFileSync(join(folder, 'problems.jsonl'), lines.join(''));
}
