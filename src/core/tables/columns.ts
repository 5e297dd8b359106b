export type Row = Record<string, unknown>;

/** How deep the columns of nested fields are listed. A path that is given may go deeper. */
const DEPTH = 2;

const isRecord = (value: unknown): value is Row =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Uint8Array);

/** Spreadsheets have no lists, so they hold one as JSON or as Python prints it. */
export function unpacked(cell: unknown): unknown {
  if (typeof cell !== 'string' || !/^\s*(?:\[.*\]|\{.*\})\s*$/s.test(cell)) return cell;
  const asJson = cell.replace(/'((?:[^'\\]|\\.)*)'|"(?:[^"\\]|\\.)*"|\bNone\b/gs, (whole, inner?: string) =>
    inner === undefined
      ? whole.replace(/^None$/, 'null')
      : `"${inner.replace(/\\.|"/gs, (sign) => (sign === '"' ? '\\"' : sign === "\\'" ? "'" : sign))}"`,
  );
  try {
    return JSON.parse(asJson);
  } catch {
    return cell;
  }
}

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

/** Every column of the rows, nested fields too. */
export function columnsOf(rows: readonly Row[]): string[] {
  const within = (row: Row, depth: number): string[] =>
    Object.entries(row).flatMap(([name, cell]) => [
      name,
      ...(isRecord(cell) && depth < DEPTH ? within(cell, depth + 1).map((inner) => `${name}.${inner}`) : []),
    ]);
  return [...new Set(rows.flatMap((row) => within(row, 1)))];
}

/** The text of a chat's last turn by the user or the assistant. Undefined if the cell holds no chat. */
export function turnIn(cell: unknown, speaker: 'user' | 'assistant'): string | undefined {
  const turns = turnsIn(cell).filter(({ role }) =>
    (speaker === 'user' ? /^(?:user|human)$/i : /^(?:assistant|gpt|model|bot)$/i).test(role),
  );
  return turns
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

export function countTurns(cell: unknown): number {
  return turnsIn(cell).filter(({ role }) => /^(?:user|human)$/i.test(role)).length;
}

function turnsIn(cell: unknown): { role: string; parts: unknown[] }[] {
  const chat = unpacked(cell);
  return (Array.isArray(chat) ? chat : []).flatMap((turn) => {
    const role = isRecord(turn) && (turn.role ?? turn.from);
    return typeof role === 'string' ? { role, parts: [turn.content ?? turn.value].flat() } : [];
  });
}
