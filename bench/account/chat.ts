import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import katex from 'katex';
import type { Engine } from '../../src/engine/api/engine.ts';
import { requireDataset } from '../../src/engine/problems/datasets.ts';
import { problemKeys, readProblem } from '../../src/engine/problems/problems.ts';
import { writeRelease } from '../../src/engine/release/release.ts';
import { hashOf } from '../../src/engine/store/blobs.ts';
import type { Figure } from '../figure.ts';
import { shareOf } from '../share.ts';
import { filesIn } from '../workspace.ts';

const FORMULA = /\$([^$]+)\$/g;
/** Outside a formula, any of these is mathematics that lost its delimiters. A degree sign may stand in a sentence. */
const LOOSE_MATHEMATICS = /[$\\^_{}=∠△⊙⊥∥≅∼√π]/;

interface Conversation {
  id: string;
  images: [string];
  messages: { content: string }[];
}

/** Releases a cleaned data set as conversations, and looks at what was written. */
export async function chatFigures(engine: Engine, dataset: string, title: string, out: string): Promise<Figure[]> {
  const { workspace, batchPool: pool } = engine;
  const context = { workspace, pool, signal: new AbortController().signal, progress: () => {} };
  await writeRelease({ dataset, format: 'chat', out }, context);
  const rows = filesIn(out)
    .filter((name) => /^(?:val|test)\.jsonl$/.test(name))
    .flatMap((name) => readFileSync(join(out, name), 'utf8').trim().split('\n'))
    .map((line): Conversation => JSON.parse(line));
  const problems = problemKeys(workspace, requireDataset(workspace, dataset)).map((key) => readProblem(workspace, key));
  const sources = new Map(problems.map(({ id, image }) => [id, image?.hash]));
  const isSource = ({ id, images }: Conversation): boolean =>
    hashOf(readFileSync(join(out, images[0]))) === sources.get(id);
  const isTypeset = ({ messages }: Conversation): boolean => messages.every(({ content }) => typesets(content));
  return [
    shareOf(`${title}, as \`chat\`: images that are the source's bytes`, rows, isSource, 0.9),
    shareOf('… conversations whose mathematics all typesets', rows, isTypeset, 1),
  ];
}

function typesets(text: string): boolean {
  try {
    for (const [, latex = ''] of text.matchAll(FORMULA)) katex.renderToString(latex, { strict: 'error' });
  } catch {
    return false;
  }
  return !LOOSE_MATHEMATICS.test(text.replace(FORMULA, ''));
}
