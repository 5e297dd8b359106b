import { areaOf, heightOf, widthOf } from '../geometry/boxes.ts';
import { candidatePoints } from './figure/points.ts';
import { shaftsAmongLines } from './figure/shafts.ts';
import { readLettering } from './lettering.ts';
import { averageMaps, canvasOf, drawMaps, type Maps } from './maps.ts';
import { withTipsOfNames } from './meaning/pointers.ts';
import type { Networks } from './networks.ts';
import { findDrawing } from './paper.ts';
import type { Raster } from './picture.ts';
import type { ReadText } from './reading.ts';
import { type DetectedSymbol, findSymbols } from './symbols.ts';

/** The square root of the area, and the height of a text box, that the detector was trained on. */
const USUAL_SIDE = 224;
const USUAL_TEXT_HEIGHT = 22;
const LARGEST_SIDE = 400;
const LONGEST_SIDE = 900;
/** The detector looks again if the lettering asks for a scale that is outside these multiples of the first. */
const GOOD_SCALE = { from: 0.7, to: 1.2 };
/** Scores between these leave doubt, and so does a mark's count that is less sure. */
const MIDDLING = { from: 0.4, to: 0.8 };
const SURE_COUNT = 0.85;
const SURE_TEXT = 0.6;

/** What the networks see, before any geometry. */
export interface Observation extends Pick<Maps, 'points' | 'lines' | 'circles'> {
  picture: Raster;
  marks: DetectedSymbol[];
  texts: ReadText[];
  /** The height of a line of text, by which nearness is judged. */
  em: number;
}

export async function observe(networks: Networks, original: Raster): Promise<Observation> {
  const { picture, area } = findDrawing(original);
  const side = Math.sqrt(areaOf(area));
  const fitting = (wanted: number): number =>
    Math.min(wanted, LARGEST_SIDE / side, LONGEST_SIDE / Math.max(widthOf(area), heightOf(area)));
  const bySize = fitting(USUAL_SIDE / side);
  let canvas = canvasOf(picture, area, bySize);
  let maps = await drawMaps(networks, canvas);
  let symbols = findSymbols(maps);
  // The lettering tells the drawing's scale better than its size does.
  const byText = fitting(USUAL_TEXT_HEIGHT / (textHeight(symbols) ?? USUAL_TEXT_HEIGHT / bySize));
  if (byText > GOOD_SCALE.to * bySize || byText < GOOD_SCALE.from * bySize) {
    canvas = canvasOf(picture, area, byText);
    maps = await drawMaps(networks, canvas);
    symbols = findSymbols(maps);
  }

  // Running the detector on the mirror image doubles the time, so it is done only where the first run left doubt.
  if (isInDoubt(maps, symbols)) {
    maps = averageMaps(maps, await drawMaps(networks, canvas, true));
    symbols = findSymbols(maps);
  }
  const em = textHeight(symbols) ?? USUAL_TEXT_HEIGHT / canvas.scale;
  const isText = ({ family }: DetectedSymbol): boolean => family === 'text';
  const texts = await readLettering(networks, picture, symbols.filter(isText), maps, em);
  const { points, lines, circles } = maps;
  const seen = { picture, points, lines, circles, marks: symbols.filter((symbol) => !isText(symbol)), texts, em };
  const marks = [...seen.marks, ...shaftsAmongLines(seen)];
  return { ...seen, marks, texts: withTipsOfNames(texts, marks, em) };
}

function isInDoubt(maps: Maps, symbols: readonly DetectedSymbol[]): boolean {
  const isMiddling = (confidence: number): boolean => confidence > MIDDLING.from && confidence < MIDDLING.to;
  const isCountInDoubt = ({ family, variants }: DetectedSymbol): boolean =>
    family !== 'text' && variants.length > 0 && Math.max(...variants) < SURE_COUNT;
  return (
    candidatePoints(maps.points).some(({ confidence }) => isMiddling(confidence)) ||
    symbols.some((symbol) => isMiddling(symbol.confidence) || isCountInDoubt(symbol))
  );
}

function textHeight(symbols: readonly DetectedSymbol[]): number | undefined {
  const heights = symbols
    .filter((symbol) => symbol.family === 'text' && symbol.confidence > SURE_TEXT)
    .map(({ box }) => heightOf(box));
  return heights.sort((a, b) => a - b)[heights.length >> 1];
}
