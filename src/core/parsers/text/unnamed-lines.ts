import { firstResult, only } from '../../common/lists.ts';
import { parseLiteral } from '../../language/parse.ts';
import { printLiteral } from '../../language/print.ts';
import { isCall, pointNamesIn } from '../../language/term.ts';
import { ATTRIBUTES, asCircle, impliedOwner, isRound } from './attributes.ts';
import type { Cursor, Rule } from './cursor.ts';
import { objects } from './lists.ts';
import { lyingOn, sideOpposite } from './lying.ts';
import { call, equalLengths, type Phrase, unnamed, withFacts } from './phrase.ts';

// A line may be described and not named: "the bisector of ∠A meets BC at D". It gets a placeholder, until two of its points are known.

/** The placeholders of lines are numbered from here on, since lower numbers are used for other things. */
const FIRST_TAG = 100;
/** The rule for noun phrases, which these rules are a part of. */
type Figures = Rule<Phrase[]>;
const PLACEHOLDER = /Line\(\$\d{3,}\)/g;

function unnamedLine(cursor: Cursor, facts: (line: Phrase) => string[]): Phrase {
  const line = unnamed('line', 'Line', `$${FIRST_TAG + cursor.at}`);
  return withFacts(line, facts(line));
}

/** "The bisector of ∠A", "the perpendicular bisectors of AB and AC", "the tangent at C", "a line parallel to AB". */
export function describedLines(cursor: Cursor, figures: Figures): Phrase[] | undefined {
  const rules = [bisectors, tangentsAt, tangent, altitude, parallelOrPerpendicular];
  const lines = firstResult(rules, (rule) => cursor.attempt(() => rule(cursor, figures)));
  const point = lines && (pointAfter(cursor, ['at'], figures) ?? pointPassed(cursor, figures));
  const owner = point && cursor.readAfter(['of', 'to'], figures);
  const touched = lines?.[0]?.facts.map((fact) => /^Tangent\(Line\([^()]*\), (.*)\)$/.exec(fact)?.[1]).find(Boolean);
  const circle = owner?.[0]?.text ?? touched ?? '';
  const isContact =
    point &&
    touched &&
    cursor.tokens.slice(0, cursor.at).findLast(({ text }) => /^(?:at|through|passing|pass|from)$/.test(text))?.text ===
      'at';
  return lines?.map((line) =>
    withFacts(line, [
      ...(point ? lyingOn(point, line) : []),
      ...(point && isContact ? [call('PointLiesOnCircle', point.points.join(), circle)] : []),
    ]),
  );
}

function onePoint(cursor: Cursor, figures: Figures): Phrase | undefined {
  const point = only(cursor.read(figures) ?? []);
  return point?.sort === 'point' && point.points.length === 1 ? point : undefined;
}

/** One of the wordings and then a single named point, or else it stays in place. */
export function pointAfter(cursor: Cursor, wordings: readonly string[], figures: Figures): Phrase | undefined {
  return cursor.attempt(() => (cursor.take(...wordings) ? onePoint(cursor, figures) : undefined));
}

/** "Through C", "passing through C". */
export function pointPassed(cursor: Cursor, figures: Figures): Phrase | undefined {
  const from = cursor.at;
  return cursor.attempt(() => {
    cursor.skip('passing', 'pass', 'crossing', 'through', 'from', 'via');
    return cursor.at > from ? onePoint(cursor, figures) : undefined;
  });
}

function bisectors(cursor: Cursor, figures: Figures): Phrase[] | undefined {
  const isPlural = cursor.peek()?.isPlural;
  const word = cursor.take('bisector', 'perpendicular_bisector');
  cursor.take('line');
  if (!word || !cursor.take('of')) return undefined;
  const sort = word === 'bisector' ? 'angle' : 'line';
  // Translations often drop the plural.
  const halved = objects(cursor, figures, isPlural || sort === 'angle');
  if (!halved?.every((each) => each.sort === sort && each.points.length > 0)) return undefined;
  return halved.map((whole, index) => {
    const line = unnamed('line', 'Line', `$${FIRST_TAG + cursor.at}${index}`);
    const vertex = whole.points[whole.points.length >> 1] as string;
    return withFacts(line, [
      ...whole.facts,
      ...(sort === 'angle'
        ? [call('BisectsAngle', line, whole), call('PointLiesOnLine', vertex, line)]
        : [call('IsPerpendicularBisectorOf', line, whole)]),
    ]);
  });
}

/** "The tangents at A and B". */
function tangentsAt(cursor: Cursor, figures: Figures): Phrase[] | undefined {
  if (!cursor.peek()?.isPlural || !cursor.take('tangent')) return undefined;
  const [circle = impliedOwner(ATTRIBUTES.tangent, cursor.topic)] = cursor.readAfter(['to'], figures) ?? [];
  const contacts = cursor.take('at') ? objects(cursor, figures, true) : undefined;
  return contacts?.map((point, index) => {
    const line = unnamed('line', 'Line', `$${FIRST_TAG + cursor.at}${index}`);
    return withFacts(line, [call('Tangent', line, circle), ...lyingOn(point, line), ...lyingOn(point, circle)]);
  });
}

