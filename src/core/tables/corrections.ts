import { omit } from '../common/lists.ts';
import { type Guess, NO_COLUMN } from './mapping.ts';

/** How an update reads a table: one that has ids need not repeat the questions of the problems that it corrects. */
export function asUpdate<Table extends Pick<Guess, 'mapping' | 'doubts'>>(guess: Table): Table {
  if (!guess.mapping.id || guess.mapping.text !== NO_COLUMN) return guess;
  return { ...guess, mapping: omit(guess.mapping, ['text']), doubts: omit(guess.doubts, ['text']) };
}
