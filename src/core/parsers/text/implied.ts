import type { Cursor } from './cursor.ts';
import type { Part } from './parts.ts';
import { call, type Guess, OPEN } from './phrase.ts';
import { spanOver } from './tokens.ts';

/** A literal that no clause states, but that a word of the question brings with it. It is always a guess. */
export interface Implied extends Guess {
  literal: string;
}

export function impliedBy(text: string, cursor: Cursor, parts: readonly Part[], said: ReadonlySet<string>): Implied[] {
  return [...toolFacts(text), ...mirrorFacts(text, said), ...contactFacts(cursor, parts)];
}

function implied(literal: string, { 0: words, index }: RegExpExecArray, reason: string): Implied {
  return { literal, reason, span: { from: index, to: index + words.length } };
}

const ANY_LINE = call('Line', OPEN);
const TOOLS: [RegExp, string, string][] = [
  [
    /\b(?:ruler|straight ?edge|(?:paper )?strip|rectangular (?:piece of )?paper)\b/i,
    call('Parallel', ANY_LINE, ANY_LINE),
    'The text parser takes the longest lines that look parallel for its edges.',
  ],
  [
    /\b(?:set square|triang(?:le|ular) (?:board|plate|ruler)s?)\b/i,
    call('RightAngle', call('Angle', OPEN)),
    'The text parser takes each corner that looks square for its right angle.',
  ],
];

/** A ruler has parallel edges, and a set square a right angle. Which they are is left to the diagram. */
function toolFacts(text: string): Implied[] {
  return TOOLS.flatMap(([name, literal, reason]) => {
    const found = name.exec(text);
    return found ? implied(literal, found, reason) : [];
  });
}

/** By the law of reflection, a mirror on the ground between two upright objects makes equal angles with both. */
function mirrorFacts(text: string, said: ReadonlySet<string>): Implied[] {
  const found = /\bmirror\b[^.,]{0,40}\bat (?:the )?point ([A-Z])\b/.exec(text);
  const mirror = found?.[1];
  const uprights = [...said].flatMap((literal) => {
    const [, a, b, ...ground] = /^Perpendicular\(Line\((\w), (\w)\), Line\((\w), (\w)\)\)$/.exec(literal) ?? [];
    return mirror && a && b && ground.includes(a) !== ground.includes(b)
      ? [call('MeasureOf', call('Angle', a, mirror, b))]
      : [];
  });
  const reason = 'The text parser takes the mirror to make equal angles with the two upright things.';
  return found && uprights.length === 2 ? [implied(call('Equals', ...uprights), found, reason)] : [];
}

/** Where unread words speak of touching, the diagram is left to show what touches what. */
function contactFacts({ descriptions }: Cursor, parts: readonly Part[]): Implied[] {
  const words = parts.flatMap((part) => (part.kind === 'unread' ? part.tokens : []));
  const word = words.find(({ text }) => /^(?:tangent|touch|contact|inscribed)$/.test(text));
  const tag =
    word && !words.some(({ text }) => text === 'not') && descriptions.tagOf({ isInPassing: true, areTouching: true });
  if (!word || !tag) return [];
  const reason = 'The text parser takes whatever is drawn touching a circle to be tangent to it.';
  return [{ literal: call('Tangent', call('Circle', tag), call('Circle', tag)), span: spanOver([word]), reason }];
}
