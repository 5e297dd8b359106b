import { InputError } from '../common/errors.ts';
import { isSameJson } from '../common/lists.ts';
import { cellAt, columnsOf, isFilled, type Row } from './columns.ts';
/** Which column holds each part. Several are joined by `+`, and an empty name says that none does. */
export type Mapping<Part extends string = string> = Partial<Record<Part, string>>;

/** Stands in a suggested mapping where no column is likely. */
export const NO_COLUMN = 'COLUMN';

export interface PartOfRow {
  label: string;
  /** What columns that hold it are called, the surest first. Names of one pattern are equally likely. */
  names: RegExp[];
  isRequired?: true;
}

export interface Guess<Part extends string = string> {
  columns: string[];
  mapping: Mapping<Part>;
  /** In words, by part: what a person must decide. With any, nothing is read. */
  doubts: Partial<Record<Part, string>>;
}

/** `text=question,answer=reward_model.ground_truth`. */
export function parseMapping(written: string): Mapping {
  return Object.fromEntries(
    written.split(/,(?=\s*\w+\s*=)/).map((pair) => {
      const [, part, column] = /^\s*(\w+)\s*=(.*)$/s.exec(pair) ?? [];
      if (!part) throw new InputError(`--map takes pairs such as text=question,answer=label, and has "${pair}".`);
      return [part, column?.trim()];
    }),
  );
}

/** As a flag that a shell leaves alone. */
export function printMapping(mapping: Mapping): string {
  const pairs = Object.entries(mapping)
    .map(([part, column]) => `${part}=${column}`)
    .join(',');
  return `--map ${/^[\w.,=+-]*$/.test(pairs) ? pairs : `'${pairs.replaceAll("'", "'\\''")}'`}`;
}

/** Finds each part that is not `given` by its usual names. */
export function guessColumns<Part extends string>(
  parts: Record<Part, PartOfRow>,
  rows: readonly Row[],
  given: Mapping = {},
): Guess<Part> {
  const columns = columnsOf(rows);
  const guess: Guess<Part> = { columns, mapping: {}, doubts: {} };
  const stranger = Object.keys(given).find((part) => !Object.hasOwn(parts, part));
  if (stranger)
    throw new InputError(`--map has no part "${stranger}". The parts are ${Object.keys(parts).join(', ')}.`);
  const cells = (column: string): unknown[] => rows.map((row) => cellAt(row, column));
  for (const [part, { label, names, isRequired }] of Object.entries(parts) as [Part, PartOfRow][]) {
    const chosen = given[part];
    const absent = chosen
      ? splitColumns(chosen, columns).find((column) => cells(column).every((cell) => cell === undefined))
      : undefined;
    if (absent !== undefined)
      throw new InputError(`There is no column "${absent}". The columns are ${columns.join(', ')}.`);
    const named = names.map((name) => columns.filter((column) => name.test(column.trim())));
    const filled = named.map((alike) => alike.filter((column) => cells(column).some(isFilled)));
    // The first rows may well have no image or no choices, and later ones some.
    const [first, ...rivals] =
      [...filled, ...named.map((alike) => alike.slice(0, 1))].find(({ length }) => length > 0) ?? [];
    const rival = first && rivals.find((column) => !isSameJson(cells(column).map(String), cells(first).map(String)));
    if ((chosen ?? first) !== undefined) guess.mapping[part] = chosen ?? first;
    if (chosen === undefined && rival) guess.doubts[part] = `Either "${first}" or "${rival}" may hold the ${label}.`;
    if (isRequired && !guess.mapping[part]) guess.doubts[part] = `No column is named as the ${label} usually is.`;
  }
  return guess;
}

export function splitColumns(written: string, columns: readonly string[]): string[] {
  return columns.includes(written) ? [written] : written.split('+');
}

/** Throws with the flag that would settle the doubts. */
export function requireSure(file: string, { columns, mapping, doubts }: Guess): void {
  const open = Object.keys(doubts);
  if (open.length === 0) return;
  const suggested = { ...Object.fromEntries(open.map((part) => [part, NO_COLUMN])), ...mapping };
  throw new InputError(
    `${file}: ${Object.values(doubts).join(' ')} Say which columns hold what, as in ${printMapping(suggested)}. The columns are ${columns.join(', ')}.`,
  );
}
