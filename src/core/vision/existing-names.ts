import { renameInLiteral } from '../language/rename.ts';
import type { Keypoint } from '../model/formalization.ts';
import { matchPoints } from '../similarity/align.ts';
import type { Reading } from './reading.ts';

/** The reading with each point named as the existing keypoint at its place is. */
export function inNamesOf(reading: Reading, existing: readonly Keypoint[]): Reading {
  const renaming = matchPoints(reading.points, existing);
  const named = (name: string): string => renaming.get(name) ?? name;
  return {
    points: reading.points.map((point) => ({ ...point, name: named(point.name) })),
    lines: reading.lines.map((line) => ({ ...line, ends: [named(line.ends[0]), named(line.ends[1])] })),
    circles: reading.circles.map((circle) => ({ ...circle, center: named(circle.center) })),
    arcs: reading.arcs.map((arc) => ({ ...arc, center: named(arc.center), from: named(arc.from), to: named(arc.to) })),
    literals: reading.literals.map((literal) => ({ ...literal, text: renameInLiteral(literal.text, renaming) })),
    texts: reading.texts,
  };
}
