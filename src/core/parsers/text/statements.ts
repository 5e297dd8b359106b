import { impliedOwner, roleFacts, takeAttribute } from './attributes.ts';
import type { Cursor } from './cursor.ts';
import { figures, figuresOrLetter, possessions } from './figures.ts';
import { between, center, incidence, intersection, oppositeRays } from './incidences.ts';
import { subjects as listOfSubjects, objects } from './lists.ts';
import { DETERMINERS, figureOf, qualified, takeAdjectives, takeNoun } from './nouns.ts';
import {
  all,
  type Clause,
  call,
  compose,
  factsOf,
  isShape,
  neighbours,
  OPEN,
  type Phrase,
  paired,
  unnamed,
} from './phrase.ts';
import {
  angleSum,
  bisection,
  enclosure,
  type Predication,
  symmetricRelation,
  tangency,
  verticalAngles,
} from './relations.ts';

const ADVERBS = ['all', 'both', 'each', 'also', 'respectively', 'must'];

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
  const subjects = listOfSubjects(cursor, figuresOrLetter);
  const first = subjects && firstOf(cursor, subjects, isInverted ? [complement, verbPhrase] : [verbPhrase]);
  if (!subjects || !first) return undefined;
  const further = cursor.repeat(() => {
    if (!cursor.take(', and', 'and', ',')) return undefined;
    cursor.take('it', 'they');
    return firstOf(cursor, subjects, cursor.sees('a', 'the') ? [secondRole] : [verbPhrase]);
  });
  return { ...first, literals: [...factsOf(subjects), ...[first, ...further].flatMap(({ literals }) => literals)] };
}

/** "The medians of △ABC meet at G" names a centre of the triangle. */
export function concurrence(cursor: Cursor): Clause | undefined {
  cursor.skip('the', 'three');
  const centre = cursor.takeFrom(CENTRES);
  const [triangle] = (cursor.take('of') ? cursor.read(figures) : cursor.topic && [cursor.topic]) ?? [];
  cursor.skip('all');
  const [point] = (cursor.take('intersect at', 'is concurrent at') ? cursor.read(figures) : undefined) ?? [];
  const isOfTriangle = centre && point && triangle?.text.includes('Triangle');
  return isOfTriangle && triangle ? { literals: [call(centre, point, triangle)], topic: triangle } : undefined;
}

function firstOf(cursor: Cursor, subjects: Phrase[], options: Predication[]): Clause | undefined {
  for (const option of options) {
    const clause = cursor.attempt(() => option(cursor, subjects));
    if (clause) return clause;
  }
  return undefined;
}

const verbPhrase: Predication = (cursor, subjects) => {
  cursor.skip(...ADVERBS);
  if (cursor.take('is')) return complement(cursor, subjects);
  if (cursor.sees('a', 'the')) return undefined;
  return firstOf(cursor, subjects, [
    symmetricRelation,
    angleSum,
    bisection,
    intersection,
    possession,
    incidence,
    enclosure,
    tangency,
  ]);
};

const complement: Predication = (cursor, subjects) => {
  cursor.skip(...ADVERBS);
  return firstOf(cursor, subjects, [
    tangency,
    role,
    center,
    between,
    oppositeRays,
    enclosure,
    incidence,
    angleSum,
    verticalAngles,
    similarKind,
    symmetricRelation,
    kind,
    shown,
  ]);
};

const possession: Predication = (cursor, subjects) => {
  if (!cursor.take('has')) return undefined;
  const from = cursor.at;
  const facts = subjects.map((subject) => {
    cursor.at = from;
    return possessions(cursor, subject);
  });
  const literals = all(facts)?.flat();
  return literals && { literals, topic: subjects.find(({ sort }) => sort === 'circle') };
};

const shown: Predication = (cursor, subjects) =>
  cursor.take('shown', 'given', 'drawn') ? mentioned(subjects) : undefined;

/** "A median of △ABC", "the midpoints of the legs", "diameters". */
const role: Predication = (cursor, subjects) => {
  cursor.skip(...DETERMINERS, 'two', 'three');
  const attribute = takeAttribute(cursor);
  if (!attribute?.role || attribute.sort !== subjects[0]?.sort) return undefined;
  const owners =
    cursor.take('of') || (!cursor.sees('in the figure') && cursor.take('in'))
      ? (cursor.attempt(() => objects(cursor, figures)) ?? cursor.read(partOfTopic))
      : [impliedOwner(attribute, cursor.topic)];
  if (!owners) return undefined;
  const literals = paired(subjects, owners).flatMap(([part, owner]) => roleFacts(attribute, part, owner));
  return { literals, topic: owners.find(isShape) };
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

/** "Similar triangles". */
const similarKind: Predication = (cursor, subjects) => {
  const name = cursor.takeFrom({ similar: 'Similar', congruent: 'Congruent' } as const);
  const shapes = name && cursor.peek()?.kind === 'word' ? classified(cursor, subjects) : undefined;
  if (!name || !shapes || shapes.length < 2 || cursor.peek()?.kind === 'name') return undefined;
  return { literals: neighbours(shapes).map((pair) => call(name, ...pair)) };
};

/** "Isosceles", "a right angle", "a rhombus inscribed in a circle", "a trapezoid with median XY". */
const kind: Predication = (cursor, subjects) => {
  const shapes = classified(cursor, subjects);
  const [topic] = shapes ?? [];
  if (!shapes || !topic) return undefined;
  const enclosed = cursor.attempt(() =>
    cursor.sees('inscribed', 'circumscribed') ? enclosure(cursor, shapes) : undefined,
  );
  const owned = cursor.attempt(() => (cursor.take('with') ? possessions(cursor, topic) : undefined)) ?? [];
  const stated = shapes.filter(isShape).map(({ text }) => text);
  return { literals: [...factsOf(shapes), ...(enclosed?.literals ?? stated), ...owned], topic };
};

/** The subjects as figures of the kind that comes next. */
function classified(cursor: Cursor, subjects: Phrase[]): Phrase[] | undefined {
  cursor.take('a');
  const adjectives = takeAdjectives(cursor);
  const noun = takeNoun(cursor);
  if (!noun && adjectives.length === 0) return undefined;
  return all(
    subjects.map((subject) => {
      if (!noun || (noun.sort === subject.sort && !isShape(subject))) return qualified(subject, adjectives);
      const tag = /\$\d?/.exec(subject.text)?.[0] ?? OPEN;
      const figure = subject.points.length > 0 ? figureOf(noun, subject.points) : unnamed(noun.sort, noun.name, tag);
      return figure && qualified(figure, adjectives);
    }),
  );
}

/** Naming a shape says that it is one, as in "In rhombus ABCD" or "Use the parallelogram". "The figure" says nothing. */
export function mentioned(phrases: readonly Phrase[]): Clause {
  const shapes = phrases.filter((phrase) => isShape(phrase) && !/Shape\(\$|^Polygon\(\$/.test(phrase.text));
  return { literals: [...shapes.map(({ text }) => text), ...factsOf(phrases)], topic: shapes.at(-1) };
}
