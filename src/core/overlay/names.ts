import { leastBy } from '../common/lists.ts';
import { type Box, boundsOf, boxAround, overlap } from '../geometry/boxes.ts';
import type { Drawing } from '../geometry/drawing.ts';
import { diagonal, distance, distanceTo, type Position, polar } from '../geometry/plane.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { LABEL_SIZE } from './pen.ts';

/** A drawing, and for each keypoint how far the middle of its name is from it on the screen. */
export interface NamedDrawing extends Drawing {
  offsets: Map<string, Position>;
}

export const USUAL_OFFSET = { x: 12, y: -13 };

const DIRECTIONS = Array.from({ length: 16 }, (_, step) => (2 * Math.PI * (step - 2)) / 16);
/** Lengths are in heights of our lettering. */
const REACHES = [1.1, 1.6, 2.2, 3];
const LETTER_WIDTH = 0.72;
/** A cost of 1 is that of standing one height further off. */
const COSTS = { onPrinted: 20, onName: 10, outOfFrame: 8, nearerAnother: 3, onStroke: 1.2, inCorner: 0.5 };
/** The search takes time by the square of the points. */
const MOST_PLACED = 60;
/** A printed name's usual height, as a share of the figure's diagonal. */
const PRINTED_HEIGHT = 0.08;

interface Surroundings {
  zoom: number;
  /** The boxes of the picture's own lettering. Null if the picture has not been read. */
  printed: readonly Box[] | null;
  weight?: number;
  /** The part of the image that is in view, where that is fixed. */
  frame?: Box;
  /** Another drawing, whose names are there already. */
  beside?: NamedDrawing;
}

/** Puts each name close to its point, where it covers no printed text, no other name and, if it can, no stroke. */
export function withNames(drawing: Drawing, { zoom, printed, weight = 1, frame, beside }: Surroundings): NamedDrawing {
  const points = [...drawing.points.values()];
  const offsets = new Map<string, Position>();
  if (points.length > MOST_PLACED) return { ...drawing, offsets };
  const height = (weight * LABEL_SIZE) / zoom;
  const halfWidth = ({ name }: Keypoint): number => (name.length * LETTER_WIDTH * height) / 2;
  const boxAt = (point: Keypoint, middle: Position): Box => boxAround(middle, halfWidth(point), height / 2);
  const lettering = printed ?? likelyLettering(drawing);
  const names = [...(beside?.points.values() ?? [])].map((point) => {
    const { x, y } = beside?.offsets.get(point.name) ?? USUAL_OFFSET;
    return boxAt(point, { x: point.x + x / zoom, y: point.y + y / zoom });
  });
  const strokes = [...drawing.lines, ...drawing.circles];

  for (const point of points) {
    const costAt = (middle: Position): number => {
      const [box, away] = [boxAt(point, middle), distance(middle, point)];
      // Any overlap counts as much as half of a whole one, since a corner can hide a prime or a decimal point.
      const covered = (others: readonly Box[]): number =>
        others.reduce((sum, other) => sum + (overlap(box, other) > 0 ? 1 + overlap(box, other) : 0), 0);
      const clearance = Math.min(away, ...strokes.map((stroke) => distanceTo(stroke, middle)));
      return (
        away / height +
        COSTS.onPrinted * covered(lettering) +
        COSTS.onName * covered(names) +
        COSTS.outOfFrame * Number(frame !== undefined && overlap(box, frame) < 0.95) +
        COSTS.nearerAnother * Number(points.some((other) => distance(other, middle) < 0.99 * away)) +
        COSTS.onStroke * Number(clearance < 0.6 * height) +
        // The inside of an angle is where its mark is.
        COSTS.inCorner * (1 - clearance / away)
      );
    };
    const spare = Math.max(0, halfWidth(point) - height / 2);
    const places = REACHES.flatMap((reach) =>
      DIRECTIONS.map((angle) => polar(point, reach * height + spare * Math.abs(Math.cos(angle)), angle)),
    );
    const { middle } = leastBy(
      // Rounding lets the order of the directions decide between equals.
      places.map((place) => ({ middle: place, cost: Math.round(100 * costAt(place)) })),
      ({ cost }) => cost,
    ) as { middle: Position };
    names.push(boxAt(point, middle));
    offsets.set(point.name, { x: (middle.x - point.x) * zoom, y: (middle.y - point.y) * zoom });
  }
  return { ...drawing, offsets };
}

/** Textbooks print a name on the side of its point that is furthest from the strokes, and outside the figure. */
function likelyLettering({ points, lines, circles }: Drawing): Box[] {
  const places = [...points.values()];
  const height = PRINTED_HEIGHT * diagonal(places);
  const { left, top, right, bottom } = boundsOf(places);
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const roomAt = (place: Position): number =>
    Math.min(height, ...[...lines, ...circles].map((stroke) => distanceTo(stroke, place))) +
    distance(place, middle) / 4;
  return places.map((point) => {
    const around = DIRECTIONS.map((angle) => polar(point, 0.8 * height, angle));
    return boxAround(leastBy(around, (place) => -roomAt(place)) as Position, 0.55 * height);
  });
}
