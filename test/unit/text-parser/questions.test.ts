import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readQuestion } from '../../../src/core/parsers/text/parse-text.ts';
import { preformalize } from '../../../src/core/parsers/text/preformalize.ts';
import { emptyFormalization } from '../../../src/core/problem/formalization.ts';
import { solverInput } from '../../../src/core/solver/input.ts';
import { solve } from '../../../src/core/solver/solve.ts';

/** Made-up questions that invite a misreading. `value` is null where the text fixes none. */
interface Question {
  id: string;
  text: string;
  value: number | null;
  /** It is read whole and proved. The others may stay open. */
  proved?: true;
  /** It is misread, and the parser says that it may be. */
  doubted?: true;
}

const QUESTIONS: Question[] = readFileSync(new URL('../../fixtures/questions.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(QUESTIONS.filter(({ doubted }) => !doubted))(
  '$id ends in no wrong proof: $text',
  ({ text, value, proved }) => {
    const verdict = solve(solverInput(preformalize(text, emptyFormalization())));
    const allowed = [...(proved ? [] : ['open']), ...(value === null ? [] : [value.toPrecision(6)])];
    expect(allowed).toContain(verdict.status === 'solved' ? verdict.value?.toPrecision(6) : 'open');
    if (proved) expect(readQuestion(text).unread).toEqual([]);
  },
);

test.each(QUESTIONS.filter(({ doubted }) => doubted))('$id is in doubt: $text', ({ text }) => {
  const { unread, guesses } = readQuestion(text);
  expect([...unread, ...guesses]).not.toEqual([]);
});
