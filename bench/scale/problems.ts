import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomStream } from '../../src/core/common/random.ts';
import { packagePath } from '../../src/engine/store/paths.ts';

export const DATASET = 'large';
export const SEED = 8;

const SAMPLE = packagePath('resources/sample');
/** The solver takes longest over these, and would make the benchmark half as long again. */
const LEFT_OUT = ['rectangle-diagonal', 'rhombus', 'trapezoid-area', 'chord'];
export const ORIGINALS: { id: string; text: string; image: string; literals: string[] }[] = readFileSync(
  join(SAMPLE, 'problems.jsonl'),
  'utf8',
)
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ id }) => !LEFT_OUT.includes(id));
const WORDS = `architecture construction surveying landscaping engineering illustration manufacturing neighbourhood
  photography navigation woodworking playground observatory greenhouse decoration scaffolding`.split(/\s+/);
/** With these, a problem has a little more text to search than one of Geometry3K's. */
const WORDS_A_PROBLEM = 22;

/** An exchange folder of the sample's problems in turn. Each gets seeded words and a literal that no other has. */
export function writeProblems(folder: string, size: number): void {
  const random = randomStream(SEED);
  mkdirSync(join(folder, 'images'), { recursive: true });
  const lines = Array.from({ length: size }, (_, index) => {
    const problem = ORIGINALS[index % ORIGINALS.length] as (typeof ORIGINALS)[number];
    const story = Array.from({ length: WORDS_A_PROBLEM }, () => WORDS[Math.floor(random() * WORDS.length)]);
    const image = `images/${index}.png`;
    // Bytes after a PNG's end make it another file with the same pixels.
    writeFileSync(join(folder, image), Buffer.concat([readFileSync(join(SAMPLE, problem.image)), Buffer.from(image)]));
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
