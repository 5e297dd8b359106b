import { splitPointNames } from '../../language/names.ts';
import { type Clauses, equalSidesOf, isValue } from './read.ts';
import { numberOfClause, readWords } from './words.ts';

/** A solution program after an edit to the clauses or the text. `stale` says why it could not be kept right. */
export interface Renumbering {
  expression: string;
  stale?: string;
}

/** One of the problem's numbers, and the lengths, angles or arcs that have it. */
interface Given {
  value: string;
  of: string[];
}

const POINT = /[A-Z]\d*'*/g;
const STAND_IN = 'Z99';
const THE_TEXT = 'the text';

/** `N0`, `N1`, … in a PGPS9K program count the text's numbers, then the values in the semantic clauses. */
export function renumberExpression(
  expression: string,
  text: string,
  before: Clauses,
  after: Clauses,
  editedText = text,
): Renumbering {
  if (expression.trim() === '') return { expression };
  const [said, says] = [withoutOwnNames(before, after), withoutOwnNames(after, before)];
  const [oldInText, freshInText] = [numbersIn(text, before), numbersIn(editedText, after)];
  const old = [...oldInText, ...givensOf(said)];
  const fresh = [...freshInText, ...givensOf(says)];
  const relations = new Set(says.map(relationOf));
  const changed = before.semantics
    .filter((clause, index) => !equalSidesOf(clause).some(isValue) && !relations.has(relationOf(said[index] ?? '')))
    .map((clause) => `the clauses no longer say ${clause}`);
  const isSameNumbering = JSON.stringify(old) === JSON.stringify(fresh);
  const places = [
    ...match(oldInText, freshInText),
    ...match(givensOf(said), givensOf(says)).map((place) => (place < 0 ? place : freshInText.length + place)),
  ];
  const lost: string[] = [];
  const renumbered = expression.replace(/\bN(\d+)\b/g, (token, digits: string) => {
    const index = Number(digits);
    if (isSameNumbering) return token;
    const [was, place = -1] = [old[index], places[index]];
    const now = fresh[place];
    if (!was) lost.push(`${token} is none of the problem's numbers`);
    else if (!now)
      lost.push(
        `${token} stood for ${was.value}, which the ${index < oldInText.length ? 'text no longer gives' : 'clauses no longer give'}`,
      );
    else if (now.value !== was.value) changed.push(`${token} was ${was.value} and is now ${now.value}`);
    else if (!sharesMeasure(was, now)) changed.push(`${token}, ${was.value}, now belongs to another length or angle`);
    return `N${place}`;
  });
  if (lost.length > 0) return { expression, stale: [...new Set(lost)].join('; ') };
  return { expression: renumbered, stale: [...new Set(changed)].join('; ') || undefined };
}

function numbersIn(text: string, { semantics }: Clauses): Given[] {
  const inClauses = givensOf(semantics).map(({ value }) => value);
  return readWords(text, inClauses).numbers.map((value) => ({ value, of: [THE_TEXT] }));
}

/** The semantic clauses, with one stand-in for every point that `other` lacks: a renamed point is not a change. */
function withoutOwnNames({ semantics }: Clauses, other: Clauses): string[] {
  const shared = new Set([...other.structure, ...other.semantics].join(' ').match(POINT));
  return semantics.map((clause) => clause.replace(POINT, (name) => (shared.has(name) ? name : STAND_IN)));
}

/** The same for a clause with its sides, or the ends of a side, the other way round. */
function relationOf(clause: string): string {
  return clause.split(/\s+/).map(eitherWayRound).sort().join(' ');
}

function givensOf(semantics: string[]): Given[] {
  return semantics.flatMap((clause) => {
    const value = numberOfClause(clause);
    const of = equalSidesOf(clause).filter((side) => !isValue(side));
    return value === undefined ? [] : { value, of: of.map(eitherWayRound) };
  });
}

/** AB is BA. */
function eitherWayRound(side: string): string {
  return side.replace(/\S+$/, (joined) => {
    const points = splitPointNames(joined) ?? [joined];
    return [joined, points.toReversed().join('')].sort()[0] ?? joined;
  });
}

function sharesMeasure(a: Given, b: Given): boolean {
  return a.of.some((side) => b.of.includes(side));
}

/** For each old number its new place, or -1. The surest matches choose first. */
function match(old: Given[], fresh: Given[]): number[] {
  const places = old.map(() => -1);
  const taken = new Set<number>();
  const sameValue = (a: Given, b: Given): boolean => a.value === b.value;
  for (const fits of [(a: Given, b: Given) => sameValue(a, b) && sharesMeasure(a, b), sharesMeasure, sameValue]) {
    for (const [index, given] of old.entries()) {
      if (places[index] !== -1) continue;
      const place = fresh.findIndex((other, at) => !taken.has(at) && fits(given, other));
      places[index] = place;
      taken.add(place);
    }
  }
  return places;
}
