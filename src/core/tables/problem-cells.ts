import { InputError } from '../common/errors.ts';
import { judgeValue } from '../grading/value.ts';
import { digitsOf, numericValue } from '../grading/written-number.ts';
import { choiceIndex, choiceLetter } from '../problem/fields.ts';
import type { Problem } from '../problem/problem.ts';
import { cellAt, countTurns, isFilled, type Row, turnIn, unpacked } from './columns.ts';
import { splitColumns } from './mapping.ts';

const LABELLED = /^\s*(?:\(([A-H])\)|([A-H])\s*[.:：．)、])\s*(.*)$/is;
const IMAGE_TAG = /<\|?image[ _]?\d*\|?>/gi;

export function cellText(cell: unknown, what: string): string {
  if (typeof cell === 'object' && cell !== null)
    throw new InputError(`The ${what} is not text (found ${JSON.stringify(cell).slice(0, 60)}).`);
  return String(cell ?? '');
}

/** A spreadsheet, or pandas, writes the id 7 as 7.0 once its column has a gap. */
export function idText(cell: unknown): string {
  return cellText(cell, 'id').replace(/^(\d+)\.0$/, '$1');
}

/** Without their letters, if all have them in order. */
function unlabelled(choices: string[]): string[] | undefined {
  const parts = choices.map((choice) => LABELLED.exec(choice));
  const isInOrder =
    parts.length > 1 && parts.every((part, index) => choiceIndex(part?.[1] ?? part?.[2] ?? null) === index);
  return isInOrder ? parts.map((part) => part?.[3]?.trim() ?? '') : undefined;
}

/** From a list, from a record by letter, from one column each, or from one text with a line each. */
export function choicesIn(row: Row, written: string | undefined, columns: readonly string[]): string[] {
  const cells = written ? splitColumns(written, columns).map((column) => cellAt(row, column)) : [];
  const whole = cells.length === 1 ? unpacked(cells[0]) : cells;
  if (!isFilled(whole)) return [];
  if (typeof whole !== 'object') {
    const listed = unlabelled(
      String(whole)
        .trim()
        .split(/\s+(?=\(?[B-H]\s*[.:：．)、])/),
    );
    if (!listed) throw new InputError(`The choices are not a list (found ${JSON.stringify(whole).slice(0, 60)}).`);
    return listed;
  }
  const items = Array.isArray(whole)
    ? whole
    : Object.entries(whole as Row)
        .sort(([a], [b]) => a.localeCompare(b, 'en'))
        .map(([, choice]) => choice);
  const choices = items.map((choice) => cellText(choice, 'choice').trim());
  // An empty one in the middle stays, since the key counts it.
  const filled = choices.slice(0, choices.findLastIndex(Boolean) + 1);
  return unlabelled(filled) ?? filled;
}

/** The question without its image's tag, and the choices that it lists at its end. */
export function questionIn(cell: unknown): { text: string; listed?: { text: string; choices: string[] } } {
  if (countTurns(cell) > 1) throw new InputError('The chat has several questions, and a problem has one.');
  const text = (turnIn(cell, 'user') ?? cellText(cell, 'question'))
    .replace(IMAGE_TAG, '')
    .replace(/\r\n?/g, '\n')
    .trim();
  const start = [...text.matchAll(/(?:\s*(?:Choices|Options)\s*[:：])?\s+(?=\(A\)|A\s*[.:：．)、])/g)].at(-1);
  const choices = start && unlabelled(text.slice(start.index + start[0].length).split(/\s+(?=\(?[B-H]\s*[.:：．)、])/));
  // "… at A. B. is" would be rare, but two are not yet a list.
  return {
    text,
    listed: choices && choices.length > 2 ? { text: text.slice(0, start.index).trim(), choices } : undefined,
  };
}

/** What a worked answer ends in: the inside of its tags or its box, or what follows "Answer:". */
export function statedAnswer(cell: unknown): string {
  const lone = Array.isArray(cell) && cell.length === 1 && typeof cell[0] !== 'object' ? cell[0] : cell;
  const text = (turnIn(lone, 'assistant') ?? cellText(lone, 'answer')).trim();
  const tagged = [...text.matchAll(/<answer>(.*?)<\/answer>/gis)].at(-1)?.[1] ?? text;
  const boxed = [...tagged.matchAll(/\\boxed\s*\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}/g)].at(-1)?.[1];
  return (boxed ?? /(?:answer(?: is)?\s*[:：]|answer is|####)\s*([^\n]+?)\.?\s*$/i.exec(tagged)?.[1] ?? tagged).trim();
}

/** `written` is a choice's text, a choice's letter, or a number. */
export function keyIn(
  written: string,
  { choices, choiceValues }: Pick<Problem, 'choices' | 'choiceValues'>,
): Pick<Problem, 'answer' | 'value' | 'valueText'> {
  const squeezed = (text: string): string => text.replace(/[\s$]/g, '');
  const same = choices.findIndex((choice) => squeezed(choice) === squeezed(written));
  if (same >= 0 && written.trim() !== '') return { answer: choiceLetter(same), value: null };
  const [, letter, rest] = /^\(?([A-Z])(?:[.:)]\s*(.*))?$/is.exec(written.trim()) ?? [];
  const named = choices[choiceIndex(letter ?? null)];
  if (letter && named !== undefined && (!rest || squeezed(rest) === squeezed(named)))
    return { answer: letter.toUpperCase(), value: null };
  const value = numericValue(written) ?? (/^[+-]?[\d.]+e[+-]?\d+$/i.test(written) ? Number(written) : null);
  const key = { choices, choiceValues, answer: null, value };
  const right = choiceValues.findIndex((choice) => choice !== null && judgeValue(choice, key));
  return { answer: right < 0 ? null : choiceLetter(right), value, ...digitsOf(written) };
}
