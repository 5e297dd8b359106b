import { predicatesOf, qualified, takeAdjectives } from './adjectives.ts';
import { sidesBeforeNoun, withSides } from './by-noun.ts';
import type { Cursor } from './cursor.ts';
import { ownedBy } from './figures.ts';
import { figureOf, takeNoun } from './nouns.ts';
import { all, call, factsOf, isShape, neighbours, OPEN, type Phrase, unnamed } from './phrase.ts';
import { enclosure, type Predication } from './relations.ts';

// What kind of figure the subjects of a statement are.

/** "Similar triangles". */
export const similarKind: Predication = (cursor, subjects) => {
  const name = cursor.takeFrom({ similar: 'Similar', congruent: 'Congruent' } as const);
  const shapes = name && cursor.peek()?.kind === 'word' ? classified(cursor, subjects) : undefined;
  if (!name || !shapes || shapes.length < 2 || cursor.peek()?.kind === 'name') return undefined;
  return { literals: neighbours(shapes).map((pair) => call(name, ...pair)) };
};

/** "Isosceles", "a right angle", "a rhombus inscribed in a circle", "a trapezoid with median XY". */
export const kind: Predication = (cursor, subjects) => {
  const shapes = classified(cursor, subjects);
  const [topic] = shapes ?? [];
  if (!shapes || !topic) return undefined;
  const enclosed = cursor.attempt(() =>
    cursor.sees('inscribed', 'circumscribed') ? enclosure(cursor, shapes) : undefined,
  );
  const owned = cursor.attempt(() => ownedBy(cursor, shapes)) ?? [];
  const stated = shapes.filter(isShape).map(({ text }) => text);
  return { literals: [...factsOf(shapes), ...(enclosed?.literals ?? stated), ...owned], topic };
};

/** The subjects as figures of the kind that comes next. */
function classified(cursor: Cursor, subjects: Phrase[]): Phrase[] | undefined {
  cursor.take('a');
  const sides = cursor.attempt(() => sidesBeforeNoun(cursor));
  const adjectives = predicatesOf(takeAdjectives(cursor));
  const noun = takeNoun(cursor);
  if (!noun && adjectives.length === 0) return undefined;
  return all(
    subjects.map((subject) => {
      if (!noun || (noun.sort === subject.sort && !isShape(subject))) return qualified(subject, adjectives);
      const tag = /\$\d*/.exec(subject.text)?.[0] ?? OPEN;
      const figure = subject.points.length > 0 ? figureOf(noun, subject.points) : unnamed(noun.sort, noun.name, tag);
      return figure && withSides(qualified(figure, adjectives), sides);
    }),
  );
}
