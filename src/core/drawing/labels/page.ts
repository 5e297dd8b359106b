import { type Box, boxAround, centreOf, cornersOfBox } from '../../geometry/boxes.ts';
import { type Position, polar, type Segment } from '../../geometry/plane.ts';
import type { MarkedAngle } from '../angle-arcs.ts';
import { clearance } from '../clearance.ts';
import type { Diagram } from '../diagram.ts';
import { boundsOfFigure, pathOf } from '../figure.ts';
import type { DrawnMarks } from '../marks.ts';
import { type Stroke, segmentsOf } from '../strokes.ts';

/** Somewhere that a label could stand. A cost of 1 is about that of standing half an em further off. */
export interface Place {
  box: Box;
  cost: number;
  /** Its pointer or dimension line. */
  guides: Stroke[];
  /** It will do, but a larger figure would have a plainer place. */
  isStrained?: boolean;
}

/** In ems: the least gap between a label and the middle of a stroke. */
export const CLEAR = 0.2;
export const DOT_RADIUS = 0.16;
const STEP = 0.1;

/** All that is drawn before the labels, which they must keep clear of. */
export class Page {
  readonly diagram: Diagram;
  readonly em: number;
  /** The lines and circles, in straight pieces. */
  readonly strokes: Segment[];
  readonly marks: Segment[];
  /** Those two, and the dots. */
  readonly ink: Segment[];
  readonly markedAngles: MarkedAngle[];
  readonly middle: Position;

  constructor(diagram: Diagram, { strokes, angles }: DrawnMarks, em: number) {
    this.diagram = diagram;
    this.em = em;
    this.strokes = [...diagram.lines, ...diagram.arcs.flatMap((arc) => segmentsOf({ path: pathOf(arc) }))];
    this.marks = strokes.flatMap(segmentsOf);
    const dots = diagram.points
      .filter(({ hasDot }) => hasDot)
      .map((point) => cornersOfBox(boxAround(point, 0.7 * DOT_RADIUS * em)));
    this.ink = [...this.strokes, ...this.marks, ...dots.flatMap((path) => segmentsOf({ path }))];
    this.markedAngles = angles;
    this.middle = centreOf(boundsOfFigure(diagram));
  }

  /** The first box of this half size that is clear of the ink, on the way from `origin` between two distances. */
  firstClear(
    half: Position,
    origin: Position,
    heading: number,
    [near, far]: [number, number],
    ink = this.ink,
  ): Box | undefined {
    const least = CLEAR * this.em;
    for (let away = near; away <= far; away += STEP * this.em) {
      const box = boxAround(polar(origin, away, heading), half.x, half.y);
      if (clearance(box, ink, least) >= least) return box;
    }
    return undefined;
  }

  /** From 0 for a box with plenty of room to 1 for one that touches a stroke. */
  tightness(box: Box, ink = this.ink): number {
    const plenty = 3 * CLEAR * this.em;
    return 1 - clearance(box, ink, plenty) / plenty;
  }
}

/** How far a box of this half size extends from its middle in a direction. */
export function extentOf(half: Position, heading: number): number {
  return Math.abs(Math.cos(heading)) * half.x + Math.abs(Math.sin(heading)) * half.y;
}

/** How far it is from the middle of such a box to its edge in a direction. */
export function edgeOf(half: Position, heading: number): number {
  return Math.min(half.x / Math.abs(Math.cos(heading)), half.y / Math.abs(Math.sin(heading)));
}

export function directions(count: number): number[] {
  return Array.from({ length: count }, (_, step) => (2 * Math.PI * step) / count);
}
