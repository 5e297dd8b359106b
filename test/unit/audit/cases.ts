import type { AuditCase } from '../../../src/core/audit/case.ts';
import type { Reading } from '../../../src/core/vision/reading.ts';
import { figureOf } from '../../support/figures.ts';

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

/** What a parser would see in the triangle. It makes its own names up, except where `printed` gives one. */
export function readingWith(literals: string[], numbers: string[], confidence: number, printed = {}): Reading {
  const own = { A: 'P', B: 'Q', C: 'R', D: 'S', ...printed };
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
    texts: numbers.map((text) => ({ text, kind: 'length', confidence, box: { left: 0, top: 0, right: 9, bottom: 9 } })),
  };
}
