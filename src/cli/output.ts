import columnify from 'columnify';
import { type BadItem, describeBadItem } from '../core/common/bad-item.ts';
import { InputError } from '../core/common/errors.ts';
export function printJson(value: unknown): void {
  console.log(JSON.stringify(value));
}

/** Data sets are other people's text: their control characters must not reach the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

export function print(...lines: string[]): void {
  console.log(lines.map(printable).join('\n'));
}

/** A note goes to standard error, so that it stays out of the output that a script reads. */
export function printNote(text: string): void {
  console.error(printable(text));
}

/** What a command did, as JSON or as a sentence. */
export function printResult(json: boolean | undefined, result: unknown, sentence: string): void {
  if (json) printJson(result);
  else print(sentence);
}

export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** A file or a pipe gets the document as it is. */
export function printDocument(text: string): void {
  process.stdout.write(process.stdout.isTTY ? printableLines(text) : text);
}

export function printTable(heads: string[], rows: (string | number)[][]): void {
  const cells = [heads, ...rows].map((row) => ({ ...row.map((cell) => printable(String(cell))) }));
  console.log(columnify(cells, { showHeaders: false, columnSplitter: '  ' }).replace(/ +$/gm, ''));
}

/** One JSON line for each item, or a table. */
export function printList<Item>(
  items: Item[],
  json: boolean | undefined,
  columns: Record<string, (item: Item) => string | number>,
): void {
  if (json) items.forEach(printJson);
  else
    printTable(
      Object.keys(columns),
      items.map((item) => Object.values(columns).map((cell) => cell(item))),
    );
}

export function printPicture(bytes: Uint8Array): void {
  if (process.stdout.isTTY) throw new InputError('This is a picture. Send it to a file, as in "> picture.png".');
  process.stdout.write(bytes);
}

/** Names the problems that a batch left. `title` is what was not done, such as "Not cleaned". */
export function printBadItems(title: string, items: readonly BadItem[]): void {
  for (const item of items) printNote(`${title}: ${describeBadItem(item)}`);
}

/** The rest of the batch was done, but a script must not take it for whole. */
export function reportFailures(title: string, failed: readonly BadItem[]): void {
  printBadItems(title, failed);
  if (failed.length > 0) process.exitCode = 1;
}
