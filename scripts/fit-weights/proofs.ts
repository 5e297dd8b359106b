import type { Judge } from '../../bench/vision/annotation.ts';
import { outcomeOf } from '../../src/core/grading/outcome.ts';
import type { AnswerKey } from '../../src/core/grading/value.ts';
import { preformalize } from '../../src/core/parsers/text/preformalize.ts';
import { solverInput } from '../../src/core/solver/input.ts';
import { solve } from '../../src/core/solver/solve.ts';
import type { Reading } from '../../src/core/vision/reading.ts';
import { diagramFor } from '../../src/core/vision/with-question.ts';

/** What a measure's literal says of its part, such as `2x+3`. */
const valueIn = (literal: string): string | undefined => /^Equals\(.*?\)\), (.*)\)$/.exec(literal)?.[1];

/**
 * The annotations have habits that are wrong, such as giving a length to the tip of a ray. So where the reading proves the
 * problem's key, the values that the proof uses overrule them.
 */
export function correctedByProof(judge: Judge, reading: Reading, question: string, key: AnswerKey): Judge {
  const draft = preformalize(question, diagramFor(reading, question));
  const verdict = solve(solverInput(draft));
  if (outcomeOf(verdict, key) !== 'right') return judge;
  const read = new Set(reading.literals.flatMap(({ text, otherwise }) => [text, otherwise]));
  const used = verdict.usedLiterals.map((index) => draft.literals[index]?.text ?? '').filter((text) => read.has(text));
  const countOf = (texts: readonly string[], value: string): number =>
    texts.filter((text) => valueIn(text) === value).length;
  const printed = reading.literals.map(({ text }) => text);
  const isSettled = (value: string | undefined): boolean =>
    value !== undefined && countOf(used, value) >= Math.max(countOf(printed, value), 1);
  return {
    ...judge,
    says: (literal) => used.includes(literal) || (!isSettled(valueIn(literal)) && judge.says(literal)),
  };
}
