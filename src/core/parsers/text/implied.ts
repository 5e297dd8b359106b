import type { Cursor } from './cursor.ts';
import type { Part } from './part.ts';
import { call, type Guess, OPEN } from './phrase.ts';
import { spanOver } from './tokens.ts';

/** A literal that no clause states, but that a word of the question brings with it. It is always a guess. */
export interface Implied extends Guess {
  literal: string;
}

export function impliedBy(text: string, cursor: Cursor, parts: readonly Part[], said: readonly string[]): Implied[] {
  return [...toolFacts(text), ...mirrorFacts(text, said), ...drawnFacts(cursor, parts)];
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
function mirrorFacts(text: string, said: readonly string[]): Implied[] {
  const found = /\bmirror\b[^.,]{0,40}\bat (?:the )?point ([A-Z])\b/.exec(text);
  const mirror = found?.[1];
  const uprights = said.flatMap((literal) => {
    const [, a, b, ...ground] = /^Perpendicular\(Line\((\w), (\w)\), Line\((\w), (\w)\)\)$/.exec(literal) ?? [];
    return mirror && a && b && ground.includes(a) !== ground.includes(b)
      ? [call('MeasureOf', call('Angle', a, mirror, b))]
      : [];
  });
  const reason = 'The text parser takes the mirror to make equal angles with the two upright things.';
  return found && uprights.length === 2 ? [implied(call('Equals', ...uprights), found, reason)] : [];
}

/** The word, the literal with `$` for its shapes, and what is guessed. */
const SHOWN_BY_DRAWING: [RegExp, string, string][] = [
  [
    /^(?:tangent|touch|contact|inscribed)$/,
    call('Tangent', call('Circle', OPEN), call('Circle', OPEN)),
    'The text parser takes whatever is drawn touching a circle to be tangent to it.',
  ],
  [
    /^midpoint$/,
    call('IsMidpointOf', call('Point', OPEN), call('SideOf', call('Polygon', OPEN))),
    'The text parser takes each point that is drawn in the middle of an outer side to be its midpoint.',
  ],
];

/** Where unread words speak of touching or of midpoints, the diagram is left to show which they are. */
function drawnFacts({ descriptions }: Cursor, parts: readonly Part[]): Implied[] {
  const words = parts.flatMap((part) => (part.kind === 'unread' ? part.tokens : []));
  if (words.some(({ text }) => text === 'not')) return [];
  return SHOWN_BY_DRAWING.flatMap(([form, open, reason]) => {
    const word = words.find(({ text }) => form.test(text));
    if (!word) return [];
    const literal = descriptions.amended(open, () => ({ isInPassing: true, asDrawn: true }));
    return { literal, span: spanOver([word]), reason };
  });
}
