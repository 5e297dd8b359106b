import { firstResult } from '../../common/lists.ts';
import { ATTRIBUTES, impliedOwner, isRound, roleFacts, takeAttribute } from './attributes.ts';
import { type Cursor, MAX_ITEMS } from './cursor.ts';
import { figures, figuresOrLetter, sideFacts } from './figures.ts';
import {
  between,
  extension,
  incidence,
  intersection,
  meetingAt,
  oppositeRays,
  passage,
  straightLine,
  transversal,
} from './incidences.ts';
import { kind, similarKind } from './kinds.ts';
import { subjects as listOfSubjects, objects } from './lists.ts';
import { DETERMINERS } from './nouns.ts';
import { partOfShape } from './parts-of-shapes.ts';
import {
  type Clause,
  call,
  canPair,
  compose,
  factsOf,
  isShape,
  mentioned,
  OPEN,
  type Phrase,
  paired,
} from './phrase.ts';
import { possessions } from './possessions.ts';
import {
  angleSum,
  bisection,
  enclosure,
  equalInSize,
  type Predication,
  reflection,
  rightAngled,
  symmetricRelation,
  tangency,
  verticalAngles,
} from './relations.ts';
import { center, footOfPerpendicular, trisection } from './special-points.ts';
import { pointsOf, type TextToken } from './tokens.ts';

export const ADVERBS = ['all', 'both', 'each', 'also', 'respectively', 'must', 'just', 'exactly', 'happens to'];

const CENTRES = {
  median: 'IsCentroidOf',
  bisector: 'IsIncenterOf',
  perpendicular_bisector: 'IsCircumcenterOf',
  altitude: 'IsOrthocenterOf',
} as const;

/** Figures, then one or more things said of them: "EG bisects ∠BEF and intersects CD at G". */
export function statement(cursor: Cursor): Clause | undefined {
  // A question puts the verb first: "For what x is ABCD a kite?"
  // "The x that makes ABCD a kite" also states that ABCD is a kite.
  const isInverted =
    /^makes?$/.test(cursor.peek(-1)?.text ?? '') ||
    (cursor.peek(-1)?.kind === 'letter' && cursor.take('is', 'will', 'must', 'would') !== undefined);
  const subjects = cursor.attempt(lineAndCircle) ?? cursor.attempt(eachOf) ?? listOfSubjects(cursor, figuresOrLetter);
  const first = subjects && firstOf(cursor, subjects, isInverted ? [complement, verbPhrase] : [verbPhrase, gapped]);
  if (!subjects || !first) return undefined;
  return { ...first, literals: [...factsOf(subjects), ...first.literals, ...furtherStatements(cursor, subjects)] };
}

/** "Each of △PQR and △STU" takes a singular verb. */
function eachOf(cursor: Cursor): Phrase[] | undefined {
  return cursor.take('each of') ? objects(cursor, figures, true) : undefined;
}

/** Subjects of two sorts, which no other list allows: "AB and ⊙O are tangent", "CD and ⊙O meet at E". */
function lineAndCircle(cursor: Cursor): Phrase[] | undefined {
  const first = cursor.read(figures);
  const pair = first && cursor.take('and') ? [...first, ...(cursor.read(figures) ?? [])] : [];
  const isMixed = pair.length === 2 && pair.some(isRound) && pair.some(({ sort }) => sort === 'line');
  return isMixed && cursor.sees('is tangent', 'intersect at', 'touch') ? pair : undefined;
}

/** What else is said of the same subjects: ", and it meets CD at G", "to meet ⊙O at D". */
export function furtherStatements(cursor: Cursor, subjects: Phrase[]): string[] {
  const further = cursor.repeat(() => {
    const last = cursor.peek(-1);
    const isJoined = cursor.take(', respectively , and', ', and', 'and', ',');
    // In "AD ⊥ BC, which is a diameter", the diameter is BC.
    if (cursor.sees('which is', 'that is') && last && isLike(last, subjects)) return undefined;
    const isResumed = cursor.take('it', 'they', 'which', 'that', 'to', 'so that it');
    if (cursor.read(invertedStatement)) return undefined;
    if (!isJoined || cursor.sees('intersect'))
      return firstOf(cursor, subjects, [
        intersection,
        passage,
        ...(isResumed && isResumed !== 'to' ? [verbPhrase] : []),
      ]);
    return firstOf(cursor, subjects, cursor.sees('a', 'the') ? [secondRole, meetingAt] : [verbPhrase, meetingAt]);
  });
  return further.flatMap(({ literals }) => literals);
}

