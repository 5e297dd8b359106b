import { only } from '../common/lists.ts';
import { decimal } from '../common/numbers.ts';
import { numericValue } from '../grading/written-number.ts';
import { literalTexts } from '../problem/formalization.ts';
import type { Statement, Verdict } from '../solver/verdict.ts';
import type { ProblemPage } from './page.ts';
import { type Prose, say } from './prose.ts';

/** Units of length as questions and choices write them. "in" and "m" count only after a number. */
const UNITS: [string, RegExp][] = [
  ['mm', /(?<![a-z])mm\b|\bmillimet/i],
  ['cm', /(?<![a-z])cm\b|\bcentimet|厘米/i],
  ['km', /(?<![a-z])km\b|\bkilomet|千米/i],
  ['m', /\d\s?m(?:\^\S*|²)?\s*(?:[.,;]|$)|\bmet(?:er|re)s?\b|(?<![厘千分毫])米/im],
  ['in', /\d\s?in\.|\binch/i],
  ['ft', /(?<![a-z])ft\b|\bfeet\b|\d[ -]foot\b/i],
  ['yd', /(?<![a-z])yd\b|\byards\b/i],
  ['mi', /\bmiles?\b/i],
];

/** A verdict's value has twelve digits. */
const agrees = (written: number | null, value: number): boolean =>
  written !== null && Math.abs(written - value) <= 1e-9 * Math.abs(value);

const number = (digits: string): Statement => ({ text: digits, latex: digits });

/** Gives the value alone, since the last step has said what it is the value of. A `written` key takes its place, in a box. */
export function closingOf({ answer, value }: Verdict, page: ProblemPage | undefined, written?: string): Prose {
  if (!answer) return [];
  if (value === null) return say`This is what was to be proved.`;
  const key = written && asRounded(value, written);
  const own = answer.value ?? number(decimal(value));
  const shown = key === undefined ? own : { text: key, latex: `\\boxed{${key}}` };
  const isExact = key === undefined && answer.value ? true : agrees(numericValue(key ?? own.latex), value);
  const unit = unitOf(answer.measures, page);
  const withUnit = ({ text, latex }: Statement): Statement => ({ text: text + unit.text, latex: latex + unit.latex });
  if (!isExact && answer.value && isWorthEvaluating(answer.value))
    return say`Since ${approximately(answer.value, value)}, the rounded answer is ${withUnit(shown)}.`;
  if (!isExact) return say`Rounded, the answer is ${withUnit(shown)}.`;
  if (key !== undefined || !isWorthEvaluating(own)) return say`The answer is ${withUnit(shown)}.`;
  return say`The answer is ${unit.text ? withUnit(bracketed(own)) : own}, which is about ${withUnit(number(decimal(value)))}.`;
}

const isWorthEvaluating = ({ latex }: Statement): boolean => Number.isNaN(Number(latex));

function approximately({ text, latex }: Statement, value: number): Statement {
  return { text: `${text} ≈ ${decimal(value)}`, latex: `${latex} \\approx ${decimal(value)}` };
}

/** A key may be off in its last place, as when its author took 3.14 for π. The value is then rounded as far as the key is. */
function asRounded(value: number, key: string): string {
  if (agrees(numericValue(key), value)) return key;
  return Number.isNaN(Number(key)) ? decimal(value) : value.toFixed(/\.(\d+)$/.exec(key)?.[1]?.length ?? 0);
}

function bracketed(value: Statement): Statement {
  return / [+−] /.test(value.text) ? { text: `(${value.text})`, latex: `(${value.latex})` } : value;
}

/** A length has a unit only if the problem names just one. */
function unitOf(measures: NonNullable<Verdict['answer']>['measures'], page: ProblemPage | undefined): Statement {
  if (measures === 'angle') return { text: '°', latex: '^\\circ' };
  const written = page ? [page.text, ...(page.choices ?? []), ...literalTexts(page.formalization)].join('\n') : '';
  const [unit] = only(UNITS.filter(([, pattern]) => pattern.test(written))) ?? [];
  if (!unit || !measures) return number('');
  const isArea = measures === 'area';
  return { text: ` ${unit}${isArea ? '²' : ''}`, latex: `\\text{ ${unit}}${isArea ? '^2' : ''}` };
}
