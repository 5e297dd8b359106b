import { inOurCircles, translatePoints } from '../compare/align.ts';
import { neededEdits } from '../compare/differences.ts';
import { applyEdits } from '../editing/edits.ts';
import { renamePoints } from '../editing/figure-edits.ts';
import type { Renaming } from '../language/rename.ts';
import type { Formalization, Literal, LiteralOrigin } from '../problem/formalization.ts';
import { limitedTo, ORIGINS } from '../similarity/coverage.ts';
import { similarity } from '../similarity/similarity.ts';
import { translated } from './similarity.ts';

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
  const source = renamePoints(theirs, names);
  const isNew = (literal: Literal): boolean =>
    similarity(limitedTo([literal.origin], ours), { points: [], literals: [literal] }, 'canonical').shared === 0;
  const edits = inOurCircles(literals, ours, source.literals).map((add) => ({ kind: 'add' as const, add }));
  const needed = neededEdits(edits, ours.points, source).filter(({ kind }) => kind === 'place' || kind === 'line');
  return applyEdits(ours, [...needed, ...edits.filter(({ add }) => isNew(add))]);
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
