import { leastBy } from '../common/lists.ts';
import { median } from '../common/numbers.ts';
import { type Box, boundsOf, centreOf, heightOf, padded, widthOf } from '../geometry/boxes.ts';
import { DEGREE, type Position } from '../geometry/plane.ts';
import { heatAt } from './heatmap.ts';
import type { Maps } from './maps.ts';
import { brightnessAt, interpolate, type Raster } from './picture.ts';
import type { ReadText } from './reading.ts';

/** Clockwise, for a text that is too short to show its direction. The reader copes with the half step that is left. */
const TURNS = [-90, -72, -54, -36, -18, 18, 36, 54, 72, 90].map((degrees) => degrees * DEGREE);
const DIRECTIONS = Array.from({ length: 60 }, (_, step) => (3 * step - 90) * DEGREE);
/** A text runs in a direction if it is this many times as long as high there, and as much lower than upright. */
const ELONGATION = { ifSeenTurned: 1.1, otherwise: 1.25 };
/** In heights of a line of text. One upright character is shorter than the first, and a bar lower than the second. */
const LEAST_RUN = { length: 0.9, height: 0.4 };
/** Ink that runs at a slant is seldom an upright text, such as a fraction. */
const ODDS_OF_UPRIGHT = 0.2;
/** Beside an upright line, text seldom reads downwards. This decides between a 6 and a 9. */
const ODDS_OF_DOWNWARDS = 0.4;
/** A turned view that is read less surely is at a wrong angle, and has no vote. */
const LEGIBLE = 0.7;
const STEEP = 60 * DEGREE;
const INK_CONTRAST = 60;
const SAMPLES = 40;
/** Ink under this much heat belongs to a line or a circle. */
const STROKE_HEAT = 0.15;
/** In heights of a line of text: the paper around it. */
const MARGIN = 0.13;

/** A text's surroundings, turned back by `turn`, and where the text is in them. */
export interface View {
  picture: Raster;
  box: Box;
  turn: number;
}

/** The text in a box, set upright for each way in which it may be turned. `seemsTurned` is the reader's opinion. */
export function uprightViews(
  picture: Raster,
  { box, seemsTurned }: { box: Box; seemsTurned: boolean },
  strokes: Pick<Maps, 'lines' | 'circles'>,
  em: number,
): View[] {
  const centre = centreOf(box);
  const isOwn = (place: Position): boolean =>
    Math.max(heatAt(strokes.lines, place), heatAt(strokes.circles, place)) < STROKE_HEAT;
  // The outermost ink of each row has the same bounds in every direction as all of it.
  const ink = inkedRows(picture, box)
    .flatMap((row) => [row.find(isOwn) ?? [], row.findLast(isOwn) ?? []].flat())
    .map(({ x, y }) => ({ x: x - centre.x, y: y - centre.y }));
  if (ink.length === 0) return [];
  const boundsAt = (turn: number): Box => boundsOf(ink.map((place) => turnedBy(place, -turn)));
  const direction = leastBy(DIRECTIONS, (turn) => heightAcross(ink, turn)) as number;
  const [length, height] = [widthOf(boundsAt(direction)), heightOf(boundsAt(direction))];
  const runs =
    Math.min(length, heightOf(boundsAt(0))) > (seemsTurned ? ELONGATION.ifSeenTurned : ELONGATION.otherwise) * height &&
    length > LEAST_RUN.length * em &&
    height > LEAST_RUN.height * em;
  const bothWays = [direction, direction - Math.sign(direction) * Math.PI];
  const turns = runs ? bothWays.filter((turn) => Math.abs(turn) < Math.PI - STEEP) : seemsTurned ? TURNS : [];
  return turns.map((turn) => {
    const area = padded(boundsAt(turn), MARGIN * em);
    const box = { left: 0, top: 0, right: widthOf(area), bottom: heightOf(area) };
    return { picture: cutOut(picture, centre, area, turn), box, turn };
  });
}

/** The reading on which most views agree. It is as sure as its best view, less what speaks for others. */
export function agreedText(views: readonly { text?: ReadText; turn: number }[]): ReadText | undefined {
  const readings = views.flatMap(({ text, turn }) =>
    text && (turn === 0 || text.confidence >= LEGIBLE) ? { text, turn } : [],
  );
  const votes = [...Map.groupBy(readings, ({ text }) => text.text).values()].map((same) => ({
    best: leastBy(same, ({ text }) => -text.confidence)?.text as ReadText,
    weight: same.reduce((sum, { text, turn }) => sum + text.confidence ** 2 * oddsOf(turn), 0),
  }));
  const all = votes.reduce((sum, { weight }) => sum + weight, 0);
  const winner = leastBy(votes, ({ weight }) => -weight);
  return winner && all > 0 ? { ...winner.best, confidence: (winner.best.confidence * winner.weight) / all } : undefined;
}

function oddsOf(turn: number): number {
  return turn === 0 ? ODDS_OF_UPRIGHT : turn > STEEP ? ODDS_OF_DOWNWARDS : 1;
}

function heightAcross(places: readonly Position[], direction: number): number {
  const [cos, sin] = [Math.cos(direction), Math.sin(direction)];
  const offsets = places.map(({ x, y }) => y * cos - x * sin);
  return Math.max(...offsets) - Math.min(...offsets);
}

function turnedBy({ x, y }: Position, turn: number): Position {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** The dark places in the box, on a grid that is no finer than a text needs. */
function inkedRows(picture: Raster, box: Box): Position[][] {
  const step = Math.ceil(Math.max(widthOf(box), heightOf(box)) / SAMPLES);
  const places: (Position & { brightness: number })[] = [];
  for (let y = Math.max(Math.round(box.top), 0); y < Math.min(box.bottom, picture.height); y += step)
    for (let x = Math.max(Math.round(box.left), 0); x < Math.min(box.right, picture.width); x += step)
      places.push({ x: x + 0.5, y: y + 0.5, brightness: brightnessAt(picture, y * picture.width + x) });
  const ground = median(places.map(({ brightness }) => brightness)) ?? 0;
  const dark = places.filter(({ brightness }) => brightness < ground - INK_CONTRAST);
  return [...Map.groupBy(dark, ({ y }) => y).values()];
}

/** `area` is measured from `centre`, along and across the text. */
function cutOut(picture: Raster, centre: Position, area: Box, turn: number): Raster {
  const [width, height] = [Math.ceil(widthOf(area)), Math.ceil(heightOf(area))];
  const rgb = new Uint8Array(3 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const { x, y } = turnedBy(
      { x: area.left + (pixel % width) + 0.5, y: area.top + Math.floor(pixel / width) + 0.5 },
      turn,
    );
    const grey = interpolate(picture, (index) => brightnessAt(picture, index), { x: centre.x + x, y: centre.y + y });
    rgb.fill(grey, 3 * pixel, 3 * pixel + 3);
  }
  return { width, height, rgb };
}
