import { only } from '../common/lists.ts';
import { applyPatches, Fault } from './fault.ts';
import { Resolver } from './resolve.ts';
import { readSyntax } from './syntax.ts';
import type { Diagnostic, ParsedLiteral, Term } from './term.ts';

export const MAX_LITERAL_LENGTH = 2000;
/** Only the literals of the problems being worked on are parsed repeatedly, and this holds many times as many. */
const CACHE_SIZE = 1000;
const MAX_REPAIRS = 6;

const cache = new Map<string, ParsedLiteral>();

/** Reads any dialect and never throws. Results are shared between callers, who must not change them. */
export function parseLiteral(text: string): ParsedLiteral {
  let parsed = cache.get(text);
  if (!parsed) {
    parsed = parseAfresh(text);
    if (cache.size >= CACHE_SIZE) cache.clear();
    if (text.length <= MAX_LITERAL_LENGTH) cache.set(text, parsed);
  }
  return parsed;
}

/** A quantity on its own, such as `3\sqrt{2}` or `2x+1`; null if it is none. */
export function parseQuantity(text: string): Term | null {
  const outcome = attempt(text, (warnings) => {
    const syntax = readSyntax(text, warnings);
    return syntax && new Resolver(text, warnings).inSlot(syntax, ['number']);
  });
  return outcome instanceof Fault ? null : outcome;
}

function parseAfresh(text: string): ParsedLiteral {
  const outcome = read(text);
  if (!(outcome instanceof Fault)) return outcome;
  const unwrapped = withoutStrayEquals(text);
  if (unwrapped) return unwrapped;
  const fix = repaired(text, outcome) ?? withBracketClosed(text);
  const error: Diagnostic = { severity: 'error', message: outcome.message, span: outcome.span };
  return { term: null, diagnostics: [fix === undefined ? error : { ...error, fix }] };
}

/** AutoGPS takes an `=` inside a comment for an equation, and writes `Equals(<literal> // <comment>, <rest>)`. */
function withoutStrayEquals(text: string): ParsedLiteral | undefined {
  const opening = /^\s*Equals\(/.exec(text)?.[0];
  if (!opening || !text.includes('//')) return undefined;
  const inner = read(' '.repeat(opening.length) + text.slice(opening.length));
  if (inner instanceof Fault || !inner.term) return undefined;
  const warning: Diagnostic = {
    severity: 'warning',
    message: 'A comment cuts the outer Equals short; only the literal inside it is read.',
    span: { from: 0, to: opening.length },
    fix: text.slice(inner.term.span.from, inner.term.span.to),
  };
  return { term: inner.term, diagnostics: [warning, ...inner.diagnostics] };
}

function read(text: string): ParsedLiteral | Fault {
  return attempt(text, (diagnostics) => {
    const syntax = readSyntax(text, diagnostics);
    return { term: syntax && new Resolver(text, diagnostics).literal(syntax), diagnostics };
  });
}

function attempt<Result>(text: string, body: (warnings: Diagnostic[]) => Result): Result | Fault {
  if (text.length > MAX_LITERAL_LENGTH) {
    return new Fault(`A literal may have ${MAX_LITERAL_LENGTH} characters at most.`, { from: 0, to: text.length });
  }
  try {
    return body([]);
  } catch (thrown) {
    if (thrown instanceof Fault) return thrown;
    throw thrown;
  }
}

/** A fix is offered only if it leads to a literal that parses. */
function repaired(text: string, first: Fault): string | undefined {
  let current = text;
  let fault = first;
  for (let round = 0; round < MAX_REPAIRS && fault.patch; round++) {
    current = applyPatches(current, [fault.patch]);
    const outcome = read(current);
    if (!(outcome instanceof Fault)) return current.trim();
    fault = outcome;
  }
  return undefined;
}

/** For a bracket that was left out in the middle, where only one place for it gives a literal. */
function withBracketClosed(text: string): string | undefined {
  if (text.split('(').length !== text.split(')').length + 1 || text.length > 300) return undefined;
  const mended = [...text.matchAll(/,/g)].map(({ index }) => `${text.slice(0, index)})${text.slice(index)}`.trim());
  return only(mended.filter((each) => !(read(each) instanceof Fault)));
}
