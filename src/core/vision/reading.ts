import type { Box } from '../geometry/boxes.ts';
import type { Position } from '../geometry/plane.ts';
import { type Renaming, renameInLiteral } from '../language/rename.ts';
import type { Arc, Formalization, Keypoint } from '../problem/formalization.ts';
import type { Tint } from '../regions/shapes.ts';
import type { Cost } from './costs.ts';
import type { Ink } from './ink.ts';
import type { DetectedSymbol } from './symbols.ts';

export interface Rated {
  /** From 0 to 1. For a literal, a point or a name it is the chance of being right; for the rest, a network's score. */
  confidence: number;
  /** The log-odds against it, with their features, for fitting. They are not stored. */
  risk?: Cost;
}

/** Below this an item is shown as doubtful, and so is an answer that rests on it. */
export const DOUBTFUL_BELOW = 0.9;
/** From this score of the reader on, a text is taken to say what was read. */
export const LEGIBLE = 0.7;

/** What a piece of lettering is there for. */
export type TextKind = 'point' | 'length' | 'degree' | 'angle' | 'line' | 'area' | 'other';

export interface ReadPoint extends Keypoint, Rated {
  /** The name printed beside it, and how sure its reading is. Without one, `name` was made up. */
  printed?: Rated & { name: string };
  /** The centre of a circle, where nothing is drawn. */
  implied?: true;
}

export interface ReadText extends Rated {
  /** LaTeX, without degree signs and units. */
  text: string;
  kind: TextKind;
  /** A bare `3` may be a length or an angle's number. The odds are against `kind`. */
  otherwise?: { kind: TextKind; odds: number };
  /** The chance of each point's name that it could be, whatever its kind. */
  names?: Record<string, number>;
  box: Box;
  /** Where a name's arrow leads. */
  tip?: Position;
}

/** A text as the name of a point. Costs are negative log-odds, as in `meaning/assign.ts`. */
export interface Label {
  /** Its index among the reading's texts. */
  text?: number;
  /** What it costs to read it as each name. */
  names: Record<string, number>;
  /** What it costs to put it on each point near it, by the point's index. */
  places: Record<number, number>;
  /** What it says if it is no name. */
  literal?: string;
}

export interface Page {
  /** The height of a line of text, by which nearness is judged. */
  em: number;
  marks: DetectedSymbol[];
  ink: Ink;
}

/** All that the diagram parser sees in one image. */
export interface Reading {
  points: ReadPoint[];
  lines: (Rated & { ends: [string, string] })[];
  circles: (Rated & { center: string; radius: number })[];
  arcs: (Rated & Arc)[];
  /** `asAngle` is what a length says if its number names an angle instead, which only the question may tell. `otherwise` is the next best reading. */
  literals: (Rated & { text: string; asAngle?: string; otherwise?: string })[];
  /** Lines with a printed name, such as `m`. */
  namedLines?: (Rated & { name: string; points: string[] })[];
  texts: ReadText[];
  /** The other ways in which the points could be named. */
  labels?: Label[];
  tints: Tint[];
  /** What is on the page before any meaning is given to it. Labels are checked against this. */
  page?: Page;
  /** Why nothing was read, for the user. */
  refusal?: string;
}

export const NOTHING_READ: Reading = {
  points: [],
  lines: [],
  circles: [],
  arcs: [],
  literals: [],
  texts: [],
  tints: [],
};

export function asFormalization({ points, lines, circles, arcs, literals }: Reading): Formalization {
  return {
    points: points.map(({ name, x, y }) => ({ name, x, y })),
    lines: lines.map(({ ends }) => ends),
    circles: circles.map(({ center, radius }) => ({ center, radius })),
    arcs: arcs.map(({ center, from, to }) => ({ center, from, to })),
    literals: literals.map(({ text }) => ({ text, origin: 'diagram' })),
    offset: [0, 0],
  };
}

export function madeUpNames({ points }: Reading): Set<string> {
  return new Set(points.filter(({ name, printed }) => printed?.name !== name).map(({ name }) => name));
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
