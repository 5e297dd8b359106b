import { type Box, distanceToBox } from '../../geometry/boxes.ts';
import { type Position, polar } from '../../geometry/plane.ts';
import { clearanceOf, type Face } from '../../regions/faces.ts';
import { darknessAt, type Raster } from '../picture.ts';

const PLACES = 12;
/** The share of a place's distance from the face's border that is searched, so that the border is not met. */
const SEARCHED_SHARE = 0.8;
/** As a share of the picture's longer side. Hatch lines are never further apart than this. */
const WIDEST_GAP = 0.08;
const LEAST_CONTRAST = 0.13;
const LEAST_LINES = 2;

/** The share of the face in which strokes lie close together. One that the parser missed passes only a few places. */
export function hatchedShare(picture: Raster, { inside, borders }: Face, symbols: readonly Box[]): number {
  const places = inside.filter((_, index) => index % Math.ceil(inside.length / PLACES) === 0);
  const isAmongLines = (place: Position): boolean => {
    const room = Math.min(clearanceOf(place, borders), ...symbols.map((box) => distanceToBox(box, place)));
    const reach = Math.min(SEARCHED_SHARE * room, WIDEST_GAP * Math.max(picture.width, picture.height));
    return [0, 1, 2, 3].some((way) => linesCrossed(picture, place, (way * Math.PI) / 4, reach) >= LEAST_LINES);
  };
  const clear = places.filter((place) => symbols.every((box) => distanceToBox(box, place) > 0));
  // Nearly all faces are plain, which a few places are enough to show.
  if (!clear.some((place, index) => index % 3 === 0 && isAmongLines(place))) return 0;
  return clear.filter(isAmongLines).length / Math.max(clear.length, 1);
}

/** Counts the times that it gets darker and then lighter again. */
function linesCrossed(picture: Raster, middle: Position, heading: number, reach: number): number {
  let [lines, isInLine, extreme] = [0, false, 1];
  for (let away = -reach; away <= reach; away++) {
    const darkness = darknessAt(picture, polar(middle, away, heading));
    const hasTurned = (isInLine ? extreme - darkness : darkness - extreme) >= LEAST_CONTRAST;
    if (hasTurned && isInLine) lines++;
    if (hasTurned) isInLine = !isInLine;
    if (hasTurned || darkness > extreme === isInLine) extreme = darkness;
  }
  return lines;
}
