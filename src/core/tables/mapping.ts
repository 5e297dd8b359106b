import { InputError } from '../common/errors.ts';
import { isSameJson, omit } from '../common/lists.ts';
import { cellAt, columnsOf, isFilled, type Row } from './columns.ts';

/** Which column holds each part. Several are joined by `+`, and an empty name says that none does. */
export type Mapping<Part extends string = string> = Partial<Record<Part, string>>;

/** Stands in a suggested mapping where no column is likely. */
export const NO_COLUMN = 'COLUMN';

interface PartOfRow {
  label: string;
  /** What columns that hold it are called, the surest first. Names of one pattern are equally likely. */
  names: RegExp[];
  isRequired?: true;
}

export type Parts<Part extends string = string> = Record<Part, PartOfRow>;

/** What a person must decide. */
export interface Doubt {
  message: string;
  /** The likeliest first. Each is a change to the mapping. */
  answers: { label: string; change: Mapping }[];
}

export interface Guess<Part extends string = string> {
  columns: string[];
  mapping: Mapping<Part | typeof TABLE_PART>;
  /** With any, nothing is read. */
  doubts: Partial<Record<Part | typeof TABLE_PART, Doubt>>;
}

/** In a mapping it names no column, but the sheets or subsets to read. */
export const TABLE_PART = 'table';

/** The ways to read a column of keys. A mapping has one of them. */
export const KEY_PARTS = ['answer', 'answer_as_value', 'answer_from_0', 'answer_from_1'] as const;
export type KeyPart = (typeof KEY_PARTS)[number];

export function keyPartOf(mapping: Mapping): KeyPart | undefined {
  return KEY_PARTS.findLast((part) => mapping[part]) ?? KEY_PARTS.find((part) => mapping[part] !== undefined);
}

export function changeMapping(mapping: Mapping, change: Mapping): Mapping {
  return { ...(keyPartOf(change) ? omit(mapping, KEY_PARTS) : mapping), ...change };
}

/** Offers each of the columns for a part. An empty name says that none holds it. */
export function answersFor(part: string, ...columns: string[]): Doubt['answers'] {
  return columns.map((column) => ({ label: column ? `Use “${column}”` : 'There is none', change: { [part]: column } }));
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

function pairsOf(mapping: Mapping): string {
  return Object.entries(mapping)
    .map(([part, column]) => `${part}=${column}`)
    .join(',');
}

/** As a flag that a shell leaves alone. */
export function printMapping(mapping: Mapping): string {
  const pairs = pairsOf(mapping);
  return `--map ${/^[\w.,=+-]*$/.test(pairs) ? pairs : `'${pairs.replaceAll("'", "'\\''")}'`}`;
}

/** Finds each part that is not `given` by its usual names. */
export function guessColumns<Part extends string>(
  parts: Parts<Part>,
  rows: readonly Row[],
  given: Mapping = {},
): Guess<Part> {
  const columns = columnsOf(rows);
  const guess: Guess<Part> = { columns, mapping: {}, doubts: {} };
  const stranger = Object.keys(given).find((part) => !Object.hasOwn(parts, part) && part !== TABLE_PART);
  if (stranger)
    throw new InputError(
      `--map has no part "${stranger}". The parts are ${[...Object.keys(parts), TABLE_PART].join(', ')}.`,
    );
  if (given[TABLE_PART]) guess.mapping[TABLE_PART] = given[TABLE_PART];
  const cells = (column: string): unknown[] => rows.map((row) => cellAt(row, column));
  for (const [part, { label, names, isRequired }] of Object.entries(parts) as [Part, PartOfRow][]) {
    const chosen = given[part];
    const absent = chosen
      ? splitColumns(chosen, columns).find((column) => cells(column).every((cell) => cell === undefined))
      : undefined;
    if (absent !== undefined)
      throw new InputError(`There is no column "${absent}". The columns are ${columns.join(', ')}.`);
    const named = names.map((name) => columns.filter((column) => name.test(column.trim().replace(/\s*[:*]$/, ''))));
    const filled = named.map((alike) => alike.filter((column) => cells(column).some(isFilled)));
    // The first rows may well have no image or no choices, and later ones some.
    const [first, ...rivals] =
      [...filled, ...named.map((alike) => alike.slice(0, 1))].find(({ length }) => length > 0) ?? [];
    const rival = first && rivals.find((column) => !isSameJson(cells(column).map(String), cells(first).map(String)));
    if ((chosen ?? first) !== undefined) guess.mapping[part] = chosen ?? first;
    if (chosen === undefined && rival) {
      const message = `Either "${first}" or "${rival}" may hold the ${label}.`;
      guess.doubts[part] = { message, answers: answersFor(part, first, rival) };
    }
    if (isRequired && !guess.mapping[part])
      guess.doubts[part] = { message: `No column is named as the ${label} usually is.`, answers: [] };
  }
  return guess;
}

export function splitColumns(written: string, columns: readonly string[]): string[] {
  return columns.includes(written) ? [written] : written.split('+');
}

/** Throws with the flag that would settle the doubts. */
export function requireSure(file: string, { columns, mapping, doubts }: Guess): void {
  const open = Object.entries(doubts) as [string, Doubt][];
  if (open.length === 0) return;
  const suggested = open.reduce(
    (changed, [part, { answers }]) => changeMapping(changed, answers[0]?.change ?? { [part]: NO_COLUMN }),
    // What is in doubt comes first.
    { ...Object.fromEntries(open.map(([part]) => [part, NO_COLUMN])), ...mapping } as Mapping,
  );
  const said = open.map(([, { message, answers }]) => {
    const options = answers.map(({ change }) => pairsOf(change));
    return options.length > 1 ? `${message} (Give one of: ${options.join('; ')})` : message;
  });
  throw new InputError(
    `${file}: ${said.join(' ')} Say which columns hold what, as in ${printMapping(suggested)}. The columns are ${columns.join(', ')}.`,
  );
}

/** Of several sheets or subsets, those that were asked for. Unasked, it is the first, with a doubt. */
export function chooseTables(names: readonly string[], given: string | undefined): { chosen: string[]; doubt?: Doubt } {
  if (given) {
    const chosen = splitColumns(given, names);
    const absent = chosen.find((name) => !names.includes(name));
    if (absent !== undefined)
      throw new InputError(`There is no table "${absent}". The tables are ${names.join(', ')}.`);
    return { chosen };
  }
  const all = { label: 'All of them', change: { [TABLE_PART]: names.join('+') } };
  const message = `There are several tables, which may be versions of the same rows: ${names.join(', ')}.`;
  return {
    chosen: names.slice(0, 1),
    doubt: names.length > 1 ? { message, answers: [...answersFor(TABLE_PART, ...names), all] } : undefined,
  };
}

/** The columns that hold no part. */
export function spareColumns({ columns, mapping }: Guess): string[] {
  const used = Object.values(mapping).flatMap((written = '') => splitColumns(written, columns));
  return columns.filter((column) => !used.some((each) => `${column}.`.startsWith(`${each}.`)));
}

/** How an update reads a table: one that has ids need not repeat the questions of the problems that it corrects. */
export function asUpdate<Table extends Guess>(guess: Table): Table {
  if (!guess.mapping.id || guess.mapping.text !== NO_COLUMN) return guess;
  return { ...guess, mapping: omit(guess.mapping, ['text']), doubts: omit(guess.doubts, ['text']) };
}
