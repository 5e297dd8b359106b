import { printMath } from '../language/math.ts';
import { type AnswerKey, goldChoice, goldValue, judgeValue } from './value.ts';
import { readNumber } from './written-number.ts';
/** The key as a rule-based reward compares it: a bare number or LaTeX, without a name, a unit or a degree sign. */
export function truthOf(key: AnswerKey): string | undefined {
  const gold = goldValue(key);
  if (gold === null) return undefined;
  const exact = [key.choices[goldChoice(key)], key.valueText]
    .map((written) => readNumber(written ?? ''))
    .find((number) => number && judgeValue(number.value, key));
  if (!exact?.term) return String(exact?.value ?? gold);
  const { latex } = printMath(exact.term);
  return latex.replace(/ · | \\cdot /g, '\\cdot ').trim();
}
