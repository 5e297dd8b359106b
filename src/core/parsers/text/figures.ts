import { sidesOf } from '../../common/lists.ts';
import { plainArithmetic } from './arithmetic.ts';
import { ATTRIBUTES, type Attribute, impliedOwner, roleFacts, takeAttribute } from './attributes.ts';
import type { Cursor, Rule } from './cursor.ts';
import { objects } from './lists.ts';
import { lyingOn } from './lying.ts';
import { bareName, DETERMINERS, NOUNS, type Noun, qualified, takeAdjectives, takeName, takeNoun } from './nouns.ts';
import {
  call,
  compose,
  isShape,
  mentioned,
  named,
  neighbours,
  type Phrase,
  paired,
  unnamed,
  withFacts,
} from './phrase.ts';
import { takeThings, thing } from './things.ts';
import { pointsOf } from './tokens.ts';
import { describedLines } from './unnamed-lines.ts';

const PLACES = [
  'shown below',
  'shown above',
  'shown',
  'below',
  'above',
  'at the right',
  'at the left',
  'at right',
  'in each pair',
  'in the figure',
];

/** A noun phrase. It is several figures if it is plural. */
export function figures(cursor: Cursor): Phrase[] | undefined {
  cursor.skip('one of', ...DETERMINERS);
  const found = cursor.read(
    extensions,
    vertices,
    contactPoint,
    secantLine,
    namedParts,
    described,
    namedCentre,
    inscribedPolygon,
    circleOfPolygon,
    allSides,
    diagonals,
    byNoun,
    byName,
    thing,
  );
  const [first] = found ?? [];
  if (!found || !first) return undefined;
  cursor.skip(...PLACES, ...(isShape(first) ? ['paper', 'sheet'] : []));
  // "The AC side".
  if (first.sort === 'line' && first.points.length === 2 && cursor.peek(1)?.kind !== 'name') cursor.take('side');
  cursor.attempt(appearance);
  if (first.points.length > 1) cursor.attempt(ofThing);
  // Three letters name an angle, whatever it is an angle of.
  if (first.sort === 'angle' && first.points.length === 3)
    cursor.attempt(() => cursor.readAfter(['of'], byNoun)?.[0]?.sort === 'polygon' || undefined);
  const facts = cursor.attempt(() =>
    isShape(first) && cursor.take('with', 'whose') ? possessions(cursor, first) : undefined,
  );
  return [withFacts(first, facts ?? []), ...found.slice(1)];
}

/** Also `l` and `m`, which can only be lines where a line is expected. */
export function figuresOrLetter(cursor: Cursor): Phrase[] | undefined {
  const letter = cursor.read(figures) ?? cursor.attempt(() => takeName(cursor, NOUNS.line));
  return letter && [letter].flat();
}

/** Skips a remark such as "that appear to be tangent", which adds nothing that a literal could say. */
function appearance(cursor: Cursor): true | undefined {
  if (!cursor.take('that appear', 'which appear')) return undefined;
  cursor.take('to is');
  cursor.takeKind('word');
  if (cursor.take('to')) cursor.read(figures);
  return true;
}

/** Skips the end of "the diameter AD of this lake", since no literal can say what real object a line belongs to. */
function ofThing(cursor: Cursor): true | undefined {
  return (cursor.take('of the', 'of this') && takeThings(cursor).length > 0 && cursor.sees('is', '=')) || undefined;
}

/** "The extension of AB", "the extended lines of BA and CD". */
function extensions(cursor: Cursor): Phrase[] | undefined {
  const isPlural = cursor.peek()?.isPlural;
  const isReversed = cursor.take('reverse', 'backward');
  if (!cursor.take('extension of', 'extension line of')) return undefined;
  return (isPlural ? objects(cursor, figures, true) : cursor.read(figures))?.map((line) => ({
    ...line,
    points: isReversed ? line.points.toReversed() : line.points,
    isExtension: true,
  }));
}

/** "The vertices A and B of ▱ABCD", "the three vertices of △ABC". */
function vertices(cursor: Cursor): Phrase[] | undefined {
  cursor.take('two', 'three', 'four');
  if (!cursor.take('vertex')) return undefined;
  const listed = cursor.sees('of') ? undefined : names(cursor, NOUNS.point, true);
  const [owner] = cursor.readAfter(['of'], figures) ?? [];
  if (owner?.sort !== 'polygon' || owner.points.length < 3) return undefined;
  return (listed ?? owner.points.map((point) => named('point', 'Point', [point]))).map((point) =>
    withFacts(point, mentioned([owner]).literals),
  );
}

/** "The tangent point C". */
function contactPoint(cursor: Cursor): Phrase[] | undefined {
  const point = cursor.take('contact') ? takeName(cursor, NOUNS.point) : undefined;
  return point && [withFacts(point, lyingOn(point, impliedOwner(ATTRIBUTES.tangent, cursor.topic)))];
}

