import { areaOf, heightOf, widthOf } from '../geometry/boxes.ts';
import { candidatePoints } from './figure/points.ts';
import { readLettering } from './lettering.ts';
import { averageMaps, drawMaps, type Maps } from './maps.ts';
import type { Networks } from './networks.ts';
import { findDrawing } from './paper.ts';
import type { Raster } from './picture.ts';
import type { ReadText } from './reading.ts';
import { type DetectedSymbol, findSymbols } from './symbols.ts';
import { aroundWholeCharacters, withUnitsJoined } from './text-boxes.ts';

/** The square root of the area, and the height of a text box, that the detector was trained on. */
const USUAL_SIDE = 224;
const USUAL_TEXT_HEIGHT = 22;
const LARGEST_SIDE = 400;
const LONGEST_SIDE = 900;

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
  let scale = fitting(USUAL_SIDE / side);
  let maps = await drawMaps(networks, picture, area, scale);
  let symbols = findSymbols(maps);
  // The lettering tells the drawing's scale better than its size does.
  const byText = fitting(USUAL_TEXT_HEIGHT / (textHeight(symbols) ?? USUAL_TEXT_HEIGHT / scale));
  if (byText > 1.2 * scale || byText < 0.7 * scale) {
    scale = byText;
    maps = await drawMaps(networks, picture, area, scale);
    symbols = findSymbols(maps);
  }

  // Running the detector on the mirror image doubles the time, so it is done only where the first run left doubt.
  if (isInDoubt(maps, symbols)) {
    maps = averageMaps(maps, await drawMaps(networks, picture, area, scale, true));
    symbols = findSymbols(maps);
  }
  const em = textHeight(symbols) ?? USUAL_TEXT_HEIGHT / scale;
  const isText = ({ family }: DetectedSymbol): boolean => family === 'text';
  const boxes = aroundWholeCharacters(picture, symbols.filter(isText), em);
  const texts = await readLettering(networks, picture, boxes);
  const rejoined = withUnitsJoined(boxes, texts, em);
  return {
    picture,
    points: maps.points,
    lines: maps.lines,
    circles: maps.circles,
    marks: symbols.filter((symbol) => !isText(symbol)),
    texts: rejoined ? await readLettering(networks, picture, rejoined) : texts,
    em,
  };
}

function isInDoubt(maps: Maps, symbols: readonly DetectedSymbol[]): boolean {
  const isMiddling = (confidence: number): boolean => confidence > 0.4 && confidence < 0.8;
  const isCountInDoubt = ({ family, variants }: DetectedSymbol): boolean =>
    family !== 'text' && variants.length > 0 && Math.max(...variants) < 0.85;
  return (
    candidatePoints(maps.points).some(({ confidence }) => isMiddling(confidence)) ||
    symbols.some((symbol) => isMiddling(symbol.confidence) || isCountInDoubt(symbol))
  );
}

function textHeight(symbols: readonly DetectedSymbol[]): number | undefined {
  const heights = symbols
    .filter((symbol) => symbol.family === 'text' && symbol.confidence > 0.6)
    .map(({ box }) => heightOf(box));
  return heights.sort((a, b) => a - b)[heights.length >> 1];
}