/** Whether the word could stand for a figure of the subjects' sort. */
function isLike(word: TextToken, subjects: readonly Phrase[]): boolean {
  return word.kind === 'name'
    ? subjects.some(({ points }) => points.length === pointsOf(word).length)
    : subjects.some(isShape);
}

/** The part comes last: "the diameter of ⊙O is AB", "the center of the circle is O", "the points of tangency are A and B". */
export function invertedStatement(cursor: Cursor): Clause | undefined {
  const from = cursor.at;
  const verb = cursor.tokens.slice(from, from + MAX_ITEMS).findIndex(({ text }) => text === 'is');
  if (
    verb < 2 ||
    !cursor.sees('the') ||
    cursor.tokens.slice(from, from + verb).some(({ text }) => /^(?:length|measure|,)$/.test(text))
  )
    return undefined;
  cursor.at = from + verb + 1;
  cursor.take('respectively');
  const named = objects(cursor, figures);
  const end = cursor.at;
  if (!named?.every(({ points }) => points.length > 0) || cursor.sees('+', '-', '*', '/')) return undefined;
  cursor.at = from;
  const clause = firstOf(cursor, named, [tangency, role, center, incidence]);
  if (cursor.at !== from + verb) return undefined;
  cursor.at = end;
  return clause;
}

/** "The medians of △ABC meet at G" names a centre of the triangle. */
export function concurrence(cursor: Cursor): Clause | undefined {
  cursor.skip('the', 'three');
  const centre = cursor.takeFrom(CENTRES);
  const [triangle] = (cursor.take('of') ? cursor.read(figures) : cursor.topic && [cursor.topic]) ?? [];
  cursor.skip('all');
  const [point] = cursor.readAfter(['intersect at', 'is concurrent at'], figures) ?? [];
  const isOfTriangle = centre && point && triangle?.text.includes('Triangle');
  return isOfTriangle && triangle ? { literals: [call(centre, point, triangle)], topic: triangle } : undefined;
}

function firstOf(cursor: Cursor, subjects: Phrase[], options: Predication[]): Clause | undefined {
  return firstResult(options, (option) => cursor.attempt(() => option(cursor, subjects)));
}

const verbPhrase: Predication = (cursor, subjects) => {
  cursor.skip(...ADVERBS);
  if (cursor.take('is')) return complement(cursor, subjects);
  if (cursor.sees('a', 'the')) return undefined;
  return firstOf(cursor, subjects, [
    bisection,
    trisection,
    symmetricRelation,
    angleSum,
    intersection,
    passage,
    possession,
    incidence,
    enclosure,
    tangency,
  ]);
};

/** "ABCD is a rectangle and PQRS a square", "with X between A and Y". */
const gapped: Predication = (cursor, subjects) => {
  const isNamed = subjects.every(({ points }) => points.length > 0) && cursor.peek(-1)?.kind === 'name';
  const isGap = isNamed && subjects.length === 1 && /^(?:and|with)$/.test(cursor.peek(-2)?.text ?? '');
  return isGap && cursor.sees('a', 'the', 'between') ? complement(cursor, subjects) : undefined;
};

const complement: Predication = (cursor, subjects) => {
  cursor.skip(...ADVERBS);
  return firstOf(cursor, subjects, [
    tangency,
    partOfShape,
    straightLine,
    role,
    footOfPerpendicular,
    extension,
    reflection,
    rightAngled,
    equalInSize,
    center,
    transversal,
    between,
    oppositeRays,
    enclosure,
    incidence,
    angleSum,
    verticalAngles,
    exteriorAngle,
    similarKind,
    symmetricRelation,
    correspondence,
    kind,
    shown,
  ]);
};

