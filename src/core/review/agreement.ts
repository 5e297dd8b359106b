import { translatePoints } from '../compare/align.ts';
import { renamePoints } from '../editing/figure-edits.ts';
import { type Formalization, unplacedNames, WORKING } from '../problem/formalization.ts';
import { describePart, isBlind } from '../problem/parts.ts';

export interface Annotation {
  name: string;
  content: Formalization;
}

/** Every pair among the working formalization and the blind ones. One without literals is no annotation yet. */
export function annotationPairs(formalizations: Annotation[]): [Annotation, Annotation][] {
  const annotations = formalizations.filter(
    ({ name, content }) => (name === WORKING || isBlind(name)) && content.literals.length > 0,
  );
  return annotations.flatMap((first, index) =>
    annotations.slice(index + 1).map((second): [Annotation, Annotation] => [first, second]),
  );
}

/**
 * The picked annotation's literals, on its own figure as far as it has one. The keypoints, lines and circles that it
 * says nothing of stay. A blind annotator never sees the source's frame, so the offset stays too.
 */
export function pickedOver(working: Formalization, picked: Formalization): Formalization {
  const kept = renamePoints(working, translatePoints(working, picked, { misplaced: 'named' }));
  const orKept = <Stroke>(own: Stroke[], old: Stroke[]): Stroke[] => (own.length > 0 ? own : old);
  const strokes = {
    ...picked,
    offset: working.offset,
    lines: orKept(picked.lines, kept.lines),
    circles: orKept(picked.circles, kept.circles),
    arcs: orKept(picked.arcs, kept.arcs),
  };
  const needed = new Set(unplacedNames(strokes));
  const points = kept.points.filter(({ name }) => picked.points.length === 0 || needed.has(name));
  return { ...strokes, points: [...picked.points, ...points] };
}

export function pickLabel(name: string): string {
  return `Pick ${describePart(name)}`;
}
