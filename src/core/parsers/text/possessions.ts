import { cornersOf } from '../../common/lists.ts';
import type { PredicateName } from '../../language/predicates.ts';
import { dimensions, plainArithmetic } from './arithmetic.ts';
import { ATTRIBUTES, type Attribute, isRound, roleFacts, sizeOfOwner, takeAttribute } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { objects } from './lists.ts';
import { bareName, DETERMINERS, NOUNS, takeNames } from './nouns.ts';
import { all, call, canPair, compose, neighbours, type Phrase, paired } from './phrase.ts';
import { equality } from './sizes.ts';

/** After one of these, a part is the subject of a clause of its own. */
const VERBS = ['=', 'is', 'intersect', 'parallel', 'perpendicular', 'on', 'has', 'both', 'each'];

/** What follows "has" or "with": "a radius of 10", "5-centimeter sides", "bases RV and ST and median MN". */
export function possessions(cursor: Cursor, owners: readonly Phrase[]): string[] | undefined {
  const bare = owners.map((owner) => ({ ...owner, facts: [] }));
  const one = (): string[] | undefined => {
    cursor.skip(...DETERMINERS);
    return (
      cursor.attempt(() => ownCentre(cursor, bare)) ??
      cursor.attempt(() => rightCorner(cursor, bare)) ??
      cursor.attempt(() => assignedPart(cursor, bare)) ??
      cursor.attempt(() => namedPart(cursor, bare)) ??
      cursor.attempt(() => dimensionsPossessed(cursor, bare)) ??
      cursor.attempt(() => sizesPossessed(cursor, bare))
    );
  };
  const items = cursor.separated(one, ', and', 'and', ',');
  return items.length > 0 ? items.flat() : undefined;
}

/** "Center O", of a circle that has its name from it already. */
function ownCentre(cursor: Cursor, owners: readonly Phrase[]): string[] | undefined {
  const centres = cursor.take('center at', 'center') && takeNames(cursor, NOUNS.point, owners.length > 1);
  return centres && paired(owners, centres).every(([{ points }, centre]) => `${points}` === `${centre.points}`)
    ? []
    : undefined;
}

/** "A right angle at B", "right angles at A and D". */
function rightCorner(cursor: Cursor, [owner]: readonly Phrase[]): string[] | undefined {
  const isPlural = cursor.peek(1)?.isPlural ?? false;
  const vertices = cursor.take('right angle at') ? takeNames(cursor, NOUNS.point, isPlural) : undefined;
  return owner && all(vertices?.map((vertex) => rightAngleAt(owner, vertex)) ?? [undefined]);
}

export function rightAngleAt({ points }: Phrase, vertex: Phrase): string | undefined {
  const corner = cornersOf(points).find(([, middle]) => middle === vertex.points[0]);
  return corner && call('RightAngle', call('Angle', ...corner));
}

/** "AB as its diameter". */
function assignedPart(cursor: Cursor, [owner]: readonly Phrase[]): string[] | undefined {
  cursor.skip('line', 'segment', 'side');
  const part = bareName(cursor);
  const attribute = part && cursor.take('as the', 'as its', 'as a', 'as') ? takeAttribute(cursor) : undefined;
  return owner && part && attribute && roleFacts(attribute, part, owner);
}

function namedPart(cursor: Cursor, owners: readonly Phrase[]): string[] | undefined {
  const found = partsAfterNoun(cursor);
  if (!found || cursor.sees(...VERBS)) return undefined;
  // A circle has no sides, so "in a circle with side AD" goes on about something else.
  if (found.attribute === ATTRIBUTES.side && owners.some(isRound)) return undefined;
  return paired(found.parts, owners).flatMap(([part, owner]) => [
    ...part.facts,
    ...roleFacts(found.attribute, part, owner),
  ]);
}

/** "Chords AC and DF", "parallel sides AB and CD". */
export function partsAfterNoun(cursor: Cursor): { attribute: Attribute; parts: Phrase[] } | undefined {
  cursor.take('two', 'lower', 'upper');
  const relation = cursor.takeFrom({ parallel: 'Parallel', perpendicular: 'Perpendicular' } as const);
  const isPlural = cursor.peek()?.isPlural ?? false;
  const attribute = takeAttribute(cursor);
  // "The sides of AB and AC" are those sides.
  if (attribute === ATTRIBUTES.side && cursor.peek(1)?.text.length === 2 && cursor.peek(1)?.kind === 'name')
    cursor.take('of');
  const parts = attribute?.sort && takeNames(cursor, NOUNS[attribute.sort], isPlural);
  // In "radius r" the letter is a length.
  if (!attribute || !parts?.[0]?.points.length || (relation && parts.length !== 2)) return undefined;
  return { attribute, parts: parts.map((part) => ({ ...part, facts: relation ? [call(relation, ...parts)] : [] })) };
}

/** "Dimensions 8 by 10". */
function dimensionsPossessed(cursor: Cursor, [owner, more]: readonly Phrase[]): string[] | undefined {
  const sides = cursor.readAfter(['dimensions', 'measure'], dimensions);
  return owner && !more ? sides?.map((side) => equality(compose('SideOf', owner), side)) : undefined;
}

/** "A radius of 10", "lengths 3 and 4" of two owners, "equal areas". */
function sizesPossessed(cursor: Cursor, owners: readonly Phrase[]): string[] | undefined {
  const areEqual = cursor.take('equal', 'same');
  const before = cursor.read(plainArithmetic);
  const isPlural = cursor.peek()?.isPlural || owners.some(({ text }) => cursor.descriptions.of(text).several);
  const size = takeSize(cursor);
  if (!size) return undefined;
  const sizes = owners.map((owner) => sizeOfOwner(size, owner));
  if (areEqual) return sizes.length > 1 ? neighbours(sizes).map((pair) => equality(...pair)) : undefined;
  if (!before) cursor.skip('of', 'with', 'length', 'measure', 'is', 'equal to', '=');
  const value = (): Phrase[] | undefined => {
    const found = cursor.read(plainArithmetic);
    return found && !cursor.sees('=') ? [found] : undefined;
  };
  const values = before ? [before] : objects(cursor, value, owners.length > 1 || isPlural);
  cursor.take('long');
  if (values && values.length > 1 && owners.length === 1 && !isPlural) return undefined;
  const goesOn = cursor.sees(',', 'and') && cursor.peek(1)?.kind === 'number' && cursor.peek(2)?.kind !== 'name';
  if (!values || goesOn || cursor.sees('=') || !canPair(owners, values)) return undefined;
  // "Legs 5 and 12" gives one measure both values. The diagram tells which leg is which.
  return paired(sizes, values).map((pair) => equality(...pair));
}

function takeSize(cursor: Cursor): PredicateName | undefined {
  return cursor.takeFrom({ length: 'LengthOf', measure: 'MeasureOf' } as const) ?? takeAttribute(cursor)?.size;
}
