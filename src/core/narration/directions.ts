import { leastBy } from '../common/lists.ts';
import { DEGREE, distance, type Position } from '../geometry/plane.ts';

const SLANT = Math.SQRT1_2;

/** In the picture, y grows downwards. `place` describes a point among others, `side` one of two, and `way` a ray. */
const DIRECTIONS = [
  { x: 0, y: -1, place: 'top', side: 'upper', way: 'upwards' },
  { x: 0, y: 1, place: 'bottom', side: 'lower', way: 'downwards' },
  { x: -1, y: 0, place: 'leftmost', side: 'left', way: 'to the left' },
  { x: 1, y: 0, place: 'rightmost', side: 'right', way: 'to the right' },
  { x: -SLANT, y: -SLANT, place: 'top left', way: 'up and to the left' },
  { x: SLANT, y: -SLANT, place: 'top right', way: 'up and to the right' },
  { x: -SLANT, y: SLANT, place: 'bottom left', way: 'down and to the left' },
  { x: SLANT, y: SLANT, place: 'bottom right', way: 'down and to the right' },
];
type Direction = (typeof DIRECTIONS)[number];

/** As a share of the figure's diagonal: how far a point must stand out for the eye to pick it. */
const CLEAR_LEAD = 0.08;
/** A point in a corner is within this share of the others' extent from both its edges. */
const CORNER = 0.3;
/** Every other ray must be this much further from the direction than the one that is meant. */
const CLEAR_TURN = 20 * DEGREE;

const reach = ({ x, y }: Position, direction: Position): number => x * direction.x + y * direction.y;

/** Such as "top left", if the point alone stands out that way among these. */
export function placeAmong(point: Position, all: readonly Position[], size: number): string | undefined {
  const others = all.filter((each) => each !== point);
  const lead = (direction: Position): number =>
    reach(point, direction) - Math.max(...others.map((each) => reach(each, direction)));
  const isNearEdge = (edge: Position): boolean => {
    const reaches = all.map((each) => reach(each, edge));
    return -lead(edge) <= CORNER * (Math.max(...reaches) - Math.min(...reaches));
  };
  const fits = ({ x, y }: Direction): boolean =>
    x === 0 ||
    y === 0 ||
    (all.length > 2 && isNearEdge({ x: Math.sign(x), y: 0 }) && isNearEdge({ x: 0, y: Math.sign(y) }));
  const clear = DIRECTIONS.filter((direction) => lead(direction) >= CLEAR_LEAD * size && fits(direction));
  return leastBy(clear, (direction) => -lead(direction))?.place;
}

/** "Upper" for "top", and so on: the word for one of two. */
export const asOneOfTwo = (place: string): string => DIRECTIONS.find((each) => each.place === place)?.side ?? place;

/** Such as "upwards", if that tells the ray through `to` from those through the `others`. */
export function wayFrom(from: Position, to: Position, others: readonly Position[]): string | undefined {
  const turn = (point: Position, direction: Direction): number =>
    Math.acos(Math.min(1, (reach(point, direction) - reach(from, direction)) / distance(from, point)));
  const best = leastBy(DIRECTIONS, (direction) => turn(to, direction)) as Direction;
  return others.every((other) => turn(other, best) > turn(to, best) + CLEAR_TURN) ? best.way : undefined;
}

/** Such as "upper", for the side of an angle that runs through `own`. Undefined unless it is clearly that. */
export function sideOfAngle(vertex: Position, own: Position, other: Position): string | undefined {
  const lead = (direction: Position): number => {
    const slope = (end: Position): number => (reach(end, direction) - reach(vertex, direction)) / distance(vertex, end);
    return slope(own) - slope(other);
  };
  const best = leastBy(
    DIRECTIONS.filter(({ side }) => side),
    (direction) => -lead(direction),
  ) as Direction;
  return lead(best) > Math.sin(CLEAR_TURN) / 2 ? best.side : undefined;
}