/** "The altitude from A", to the side that is named or else to the opposite one. */
function altitude(cursor: Cursor, figures: Figures): Phrase[] | undefined {
  const top = cursor.take('altitude', 'perpendicular') && pointAfter(cursor, ['from'], figures);
  const [side] = (top && (cursor.readAfter(['to', 'onto'], figures) ?? [sideOpposite(cursor.topic, top)])) || [];
  return top && side?.sort === 'line'
    ? [unnamedLine(cursor, (line) => [...side.facts, call('Perpendicular', line, side), ...lyingOn(top, line)])]
    : undefined;
}

function tangent(cursor: Cursor, figures: Figures): Phrase[] | undefined {
  if (cursor.peek()?.isPlural || !cursor.take('tangent')) return undefined;
  cursor.take('line');
  const [circle] = cursor.take('of', 'to')
    ? (cursor.read(figures) ?? [])
    : cursor.sees('at', 'through', 'passing', 'from')
      ? [impliedOwner(ATTRIBUTES.tangent, cursor.topic)]
      : [];
  return circle && isRound(circle)
    ? [unnamedLine(cursor, (line) => [...circle.facts, call('Tangent', line, asCircle(circle))])]
    : undefined;
}

function parallelOrPerpendicular(cursor: Cursor, figures: Figures): Phrase[] | undefined {
  const isLineFirst = cursor.take('line');
  const point = isLineFirst && pointPassed(cursor, figures);
  const name = cursor.takeFrom({
    parallel: 'Parallel',
    perpendicular: 'Perpendicular',
    vertical: 'Perpendicular',
  } as const);
  const isNoun = cursor.take('line') ?? isLineFirst ?? /^(?:a|the)$/.test(cursor.peek(-2)?.text ?? '');
  const [other] = (name && isNoun && cursor.take('of', 'to') && cursor.read(figures)) || [];
  if (!name || other?.sort !== 'line') return undefined;
  return [
    unnamedLine(cursor, (line) => [...other.facts, call(name, line, other), ...(point ? lyingOn(point, line) : [])]),
  ];
}

const pointIn = (literal: string): string | undefined =>
  /^PointLiesOnLine\(([^,]+),|^IntersectAt\(.*, (?:Point\()?([^,()]+)\)+$/.exec(literal)?.slice(1).join('');

function pointsOn(line: string, literals: readonly string[]): Set<string> {
  return new Set(literals.flatMap((literal) => (literal.includes(line) && pointIn(literal)) || []));
}

/** Whether a literal cannot be written down, since fewer than two points of its line are known. */
export function isLostWithLine(literal: string, literals: readonly string[]): boolean {
  const isKept = pointIn(literal) !== undefined || /^(?:Tangent|IsPerpendicularBisectorOf)\(/.test(literal);
  return !isKept && (literal.match(PLACEHOLDER)?.some((line) => pointsOn(line, literals).size < 2) ?? false);
}

/** The literals with each placeholder named by two of the points that they put on it. */
export function withLinesNamed(literals: readonly string[]): string[] {
  let result = [...literals];
  for (const line of new Set(literals.join().match(PLACEHOLDER))) {
    const own = result.filter((literal) => literal.includes(line));
    const [first, second, ...further] = pointsOn(line, result);
    result = result.flatMap((literal) => {
      if (!own.includes(literal)) return literal;
      const point = pointIn(literal);
      if (point && literal.startsWith('IntersectAt')) return restOfMeeting(literal, line, point);
      if (point) return [];
      if (first && second) return literal.replace(line, call('Line', first, second));
      // With one point known, that is all there is to say of a perpendicular bisector.
      const [, a, b] = /^IsPerpendicularBisectorOf\(.*Line\(([^,()]+), ([^,()]+)\)\)$/.exec(literal) ?? [];
      if (a && b) return first ? equalLengths([first, a], [first, b]) : [];
      return literal.startsWith('Tangent') ? literal.replace(line, 'Line($)') : [];
    });
    if (first && second)
      result.push(...further.map((point) => call('PointLiesOnLine', point, call('Line', first, second))));
  }
  return result;
}

/** What "the line meets X at P" says of X. */
function restOfMeeting(literal: string, line: string, point: string): string[] {
  const { term } = parseLiteral(literal);
  const others = term?.args.slice(0, -1).filter((arg) => printLiteral(arg) !== line) ?? [];
  return others.flatMap((other) =>
    pointNamesIn(other).includes(point)
      ? []
      : call(isCall(other, 'Line') ? 'PointLiesOnLine' : 'PointLiesOnCircle', point, printLiteral(other)),
  );
}
