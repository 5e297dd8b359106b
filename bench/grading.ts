import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractChoice, extractValue } from '../src/core/grading/extract.ts';
import type { GradingMode } from '../src/core/grading/reply.ts';
import { judgeValue } from '../src/core/grading/value.ts';
import type { Figure } from './figure.ts';
import { shareOf } from './share.ts';

interface Reply {
  mode: GradingMode;
  reply: string;
  choices?: string[];
}

export async function benchGrading(dataFolder: string): Promise<Figure[]> {
  const lines = readFileSync(join(dataFolder, 'model-replies/replies.jsonl'), 'utf8').trim().split('\n');
  const replies = lines.map((line): Reply => JSON.parse(line));
  const inMode = (wanted: GradingMode): Reply[] => replies.filter(({ mode }) => mode === wanted);
  return [
    shareOf(
      'Choice replies with an answer',
      inMode('choice'),
      ({ reply, choices = [] }) => extractChoice(reply, choices) !== null,
    ),
    shareOf('Completion replies with an answer', inMode('completion'), ({ reply }) => extractValue(reply) !== null),
    proseAgreement(inMode('completion')),
  ];
}

/** A reply that marks its answer labels its own prose, which is the harder thing to read. */
function proseAgreement(replies: Reply[]): Figure {
  const pairs = replies.flatMap(({ reply }) => {
    const prose = reply.replace(/\**Final answer.*$|<\/answer>/is, '').replaceAll('\\boxed', '\\mathbf');
    const marked = extractValue(reply);
    return marked && prose !== reply ? [{ marked: marked.value, read: extractValue(prose)?.value }] : [];
  });
  return shareOf(
    'Same value with the box or "Final answer" taken out',
    pairs,
    ({ marked, read }) =>
      read !== undefined && judgeValue(read, { choices: [], choiceValues: [], answer: null, value: marked }) === true,
  );
}
