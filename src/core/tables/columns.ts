import { unpacked } from './packed.ts';

export type Row = Record<string, unknown>;

/** How deep the columns of nested fields are listed. A path that is given may go deeper. */
const DEPTH = 2;

/** A spreadsheet's date, error or uncalculated formula. It does no harm in a column that is only kept. */
export class FaultyCell {
  readonly shown: string;
  /** Follows the cell in a sentence, as in "is a date". */
  readonly fault: string;

  constructor(shown: string, fault: string) {
    this.shown = shown;
    this.fault = fault;
  }

  toJSON(): string {
    return this.shown;
  }
}

export const isRecord = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && [Object.prototype, null].includes(Object.getPrototypeOf(value));

/** `reward_model.ground_truth` is a field of a field. A column whose own name has a dot goes first. */
export function cellAt(row: Row, column: string): unknown {
  if (Object.hasOwn(row, column)) return row[column];
  return column.split('.').reduce<unknown>((outer, key) => {
    const value = unpacked(outer);
    return typeof value === 'object' && value !== null && Object.hasOwn(value, key) ? (value as Row)[key] : undefined;
  }, row);
}

export function isFilled(cell: unknown): boolean {
  return (
    cell !== null &&
    cell !== undefined &&
    !(typeof cell === 'string' && cell.trim() === '') &&
    !(Array.isArray(cell) && cell.length === 0)
  );
}

/** Also false for the words that programs write into an empty cell. */
export function hasValue(cell: unknown): boolean {
  if (typeof cell === 'string') return !/^\s*(?:|nan|null|none|n\/a|<na>|[-–—])\s*$/i.test(cell);
  return isFilled(cell) && !Number.isNaN(cell);
}

/** The cells of a column that have a value. */
export function valuesIn(rows: readonly Row[], column = ''): unknown[] {
  return rows.map((row) => cellAt(row, column)).filter(hasValue);
}

/** Every column of the rows, nested fields too. */
export function columnsOf(rows: readonly Row[]): string[] {
  const within = (row: Row, depth: number): string[] =>
    Object.entries(row).flatMap(([name, cell]) => [
      name,
      ...(isRecord(cell) && depth < DEPTH ? within(cell, depth + 1).map((inner) => `${name}.${inner}`) : []),
    ]);
  return [...new Set(rows.flatMap((row) => within(row, 1)))];
}

const ROLES = { user: /^(?:user|human)$/i, assistant: /^(?:assistant|gpt|model|bot)$/i };
type Speaker = keyof typeof ROLES;

/** The text of a chat's last turn by the user or the assistant. Undefined if the cell holds no chat. */
export function turnIn(cell: unknown, speaker: Speaker): string | undefined {
  return turnsBy(cell, speaker)
    .at(-1)
    ?.parts.flatMap((part) =>
      typeof part === 'string' ? part : isRecord(part) && typeof part.text === 'string' ? part.text : [],
    )
    .join('\n');
}

/** The parts of a chat's turns that are pictures. */
export function imagesInChat(cell: unknown): unknown[] {
  return turnsIn(cell).flatMap(({ parts }) =>
    parts.flatMap((part) => (isRecord(part) ? (part.image ?? part.image_url ?? []) : [])),
  );
}

export function turnsBy(cell: unknown, speaker: Speaker): ReturnType<typeof turnsIn> {
  return turnsIn(cell).filter(({ role }) => ROLES[speaker].test(role));
}

function turnsIn(cell: unknown): { role: string; parts: unknown[] }[] {
  const chat = unpacked(cell);
  return (Array.isArray(chat) ? chat : []).flatMap((turn) => {
    const role = isRecord(turn) && (turn.role ?? turn.from);
    return typeof role === 'string' ? { role, parts: [turn.content ?? turn.value].flat() } : [];
  });
}
