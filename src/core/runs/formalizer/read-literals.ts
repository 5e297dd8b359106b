import { parseLiteral } from '../../language/parse.ts';
import { parseEntries } from '../../solver/reading/entries.ts';

export const LITERALS_SCHEMA = {
  type: 'object',
  properties: { literals: { type: 'array', items: { type: 'string' } } },
  required: ['literals'],
  additionalProperties: false,
};

const MOST_LITERALS = 400;
const QUOTED = /"((?:[^"\\\n]|\\.)*)"/g;
const STARTS_A_CALL = /^[A-Za-z]{3,}\(/;

/**
 * The literals in a reply: JSON, cut off or not, or lines among prose, bullets and fences. A server may ignore the
 * format that was asked for. What begins like a literal is kept even if malformed, for validation to report.
 */
export function readLiterals(reply: string): string[] {
  const json = reply.lastIndexOf('"literals"');
  const candidates =
    json >= 0 || /^\s*(?:```\w*\s*)?\[/.test(reply)
      ? quotedIn(reply.slice(Math.max(0, json)))
      : reply.split('\n').flatMap(literalsOnLine);
  return [...new Set(candidates.map((text) => text.trim()).filter((text) => STARTS_A_CALL.test(text)))].slice(
    0,
    MOST_LITERALS,
  );
}

/** The solver cannot read it, even with an obvious mending. */
export function isMalformed(literal: string): boolean {
  return parseEntries([literal], []).unreadable.length > 0;
}

/** Not JSON.parse: models write `\frac` with one backslash, which JSON reads as a form feed. */
function quotedIn(text: string): string[] {
  const unescaped = (quoted: string): string =>
    quoted.replace(/\\(?:u([\da-f]{4})|(["\\/]))/gi, (_, code: string | undefined, sign: string) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : sign,
    );
  return [...text.matchAll(QUOTED)].map((match) => unescaped(match[1] ?? ''));
}

function literalsOnLine(line: string): string[] {
  const bare = line
    .slice(0, 20_000)
    .trim()
    .replace(/^(?:[-*•]|\d+[.)])\s+/, '')
    .replace(/^[`"*]+/, '')
    .replace(/(?<=\))[`"*,;.]+$/, '');
  if (parseLiteral(bare).term) return [bare];
  const pieces: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: sign, index } of bare.matchAll(/[(),;]/g)) {
    depth += Number(sign === '(') - Number(sign === ')');
    if (depth !== 0 || sign === ')') continue;
    pieces.push(bare.slice(from, index));
    from = index + 1;
  }
  return [...pieces, bare.slice(from)];
}
