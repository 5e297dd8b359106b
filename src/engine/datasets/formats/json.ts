import { InputError, messageOf } from '../../../core/common/errors.ts';
import { LIMITS, requireWithin } from './limits.ts';

export type JsonObject = Record<string, unknown>;

/** Node 22 has `JSON.rawJSON`, but TypeScript's library does not declare it yet. */
const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };

const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|(NaN|-?Infinity)/g;
const STRING_OR_PUNCTUATION = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]/g;
const NON_FINITE_MARK = '\\u0000non-finite:';
const MARKED_NON_FINITE = /"\\u0000non-finite:(NaN|-?Infinity)"/g;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** JSON as Python writes it: `NaN` and `Infinity` read as null. */
export function parseJson(text: string): unknown {
  if (text.trim() === '') throw new InputError('The file is empty.');
  let value: unknown;
  try {
    value = JSON.parse(replaceNonFinite(text, () => 'null'));
  } catch (error) {
    // A record of JSON Lines is always on its own line 1, which would read as the file's.
    const cause = text.includes('\n') ? messageOf(error) : messageOf(error).replace('(line 1 column', '(column');
    throw new InputError(`Not valid JSON: ${cause.replace(/\s+/g, ' ')}.`);
  }
  requireShallow(value, 0);
  return value;
}

export function parseObject(text: string): JsonObject {
  return requireObject(parseJson(text));
}

export function requireObject(value: unknown): JsonObject {
  if (isObject(value)) return value;
  throw new InputError('Expected a JSON object, in braces.');
}

/** For writing back with `asJsonText`, not for reading: `25.0`, `NaN` and long integers keep their spelling. */
export function parseVerbatim(text: string): JsonObject {
  const keepSpelling = (_key: string, value: unknown, context?: { source?: string }): unknown =>
    typeof value === 'number' && context?.source && context.source !== String(value) ? rawJSON(context.source) : value;
  return JSON.parse(
    replaceNonFinite(text, (word) => `"${NON_FINITE_MARK}${word}"`),
    keepSpelling,
  );
}

/** The text of each member of an object. Parsed one at a time, they take far less memory than the whole. */
export function memberTexts(text: string): Map<string, string> {
  parseObject(text);
  const members = new Map<string, string>();
  let [depth, start] = [0, 0];
  let key: string | undefined;
  for (const { 0: token, index } of text.matchAll(STRING_OR_PUNCTUATION)) {
    if (depth === 1 && token === ':') start = index + 1;
    else if (depth === 1 && token.startsWith('"')) key ??= JSON.parse(token);
    else if (depth === 1 && key !== undefined && (token === ',' || token === '}')) {
      members.set(key, text.slice(start, index));
      key = undefined;
    }
    if (token === '{' || token === '[') depth++;
    else if (token === '}' || token === ']') depth--;
  }
  return members;
}

export function asJsonText(value: unknown, indent = 0): string {
  return JSON.stringify(value, null, indent).replace(MARKED_NON_FINITE, '$1');
}

export interface JsonLine {
  line: number;
  text: string;
}

/** The non-blank lines. A file that is one JSON array, or one object over many lines, gives its records instead. */
export function jsonLines(text: string): JsonLine[] {
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: index + 1, text: line.trim() }))
    .filter((line) => line.text !== '');
  const first = lines[0]?.text ?? '';
  if (first.startsWith('{') && first.endsWith('}')) return lines;
  try {
    parseJson(text);
    return [parseVerbatim(text)].flat().map((record, index) => ({ line: index + 1, text: asJsonText(record) }));
  } catch {
    return lines;
  }
}

export function parseRecord(text: string): JsonObject {
  requireWithin(text.length, LIMITS.recordBytes, 'The record');
  return parseObject(text);
}

function replaceNonFinite(text: string, replacement: (word: string) => string): string {
  if (!/NaN|Infinity/.test(text)) return text;
  return text.replace(STRING_OR_NON_FINITE, (match, word?: string) => (word ? replacement(word) : match));
}

function requireShallow(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth >= LIMITS.jsonDepth) throw new InputError(`The JSON nests over ${LIMITS.jsonDepth} levels deep.`);
  for (const child of Object.values(value)) requireShallow(child, depth + 1);
}
