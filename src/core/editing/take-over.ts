import type { Renaming } from '../language/rename.ts';
import { pointsIn, renameInLiteral } from '../language/rename.ts';
import type { Formalization, Literal, LiteralOrigin } from '../problem/formalization.ts';
import { translatePoints } from '../similarity/align.ts';
import { limitedTo, ORIGINS } from '../similarity/coverage.ts';
import { similarity } from '../similarity/similarity.ts';
import { addLine } from './figure-edits.ts';
import { addLiterals } from './literal-edits.ts';

/**
 * Adds literals of another formalization, which already use our names. `names` translates its points into ours. A
 * keypoint that they need and we lack comes along, with its lines.
 */
export function takeOver(
  ours: Formalization,
  literals: readonly Literal[],
  theirs: Formalization,
  names: Renaming,
): Formalization {
  const named = (name: string): string => names.get(name) ?? name;
  const needed = new Set(literals.flatMap(({ text }) => pointsIn(text)));
  const isPlaced = (name: string, { points }: Formalization): boolean => points.some((point) => point.name === name);
  const brought = theirs.points
    .map((point) => ({ ...point, name: named(point.name) }))
    .filter(({ name }) => needed.has(name) && !isPlaced(name, ours));
  const placed = { ...ours, points: [...ours.points, ...brought] };
  const drawn = theirs.lines
    .map((ends) => ends.map(named) as [string, string])
    .filter((ends) => brought.some(({ name }) => ends.includes(name)) && ends.every((end) => isPlaced(end, placed)))
    .reduce((figure, [a, b]) => addLine(figure, a, b), placed);
  const isNew = (literal: Literal): boolean =>
    similarity(limitedTo([literal.origin], ours), { points: [], literals: [literal] }, 'canonical').shared === 0;
  return addLiterals(drawn, literals.filter(isNew));
}

export function translated(literals: readonly Literal[], names: Renaming): Literal[] {
  return literals.map((literal) => ({ ...literal, text: renameInLiteral(literal.text, names) }));
}

/** A formalization of the diagram alone, or of the question alone, with the other part taken from `whole`. */
export function completedFrom(
  whole: Formalization,
  partial: Formalization,
  has: readonly LiteralOrigin[],
): Formalization {
  const rest = whole.literals.filter(({ origin }) => !has.includes(origin));
  const [figure, other, added] = has.includes('diagram')
    ? [partial, whole, rest]
    : [{ ...whole, literals: rest }, partial, partial.literals];
  const names = translatePoints(other, figure);
  return takeOver(figure, translated(added, names), other, names);
}

/** Another formalization in the place of ours. What it does not cover, and keypoints if it has none, stay ours. */
export function adopted(ours: Formalization, theirs: Formalization, has: readonly LiteralOrigin[]): Formalization {
  const whole = has.length < ORIGINS.length ? completedFrom(ours, theirs, has) : theirs;
  return whole.points.length > 0 ? whole : { ...ours, literals: whole.literals };
}
