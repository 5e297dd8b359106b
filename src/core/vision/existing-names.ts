import { freshPointName } from '../language/names.ts';
import { type Renaming, renameInLiteral } from '../language/rename.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { pairPoints } from '../similarity/align.ts';
import type { Reading } from './reading.ts';

/**
 * The reading with each point named as the existing keypoint at its place is. Elsewhere a printed name stands, and a
 * made-up one gives way to any that is in use, or `reserved`.
 */
export function inNamesOf(reading: Reading, existing: readonly Keypoint[], reserved: Iterable<string> = []): Reading {
  const known = new Set(existing.map(({ name }) => name));
  const partners = pairPoints(reading.points, existing);
  const inUse = new Set([...known, ...reserved]);
  const renaming = new Map(partners);
  const handedOut = new Set(partners.values());
  const taken = new Set([...inUse, ...handedOut, ...reading.points.map(({ name }) => name)]);
  for (const { name, printed } of reading.points) {
    if (partners.has(name) || !(handedOut.has(name) || (!printed && inUse.has(name)))) continue;
    const fresh = freshPointName(taken);
    taken.add(fresh);
    renaming.set(name, fresh);
  }
  return renamed(reading, renaming);
}

export function renamed(reading: Reading, renaming: Renaming): Reading {
  const named = (name: string): string => renaming.get(name) ?? name;
  return {
    ...reading,
    points: reading.points.map((point) => ({ ...point, name: named(point.name) })),
    lines: reading.lines.map((line) => ({ ...line, ends: [named(line.ends[0]), named(line.ends[1])] })),
    circles: reading.circles.map((circle) => ({ ...circle, center: named(circle.center) })),
    arcs: reading.arcs.map((arc) => ({ ...arc, center: named(arc.center), from: named(arc.from), to: named(arc.to) })),
    literals: reading.literals.map((literal) => ({
      ...literal,
      text: renameInLiteral(literal.text, renaming),
      asAngle: literal.asAngle && renameInLiteral(literal.asAngle, renaming),
      otherwise: literal.otherwise && renameInLiteral(literal.otherwise, renaming),
    })),
    labels: reading.labels?.map((label) => ({
      ...label,
      literal: label.literal && renameInLiteral(label.literal, renaming),
    })),
    namedLines: reading.namedLines?.map((line) => ({ ...line, points: line.points.map(named) })),
  };
}
