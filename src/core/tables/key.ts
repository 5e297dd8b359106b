import { foldWidth } from '../common/width.ts';
import { matchingChoice } from '../grading/value.ts';
import { digitsOf, numericValue } from '../grading/written-number.ts';
import { choiceIndex, choiceLetter } from '../problem/fields.ts';
import type { Problem } from '../problem/problem.ts';
import { FaultyCell, hasValue, turnIn } from './columns.ts';
import type { KeyPart } from './mapping.ts';
import { unpacked } from './packed.ts';
import { cellText } from './problem-cells.ts';

export type Key = Pick<Problem, 'answer' | 'value' | 'valueText'>;
export type Choices = Pick<Problem, 'choices' | 'choiceValues'>;

const LETTER = /^(?:(?:option|choice|answer|选)[ _]?)?[(（[]?([A-Z])(?:[.:)）\]]\s*(.*))?$/is;
/** Words or a name before the number, as in "Area = 49" or "The side is 7." An equation such as `x + y = 5` is none. */
const NAMED = /^[^=≈+*/^<>\d-]{1,60}?(?:[=≈]|\\approx|\b(?:is|equals)\b|[为是])([^=≈]+?)[.。]?$/u;

/** What a worked answer ends in: the inside of its tags or its box, or what follows "Answer:". */
export function statedAnswer(cell: unknown): string {
  if (cell instanceof FaultyCell) return cell.shown;
  const list = unpacked(cell);
  const lone = Array.isArray(list) && list.length === 1 && typeof list[0] !== 'object' ? list[0] : cell;
  const text = (turnIn(lone, 'assistant') ?? cellText(lone, 'answer')).trim().replace(/^[！-～]+$/, foldWidth);
  const tagged = [...text.matchAll(/<answer>(.*?)<\/answer>/gis)].at(-1)?.[1] ?? text;
  const boxed = [...tagged.matchAll(/\\boxed\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/g)].at(-1)?.[1];
  return (boxed ?? /(?:answer(?: is)?\s*[:：]|answer is|####)\s*([^\n]+?)\.?\s*$/i.exec(tagged)?.[1] ?? tagged).trim();
}

/** The number in `2`, `2.0`, `(2)` or `Option 2`, if it could count among so many choices from 0 or from 1. */
export function placeIn(written: string, choices: readonly string[]): number | undefined {
  const digits = /^(?:(?:option|opt|choice)[ _]?)?[(#]?(\d{1,2})(?:\.0*|\))?$/i.exec(written)?.[1];
  return choices.length > 0 && Number(digits) <= choices.length ? Number(digits) : undefined;
}

export function isLetterOf(written: string, choices: readonly string[]): boolean {
  return choices[choiceIndex(written)] !== undefined;
}

/** How a table writes its keys. */
export interface KeyStyle {
  part: KeyPart;
  /** All of them are letters, so "C" is the third choice even where another choice is the point C. */
  isLettered?: boolean;
}

/** `written` is the key with a place turned into its letter. `fault` says why a filled cell gives no key. */
export function readKey(
  cell: unknown,
  problem: Choices,
  style: KeyStyle,
): { key: Key; written: string; fault?: string } {
  const { choices } = problem;
  const written = statedAnswer(cell);
  const refuse = (reason: string) => ({
    key: { answer: null, value: null },
    written: '',
    fault: `The answer "${written.slice(0, 60)}" ${reason}.`,
  });
  const lettered = (index: number) => ({
    key: { answer: choiceLetter(index), value: null },
    written: choiceLetter(index),
  });
  if (cell instanceof FaultyCell) return refuse(cell.fault);
  const place = placeIn(written, choices);
  if (style.part.startsWith('answer_from') && choices.length > 0 && /\d/.test(written)) {
    const index = (place ?? -1) - Number(style.part === 'answer_from_1');
    return choices[index] === undefined
      ? refuse(`is not the place of one of its ${choices.length} choices`)
      : lettered(index);
  }
  if (style.isLettered && isLetterOf(written, choices)) return lettered(choiceIndex(written));
  const key = keyIn(written, problem);
  if (key.answer === null && place !== undefined && style.part !== 'answer_as_value')
    return refuse('is none of the choices, and may be the place of one');
  if (key.answer === null && /^\(\s*[\d.,]+\s*\)$/.test(written))
    return refuse('is in brackets, which may stand for a minus sign');
  if (key.answer !== null || key.value !== null) return { key, written };
  return hasValue(written) ? { ...refuse('is neither a choice nor a number'), written } : { key, written: '' };
}

/** `written` is a choice's text, a choice's letter, or a number. */
export function keyIn(written: string, { choices, choiceValues }: Choices): Key {
  const squeezed = (text: string): string => text.replace(/[\s$]/g, '');
  const same = choices.findIndex((choice) => squeezed(choice) === squeezed(written));
  if (same >= 0 && written.trim() !== '') return { answer: choiceLetter(same), value: null };
  const [, letter, rest] = LETTER.exec(written.trim()) ?? [];
  const named = choices[choiceIndex(letter ?? null)];
  if (letter && named !== undefined && (!rest || squeezed(rest) === squeezed(named)))
    return { answer: letter.toUpperCase(), value: null };
  const number = numericValue(written) === null ? afterName(written) : written;
  const value = numericValue(number) ?? (/^[+-]?[\d.]+e[+-]?\d+$/i.test(written) ? Number(written) : null);
  const right = matchingChoice({ choices, choiceValues, answer: null, value });
  return { answer: right < 0 ? null : choiceLetter(right), value, ...digitsOf(number) };
}

function afterName(written: string): string {
  return (NAMED.exec(written.replaceAll('$', '').trim())?.[1] ?? written).trim();
}
