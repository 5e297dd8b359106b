import { parseLiteral } from '../../language/parse.ts';
import { coneMeasure } from './cones.ts';
import { compass, connectOrExtend, drawing, taking, theirMidpoints } from './constructions.ts';
import type { Cursor, Rule } from './cursor.ts';
import { division } from './divisions.ts';
import { areaEquation, comparison, equation, inRatio, pluralEquation, sizedAs } from './equations.ts';
import { blank, distanceRequest, proofRequest, request, shareBlank, shareRequest } from './goals.ts';
import { landing, motion } from './motions.ts';
import { BREAKS, type Part } from './part.ts';
import type { Clause } from './phrase.ts';
import {
  hint,
  inPassing,
  mention,
  passingMention,
  possessed,
  presentation,
  setting,
  withShapesMentioned,
} from './settings.ts';
import { feet } from './special-points.ts';
import { concurrence, invertedStatement, statement } from './statements.ts';
import { sizeInStory, slope } from './stories.ts';
import { isThing } from './things.ts';
import type { TextToken } from './tokens.ts';

/** A clause may begin after these. They say nothing themselves. */
const LINKS = [
  ...BREAKS,
  ...'it is known that, it is given that, it is known, it is given, we know that, we know, we has, we is told that, we see that, we is given that, we is given, it can is seen that, it can is find that, note that, as well as, in such a way that, such that, so that, given that, provided that, suppose that, assume that, assuming that, in which, for which, that make, that makes'.split(
    ', ',
  ),
  ...'and if then that given known suppose assume assuming let with where when so but since because while make makes also further furthermore moreover now please respectively'.split(
    ' ',
  ),
];
/** A clause may begin after these too, but they are left unread. */
const OPENERS = ['draw', 'connect', 'extend'];
/** A clause may end before these. */
const CLOSERS = [
  ...LINKS,
  ...OPENERS,
  ...'in on for to as at by unless passing through find what use using will must would'.split(' '),
];

/** These clauses are recognized by their first words, so they may begin anywhere in a sentence. */
const SIGNALLED: Rule<Clause>[] = [
  coneMeasure,
  proofRequest,
  shareRequest,
  distanceRequest,
  request,
  hint,
  setting,
  apposition,
  theirMidpoints,
  connectOrExtend,
  motion,
  drawing,
  compass,
];
const EQUATIONS: Rule<Clause>[] = [
  equation,
  pluralEquation,
  areaEquation,
  sizedAs,
  inRatio,
  comparison,
  possessed,
  sizeInStory,
  slope,
];

/** The clause that reads the most tokens wins, and in a tie the one that is listed first. */
const CLAUSES: Rule<Clause>[] = [
  ...SIGNALLED,
  blank,
  shareBlank,
  landing,
  statement,
  invertedStatement,
  taking,
  feet,
  concurrence,
  presentation,
  division,
  ...EQUATIONS,
  mention,
];

/** Reads from left to right, and takes the longest clause wherever one may begin. */
export function partsOf(cursor: Cursor): Part[] {
  const parts: Part[] = [];
  let canBegin = true;
  while (cursor.peek()) {
    const from = cursor.at;
    const passed = (): TextToken[] => cursor.tokens.slice(from, cursor.at);
    const last = parts.at(-1);
    const found = longestClause(cursor, canBegin ? CLAUSES : SIGNALLED);
    // "Of AB" in the midst of unread words is one of them, and no clause may begin after it.
    const isWithin = found?.rule === setting && last?.kind === 'unread';
    if (found && !isWithin) {
      const { rule } = found;
      const clause = withShapesMentioned(cursor, from, found.clause);
      parts.push({ kind: 'clause', tokens: passed(), clause, form: formOf(rule) });
      for (const literal of clause.literals) cursor.said.add(literal);
      cursor.motion = clause.motion ?? cursor.motion;
      if (clause.literals.length > 0) cursor.topic = clause.topic;
      canBegin = true;
    } else if (!found && cursor.take(...LINKS)) {
      parts.push({ kind: 'link', tokens: passed() });
      canBegin = true;
    } else {
      canBegin = !found && cursor.sees(...OPENERS);
      const mentioned = found?.clause ?? cursor.read(passingMention) ?? passOver(cursor);
      const mentions = inPassing(cursor, mentioned.literals);
      if (mentioned.topic?.points.length) cursor.topic = mentioned.topic;
      if (last?.kind !== 'unread') parts.push({ kind: 'unread', tokens: passed(), mentions });
      else {
        last.tokens.push(...passed());
        last.mentions.push(...mentions);
      }
    }
  }
  return parts;
}

function formOf(rule: Rule<Clause>): 'equation' | 'mention' | undefined {
  if (rule === mention) return 'mention';
  return rule === apposition || EQUATIONS.includes(rule) ? 'equation' : undefined;
}

/** One token, or a function with its brackets: what stands inside `Div(AB = CD)` is not said. */
function passOver(cursor: Cursor): Clause {
  const isFunction = cursor.sees('add (', 'sub (', 'mul (', 'div (');
  cursor.at++;
  let depth = 0;
  while (isFunction && cursor.peek() && !cursor.sees('the', '.')) {
    depth += Number(cursor.sees('(')) - Number(cursor.sees(')'));
    cursor.at++;
    if (depth <= 0) break;
  }
  return { literals: [] };
}

function apposition(cursor: Cursor): Clause | undefined {
  if (!isThing(cursor.peek()) || cursor.peek(1)?.kind !== 'name') return undefined;
  return cursor.read(blank) ?? (cursor.peek(2)?.text === '=' ? cursor.read(equation) : undefined);
}

function longestClause(cursor: Cursor, rules: Rule<Clause>[]): { clause: Clause; rule: Rule<Clause> } | undefined {
  const from = cursor.at;
  let best: { clause: Clause; rule: Rule<Clause>; end: number } | undefined;
  for (const rule of rules) {
    cursor.at = from;
    const clause = cursor.read(rule);
    const end = cursor.at;
    if (clause && end > (best?.end ?? from) && isAtEnd(cursor, rule) && isWellFormed(clause))
      best = { clause, rule, end };
  }
  cursor.at = best?.end ?? from;
  return best;
}

/** The grammar does not check sorts; the language does, and refuses such things as the area of a point. */
function isWellFormed({ literals }: Clause): boolean {
  return literals.every((literal) => parseLiteral(literal).term);
}

function isAtEnd(cursor: Cursor, rule: Rule<Clause>): boolean {
  // "The legs are 3 and 4" does not say that they are 3.
  if (rule === equation && cursor.sees('and') && cursor.peek(1)?.kind === 'number') return startsEquation(cursor);
  if (!cursor.peek() || cursor.sees(...CLOSERS)) return true;
  // Whatever is said of "chords AC and DF", they are chords.
  if (rule === mention && cursor.sees('is')) return true;
  if (rule === coneMeasure && cursor.read(coneMeasure)) return true;
  // "Find AB of rhombus ABCD".
  if (rule === request && cursor.sees('of')) return cursor.read(setting) !== undefined;
  return cursor.read(equation, statement, hint) !== undefined;
}

function startsEquation(cursor: Cursor): boolean {
  cursor.take('and');
  return cursor.read(equation) !== undefined;
}