/** "The secant PAB" is the line from P through A to B. */
function secantLine(cursor: Cursor): Phrase[] | undefined {
  const name = cursor.take('secant line', 'secant') ? cursor.takeKind('name') : undefined;
  const [from, near, far, more] = name ? pointsOf(name) : [];
  if (!from || !near || !far || more) return undefined;
  const [circle = impliedOwner(ATTRIBUTES.secant, cursor.topic)] = (cursor.take('of') && cursor.read(figures)) || [];
  const line = named('line', 'Line', [from, far]);
  return [
    withFacts(line, [
      call('PointLiesOnLine', near, line),
      ...[near, far].map((point) => call('PointLiesOnCircle', point, circle)),
    ]),
  ];
}

/** "The center O". */
function namedCentre(cursor: Cursor): Phrase[] | undefined {
  const point = cursor.take('center of the circle', 'center') ? takeName(cursor, NOUNS.point) : undefined;
  return point && [point];
}

/** "The inscribed pentagon ABCDE of ⊙O". */
function inscribedPolygon(cursor: Cursor): Phrase[] | undefined {
  const [polygon] = cursor.readAfter(['inscribed'], byNoun) ?? [];
  const [circle] = (polygon?.sort === 'polygon' && cursor.take('of') && cursor.read(figures)) || [];
  return polygon && circle?.sort === 'circle'
    ? [withFacts(polygon, [call('InscribedIn', polygon, circle)])]
    : undefined;
}

/** "The inscribed circle ⊙O of △ABC". */
function circleOfPolygon(cursor: Cursor): Phrase[] | undefined {
  const name = cursor.takeFrom({ incircle: 'InscribedIn', circumcircle: 'CircumscribedTo' } as const);
  if (!name) return undefined;
  const isIts = cursor.peek(-2)?.text === 'its';
  cursor.take('circle');
  const circle = takeName(cursor, NOUNS.circle) ?? ATTRIBUTES.radius.owner;
  const [polygon] = isIts ? [cursor.topic] : (cursor.readAfter(['of'], figures) ?? []);
  return polygon?.sort === 'polygon' ? [withFacts(circle, [call(name, circle, polygon)])] : undefined;
}

const described: Rule<Phrase[]> = (cursor) => describedLines(cursor, figuresOrLetter);

function byName(cursor: Cursor): Phrase[] | undefined {
  const adjectives = takeAdjectives(cursor);
  const figure = bareName(cursor);
  return figure && [qualified(figure, adjectives)];
}

/** "Isosceles triangle ABC", "circles J and K", "the shaded region", "the pair of similar figures". */
function byNoun(cursor: Cursor): Phrase[] | undefined {
  const count = cursor.take('pair of', 'two', 'three', 'four', 'five');
  const likeness = cursor.takeFrom({ similar: 'Similar', congruent: 'Congruent', parallel: 'Parallel' } as const);
  const adjectives = takeAdjectives(cursor);
  const isPlural = cursor.peek()?.isPlural ?? false;
  // "The blue" leaves its noun to "the green figure".
  const noun = takeNoun(cursor) ?? (adjectives.length > 0 && cursor.sees('to') ? NOUNS.figure : undefined);
  if (!noun) return undefined;
  const isSeveral = count !== undefined || (isPlural && (likeness !== undefined || areCompared(cursor)));
  const tags = isSeveral ? ['$1', '$2', '$3'].slice(0, count === 'three' ? 3 : 2) : ['$'];
  const found = names(cursor, noun, isPlural) ?? cursor.attempt(() => centred(cursor, noun));
  if (!found && cursor.peek()?.kind === 'name') return undefined;
  const group = (found ?? tags.map((tag) => unnamed(noun.sort, noun.name, tag))).map((each) =>
    qualified(each, adjectives),
  );
  const facts = likeness ? neighbours(group).map((pair) => call(likeness, ...pair)) : [];
  return group.map((each) => withFacts(each, facts));
}

/** "The triangles shown are similar" speaks of two. */
function areCompared({ tokens, at }: Cursor): boolean {
  const ahead = tokens.slice(at, at + 6).map(({ text }) => text);
  return /^[a-z ]*\bis (?:similar|congruent)/.test(ahead.join(' '));
}

/** "A circle with center O". */
function centred(cursor: Cursor, noun: Noun): Phrase[] | undefined {
  const isCentred =
    noun.sort === 'circle' && cursor.take('with center', 'with the center', 'centered at', 'centred at');
  return isCentred ? names(cursor, noun, false) : undefined;
}

function names(cursor: Cursor, noun: Noun, isPlural: boolean): Phrase[] | undefined {
  const one = (): Phrase[] | undefined => {
    if (noun.sort === 'line') cursor.take('line', 'segment');
    const figure = takeName(cursor, noun);
    return figure && [figure];
  };
  // Translations drop the plural, as in "the bisector BD and CD of △ABC".
  const isList =
    isPlural || (cursor.peek(1)?.text === 'and' && cursor.peek(2)?.kind === 'name' && cursor.peek(3)?.text === 'of');
  return cursor.attempt(() => (isList ? objects(cursor, one, true) : one()));
}

