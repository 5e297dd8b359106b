import type { AuditCase } from '../../../src/core/audit/case.ts';
import { boxAround } from '../../../src/core/geometry/boxes.ts';
import type { Position } from '../../../src/core/geometry/plane.ts';
import type { Reading, ReadText } from '../../../src/core/vision/reading.ts';
import { figureOf } from '../../support/figures.ts';
import { markAt, pageWith } from '../../support/page.ts';

export const RIGHT_ANGLE = 'Perpendicular(Line(A, B), Line(A, C))';
export const AB = 'Equals(LengthOf(Line(A, B)), 12)';
export const AC = 'Equals(LengthOf(Line(A, C)), 5)';
export const FOOT = 'PointLiesOnLine(D, Line(A, B))';
export const GOAL = 'Find(LengthOf(Line(B, C)))';
export const POINTS: Record<string, [number, number]> = { A: [20, 120], B: [260, 120], C: [20, 20], D: [100, 120] };

export interface Changes {
  diagram?: string[];
  question?: string[];
  text?: string;
  answer?: string;
  choices?: string[];
  points?: typeof POINTS;
  reading?: Reading;
}

/** A 5-12-13 triangle, drawn to scale, with a cevian CD. Unchanged, it has no fault. */
export function triangle(changes: Changes = {}): AuditCase {
  const { diagram = [RIGHT_ANGLE, AC, FOOT], question = [AB, GOAL], text = 'If AB = 12, find BC.' } = changes;
  const { answer = 'B', choices = ['10', '13', '15', '17'], points = POINTS, reading } = changes;
  const figure = figureOf(diagram, points, ['AB', 'BC', 'AC', 'CD']);
  const literals = [...figure.literals, ...question.map((literal) => ({ text: literal, origin: 'text' as const }))];
  return {
    text,
    key: { choices, choiceValues: choices.map(Number), answer, value: null },
    formalization: { ...figure, literals },
    reading,
  };
}

const at = (name: string): Position => ({ x: POINTS[name][0], y: POINTS[name][1] });
const NAME_OFFSETS = { A: [-10, 12], B: [12, 8], C: [-10, -10], D: [0, 14] };
/** Where a length of each segment is printed. */
const LENGTH_PLACES = { AB: [150, 134], AC: [8, 70], AD: [60, 134], BC: [160, 62], BD: [180, 134], CD: [70, 62] };

/**
 * What a parser would see in the triangle. It makes its own names up, except where `printed` gives one. The page prints
 * each length among the `literals`, and marks the right angle.
 */
export function readingWith(literals: string[], numbers: string[], confidence: number, printed = {}): Reading {
  const own = { A: 'P', B: 'Q', C: 'R', D: 'S', ...printed };
  const names = Object.entries<string>(printed).map(([point, text]): ReadText => {
    const [x, y] = NAME_OFFSETS[point].map((offset, axis) => POINTS[point][axis] + offset);
    return { text, kind: 'point', confidence, box: boxAround({ x, y }, 6) };
  });
  const lengths = literals.flatMap((literal): ReadText[] => {
    const [, a, b, text] = /^Equals\(LengthOf\(Line\((\w), (\w)\)\), (\d+)\)$/.exec(literal) ?? [];
    const [x, y] = LENGTH_PLACES[[a, b].sort().join('')] ?? [];
    return numbers.includes(text) ? [{ text, kind: 'length', confidence, box: boxAround({ x, y }, 6, 8) }] : [];
  });
  const texts = [...names, ...lengths];
  const strokes = ['AB', 'BC', 'AC', 'CD'].map(([from, to]) => ({ from: at(from), to: at(to) }));
  const marks = literals.includes(RIGHT_ANGLE) ? [markAt('perpendicular', { x: 26, y: 114 }, confidence)] : [];
  return {
    points: Object.entries(POINTS).map(([name, [x, y]]) => ({
      name: own[name],
      x: x + 1,
      y: y - 1,
      confidence: 1,
      printed: printed[name] && { name: printed[name], confidence },
    })),
    lines: [],
    circles: [],
    arcs: [],
    tints: [],
    literals: literals.map((text) => ({ text: text.replace(/\b[A-D]\b/g, (name) => own[name]), confidence })),
    texts,
    labels: Object.entries<string>(printed).map(([point, name], text) => ({
      text,
      names: { [name]: 0 },
      places: { ['ABCD'.indexOf(point)]: 0 },
    })),
    page: pageWith(
      strokes,
      texts.map(({ box }) => box),
      marks,
    ),
  };
}
