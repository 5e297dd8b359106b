import { only, sidesOf } from '../../common/lists.ts';
import { takeAdjectives, withAdjectives } from './adjectives.ts';
import { ATTRIBUTES, type Attribute, impliedOwner, roleFacts } from './attributes.ts';
import { byNoun } from './by-noun.ts';
import type { Cursor, Rule } from './cursor.ts';
import { objects } from './lists.ts';
import { lineThrough, lyingOn } from './lying.ts';
import { bareName, DETERMINERS, NOUNS, takeName, takeNames } from './nouns.ts';
import { all, call, factsOf, isShape, mentioned, named, type Phrase, paired, unnamed, withFacts } from './phrase.ts';
import { partsAfterNoun, possessions } from './possessions.ts';
import { takeThings, thing } from './things.ts';
import { pointsOf } from './tokens.ts';
import { describedLines } from './unnamed-lines.ts';

/** A noun phrase. It is several figures if it is plural. */
export function figures(cursor: Cursor): Phrase[] | undefined {
  const [isIndefinite, isOneOf] = [cursor.sees('a'), cursor.sees('one of')];
  cursor.skip('one of', 'each of', ...DETERMINERS);
  const found = cursor.read(
    extensions,
    vertices,
    contactPoint,
    secantLine,
    linesOfPoints,
    angleOfLines,
    anglesAt,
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
  // "One of the angles A and B" does not say which.
  if (!found || !first || (isOneOf && found.length > 1)) return undefined;
  cursor.skip('below', 'above', 'in each pair', ...(isShape(first) ? ['paper', 'sheet'] : []));
  // "The AC side".
  if (first.sort === 'line' && first.points.length === 2 && cursor.peek(1)?.kind !== 'name') cursor.take('side');
  cursor.attempt(appearance);
  if (first.points.length > 1) cursor.attempt(ofThing);
  // "∠3 at vertex C".
  if (/^Angle\(\d/.test(first.text)) cursor.readAfter(['at'], byNoun);
  // Three letters name an angle, whatever it is an angle of.
  if (first.sort === 'angle' && first.points.length === 3)
    cursor.attempt(() => cursor.readAfter(['of'], byNoun)?.[0]?.sort === 'polygon' || undefined);
  // "AB extended".
  if (
    first.sort === 'line' &&
    /^(?:extended|produced)$/.test(cursor.peek()?.written ?? '') &&
    cursor.peek(1)?.text !== 'to' &&
    cursor.take('extend')
  )
    return found.map((line) => ({ ...line, isExtension: true }));
  const facts = isShape(first)
    ? (cursor.attempt(() => ownedBy(cursor, found)) ?? cursor.attempt(() => bordersOf(cursor, first)))
    : undefined;
  // After "square ABCD", "a square" or "the square with side AC" is another one.
  const isAnother = first.sort === 'polygon' && (isIndefinite || facts) && antecedent(cursor, first) !== first;
  return isAnother ? undefined : [withFacts(first, facts ?? []), ...found.slice(1)];
}

/** "With bases AB and CD", "of radius 2". */
export function ownedBy(cursor: Cursor, owners: readonly Phrase[]): string[] | undefined {
  if (cursor.take(', each with', 'each with', 'with', 'whose', ', which has')) return possessions(cursor, owners);
  return cursor.take(', each of', 'each of', 'of') && !cursor.sees('the') && cursor.peek(1)?.kind !== 'name'
    ? possessions(cursor, owners)
    : undefined;
}

/** "The shaded region formed by the circle and the square" is still the region that is shaded. */
function bordersOf(cursor: Cursor, { text }: Phrase): readonly string[] | undefined {
  cursor.take(', which is', 'which is', 'that is');
  if (!text.startsWith('Shaded(') || !cursor.take('formed by', 'bounded by', 'enclosed by')) return undefined;
  const borders = cursor.separated(figures, ', and', 'and', ',').flat();
  return borders.length > 0 ? mentioned(borders).literals : undefined;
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
  const lines = isPlural ? objects(cursor, figures, true) : cursor.read(figures);
  return lines && extended(cursor, lines, isReversed !== undefined);
}

/** The lines' extensions, in the direction that "beyond B" or "backwards" may give. */
export function extended(cursor: Cursor, lines: readonly Phrase[], isReversed = false): Phrase[] {
  const isBackwards = cursor.take('backwards', 'backward', 'in the opposite direction', 'in reverse') || isReversed;
  const past = cursor.attempt(() => {
    const [end] = cursor.readAfter(['beyond', 'past', 'through'], figures)?.[0]?.points ?? [];
    return end && lines.every(({ points }) => points.includes(end)) ? end : undefined;
  });
  return lines.map((line) => ({
    ...line,
    points: (past ? line.points[0] === past : isBackwards) ? line.points.toReversed() : line.points,
    isExtension: true,
  }));
}

/** "The vertices A and B of ▱ABCD", "the three vertices of △ABC". */
function vertices(cursor: Cursor): Phrase[] | undefined {
  cursor.take('two', 'three', 'four');
  if (!cursor.take('vertex')) return undefined;
  const listed = cursor.sees('of') ? undefined : takeNames(cursor, NOUNS.point, true);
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

/** "Line segments APD and BPE" each name their points in order. */
function linesOfPoints(cursor: Cursor): Phrase[] | undefined {
  cursor.take('two', 'three', 'four', 'five');
  if (!cursor.take('segment', 'line', 'chord') || (cursor.peek()?.text.length ?? 0) < 3) return undefined;
  const one = (): Phrase[] | undefined => {
    const line = bareName(cursor);
    return line && line.points.length > 1 ? [lineThrough(line.points)] : undefined;
  };
  return objects(cursor, one, cursor.peek(-1)?.isPlural);
}

/** "The angle between lines AB and CD". Segments with a common end make the angle there. */
function angleOfLines(cursor: Cursor): Phrase[] | undefined {
  const isAcute = cursor.take('acute');
  const lines = cursor.take('angle between', 'angle formed by') ? objects(cursor, figures, true) : undefined;
  const [one, other] = lines ?? [];
  if (lines?.length !== 2 || !one || !other || lines.some(({ sort, points }) => sort !== 'line' || points.length !== 2))
    return undefined;
  const vertex = one.isUnbounded || isAcute ? undefined : one.points.find((point) => other.points.includes(point));
  const [a, b] = lines.flatMap(({ points }) => points.filter((point) => point !== vertex));
  const angle =
    vertex && a && b
      ? named('angle', 'Angle', [a, vertex, b])
      : unnamed('angle', 'Angle', `${one.text}, ${other.text}`);
  return [withFacts(angle, factsOf(lines))];
}

/** "The angles at B and C", "the right angle at A", "the angle marked x". */
function anglesAt(cursor: Cursor): Phrase[] | undefined {
  cursor.take('marked');
  const adjectives = takeAdjectives(cursor);
  const isPlural = cursor.peek()?.isPlural ?? false;
  if (!cursor.take('angle')) return undefined;
  const isMarked =
    cursor.take('marked with', 'marked', 'labelled', 'labeled', 'denoted by') ?? cursor.peek(-2)?.text === 'marked';
  if (!isMarked && !cursor.take('at the vertex', 'at vertex', 'at point', 'at')) return undefined;
  return all(
    takeNames(cursor, NOUNS.angle, isPlural)?.map((angle) => withAdjectives(angle, adjectives)) ?? [undefined],
  );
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
  return all([figure && withAdjectives(figure, adjectives)]);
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

/** What "on BC" says after "the height AD" or "the median AD", and "on AC and AB" after two of them. */
export function sideFacts(cursor: Cursor, { role }: Attribute, parts: Phrase[]): string[] | undefined {
  const isHeight = role === 'IsAltitudeOf';
  if (!(isHeight || role === 'IsMedianOf' || role === 'IsMidsegmentOf') || !cursor.take('on', 'to', 'of'))
    return undefined;
  const sides = parts.length > 1 ? objects(cursor, figures, true) : cursor.read(figures);
  cursor.take('side');
  if (sides?.length !== parts.length || [...sides, ...parts].some(({ sort }) => sort !== 'line')) return undefined;
  const facts = paired(parts, sides).map(([part, side]) => {
    const foot = part.points[1];
    return foot && (isHeight ? call('Perpendicular', part, side) : call('IsMidpointOf', foot, side));
  });
  return all([...factsOf(sides), ...facts]);
}

/** "The three sides of △ABC". */
function allSides(cursor: Cursor): Phrase[] | undefined {
  if (!cursor.take('three side', 'four side')) return undefined;
  const owner = cursor.take('of') ? cursor.read(figures)?.[0] : cursor.topic;
  if (owner?.sort !== 'polygon' || owner.points.length < 3) return undefined;
  return sidesOf(owner.points).map((ends) => withFacts(named('line', 'Line', ends), mentioned([owner]).literals));
}

/** "The rectangle" is the one that the text has named, if it has named one. */
export function antecedent({ said }: Cursor, shape: Phrase | undefined): Phrase | undefined {
  const kind = /(\w+)\(\$\)/.exec(shape?.text ?? '')?.[1];
  const named = kind && only([...new Set([...said].join().match(new RegExp(`${kind}\\([^()$]*\\)`, 'g')))]);
  if (!shape || !named) return shape;
  const points = named.slice(kind.length + 1, -1).split(', ');
  return { ...shape, text: shape.text.replace(`${kind}($)`, named), points };
}

/** "The diagonals of rhombus FGHJ" are FH and GJ. */
function diagonals(cursor: Cursor): Phrase[] | undefined {
  cursor.take('two');
  if (!cursor.peek()?.isPlural || !cursor.take('diagonal')) return undefined;
  const owner = antecedent(cursor, cursor.take('of') ? cursor.read(figures)?.[0] : cursor.topic);
  if (owner?.points.length !== 4) return undefined;
  const [a, b, c, d] = owner.points as [string, string, string, string];
  return [named('line', 'Line', [a, c]), named('line', 'Line', [b, d])].map((line) =>
    withFacts(line, [owner.text, ...roleFacts(ATTRIBUTES.diagonal, line, owner)]),
  );
}