const possession: Predication = (cursor, subjects) => {
  if (!cursor.take('has')) return undefined;
  const literals = possessions(cursor, subjects);
  if (literals) return { literals, topic: subjects.find(isShape) };
  // "Quadrilateral ABCD has AB = 3" goes on with a clause of its own.
  const isBeforeClause = cursor.tokens
    .slice(cursor.at + 1, cursor.at + 4)
    .some(({ text }) => /^(?:=|parallel|perpendicular)$/.test(text));
  return isBeforeClause && subjects.every(isShape) ? mentioned(subjects) : undefined;
};

/** The order of the corners in "△ABC ≅ △DEF" has said so already. */
const correspondence: Predication = (cursor) =>
  cursor.take('the corresponding vertex', 'corresponding vertex', 'corresponding point') ? { literals: [] } : undefined;

/** The three letters of an exterior angle say all that there is to say. */
const exteriorAngle: Predication = (cursor, subjects) => {
  if (subjects.some(({ points }) => points.length === 1)) return undefined;
  cursor.skip(...DETERMINERS);
  const owner = cursor.readAfter(['exterior angle of', 'outer angle of'], figures);
  return owner && mentioned(owner);
};

/** "Is drawn in a circle", "are arranged". Where things are is for the diagram to show. */
const shown: Predication = (cursor, subjects) => {
  if (!cursor.take('shown', 'given', 'draw', 'placed', 'arranged', 'positioned', 'adjacent', 'coplanar'))
    return undefined;
  const around = cursor.attempt(() => {
    const found = cursor.readAfter(['in', 'into', 'inside', 'within', 'outside', 'to form', 'to'], figures);
    return found?.every(isShape) ? found : undefined;
  });
  return mentioned([...subjects, ...(around ?? [])]);
};

/** "A median of △ABC", "the midpoints of the legs", "diameters". */
const role: Predication = (cursor, subjects) => {
  cursor.skip(...DETERMINERS, 'two', 'three', 'second', 'another');
  const relation =
    subjects.length === 2 && cursor.takeFrom({ parallel: 'Parallel', perpendicular: 'Perpendicular' } as const);
  const attribute = takeAttribute(cursor);
  if (!attribute?.role || attribute.sort !== subjects[0]?.sort) return undefined;
  const onSide = cursor.attempt(() => sideFacts(cursor, attribute, subjects));
  if (onSide) return { literals: onSide, topic: cursor.topic };
  cursor.take('line');
  const from = cursor.at;
  const owners = cursor.take('of', 'in')
    ? (cursor.attempt(() => objects(cursor, figures)) ?? cursor.read(partOfTopic))
    : [impliedOwner(attribute, cursor.topic)];
  if (!owners || !canPair(subjects, owners)) return undefined;
  // "The midpoints of the three sides" does not say which is on which.
  if (attribute === ATTRIBUTES.midpoint && cursor.tokens.slice(from, cursor.at).some(({ text }) => text === 'three'))
    return { literals: subjects.map((point) => call('IsMidpointOf', point, call('Line', OPEN))), topic: cursor.topic };
  const literals = paired(subjects, owners).flatMap(([part, owner]) => roleFacts(attribute, part, owner));
  return { literals: [...literals, ...(relation ? [call(relation, ...subjects)] : [])], topic: owners.find(isShape) };
};

/** "… and an angle bisector", but not "… and the diameter is 5". */
const secondRole: Predication = (cursor, subjects) => {
  const clause = role(cursor, subjects);
  return cursor.sees('is', '=', 'intersect', 'has') || cursor.peek()?.kind === 'name' ? undefined : clause;
};

/** "The legs", "the sides of △ABC". */
function partOfTopic(cursor: Cursor): Phrase[] | undefined {
  cursor.skip(...DETERMINERS, 'their', 'respective');
  const attribute = takeAttribute(cursor);
  if (!attribute?.size) return undefined;
  const owner = cursor.take('of') ? cursor.read(figures)?.[0] : impliedOwner(attribute, cursor.topic);
  return owner && [{ ...compose(attribute.size, owner), sort: 'line' }];
}
