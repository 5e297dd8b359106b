import { type Formalization, unplacedNames, WORKING } from '../problem/formalization.ts';
import { describePart, isBlind } from '../problem/parts.ts';
import { translatePoints } from '../similarity/align.ts';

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
  const names = translatePoints(working, picked, true);
  const named = (name: string): string => names.get(name) ?? name;
  const orKept = <Stroke>(own: Stroke[], kept: Stroke[]): Stroke[] => (own.length > 0 ? own : kept);
  const strokes = {
    ...picked,
    offset: working.offset,
    lines: orKept(
      picked.lines,
      working.lines.map(([a, b]): [string, string] => [named(a), named(b)]),
    ),
    circles: orKept(
      picked.circles,
      working.circles.map((circle) => ({ ...circle, center: named(circle.center) })),
    ),
    arcs: orKept(
      picked.arcs,
      working.arcs.map(({ center, from, to }) => ({ center: named(center), from: named(from), to: named(to) })),
    ),
  };
  const needed = new Set(unplacedNames(strokes));
  const kept = working.points
    .map((point) => ({ ...point, name: named(point.name) }))
    .filter(({ name }) => picked.points.length === 0 || needed.has(name));
  return { ...strokes, points: [...picked.points, ...kept] };
}

export function pickLabel(name: string): string {
  return `Pick ${describePart(name)}`;
}