/** "Chords AC and DF", "median HE of trapezoid CDFG". */
function namedParts(cursor: Cursor): Phrase[] | undefined {
  const found = partsAfterNoun(cursor);
  if (!found) return undefined;
  const { attribute, parts } = found;
  const onSide = cursor.attempt(() => sideFacts(cursor, attribute, parts));
  if (onSide) return parts.map((part) => withFacts(part, onSide));
  const owners = cursor.readAfter(attribute === ATTRIBUTES.tangent ? ['of', 'to'] : ['of'], figures);
  return paired(parts, owners ?? [impliedOwner(attribute, cursor.topic)]).map(([part, owner]) =>
    withFacts(part, roleFacts(attribute, part, owner)),
  );
}

/** What "on BC" says after "the height AD" or "the median AD". */
export function sideFacts(cursor: Cursor, { role }: Attribute, [part]: Phrase[]): string[] | undefined {
  const isHeight = role === 'IsAltitudeOf';
  if (!(isHeight || role === 'IsMedianOf' || role === 'IsMidsegmentOf') || !cursor.take('on', 'to', 'of'))
    return undefined;
  const [side] = cursor.read(figures) ?? [];
  cursor.take('side');
  const foot = part?.points[1];
  if (side?.sort !== 'line' || !part || !foot) return undefined;
  return [...side.facts, isHeight ? call('Perpendicular', part, side) : call('IsMidpointOf', foot, side)];
}

function partsAfterNoun(cursor: Cursor): { attribute: Attribute; parts: Phrase[] } | undefined {
  cursor.take('two', 'lower', 'upper');
  const isPlural = cursor.peek()?.isPlural ?? false;
  const attribute = takeAttribute(cursor);
  // "The sides of AB and AC" are those sides.
  if (attribute === ATTRIBUTES.side && cursor.peek(1)?.text.length === 2 && cursor.peek(1)?.kind === 'name')
    cursor.take('of');
  const parts = attribute?.sort && names(cursor, NOUNS[attribute.sort], isPlural);
  // In "radius r" the letter is a length.
  return attribute && parts?.[0]?.points.length ? { attribute, parts } : undefined;
}

/** "The three sides of △ABC". */
function allSides(cursor: Cursor): Phrase[] | undefined {
  if (!cursor.take('three side', 'four side')) return undefined;
  const owner = cursor.take('of') ? cursor.read(figures)?.[0] : cursor.topic;
  if (owner?.sort !== 'polygon' || owner.points.length < 3) return undefined;
  return sidesOf(owner.points).map((ends) => withFacts(named('line', 'Line', ends), mentioned([owner]).literals));
}

/** "The diagonals of rhombus FGHJ" are FH and GJ. */
function diagonals(cursor: Cursor): Phrase[] | undefined {
  cursor.take('two');
  if (!cursor.peek()?.isPlural || !cursor.take('diagonal')) return undefined;
  const owner = cursor.take('of') ? cursor.read(figures)?.[0] : cursor.topic;
  if (owner?.points.length !== 4) return undefined;
  const [a, b, c, d] = owner.points as [string, string, string, string];
  return [named('line', 'Line', [a, c]), named('line', 'Line', [b, d])].map((line) =>
    withFacts(line, [owner.text, ...roleFacts(ATTRIBUTES.diagonal, line, owner)]),
  );
}

/** What follows "has" or "with": "a radius of 10", "5-centimeter sides", "bases RV and ST and median MN". */
export function possessions(cursor: Cursor, owner: Phrase): string[] | undefined {
  const one = (): string[] | undefined => {
    cursor.skip(...DETERMINERS);
    const assigned = cursor.attempt(() => {
      cursor.skip('line', 'segment', 'side');
      const part = bareName(cursor);
      const attribute = part && cursor.take('as the', 'as its', 'as a', 'as') ? takeAttribute(cursor) : undefined;
      return part && attribute && roleFacts(attribute, part, { ...owner, facts: [] });
    });
    if (assigned) return assigned;
    const found = cursor.attempt(partsAfterNoun);
    if (!found) return cursor.attempt(() => sizePossessed(cursor, owner));
    // With a verb after it, the part is the subject of a clause of its own.
    if (cursor.sees('=', 'is', 'intersect')) return undefined;
    return found.parts.flatMap((part) => roleFacts(found.attribute, part, { ...owner, facts: [] }));
  };
  const items = cursor.separated(one, ', and', 'and', ',');
  return items.length > 0 ? items.flat() : undefined;
}

function sizePossessed(cursor: Cursor, owner: Phrase): string[] | undefined {
  const before = cursor.read(plainArithmetic);
  const size = cursor.takeFrom({ length: 'LengthOf', measure: 'MeasureOf' } as const) ?? takeAttribute(cursor)?.size;
  if (!before) cursor.skip('of', 'with', 'length', 'measure', 'is', 'equal to', '=');
  const value = before ?? cursor.read(plainArithmetic);
  return size && value && [call('Equals', compose(size, owner), value)];
}
