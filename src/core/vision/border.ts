import { median } from '../common/numbers.ts';
import { brightnessAt, type Raster } from './picture.ts';

const DARK = 128;
/** In pixels: a border may leave so much paper between itself and the edge. */
const MOST_INSET = 2;
/** The share of an edge that a border covers at least, and of the picture that it reaches into at most. */
const LEAST_COVER = 0.9;
const MOST_DEPTH = 0.3;
/** A page that was scanned askew has a border that widens. This much of it is sure not to be a stroke that joins it. */
const USUAL_SHARE = 0.85;
const WIDENING = 1.2;
/** A band that is this many times as wide as the strokes is none of them. */
const WIDER_THAN_STROKES = 2.2;
const ROWS_SAMPLED = 40;

/** An edge of the picture, with the index of the pixel that lies so far along it and so far inwards. */
interface Edge {
  length: number;
  room: number;
  pixel(along: number, depth: number): number;
}

/** A dark band along an edge. */
interface Band {
  edge: Edge;
  /** How far it reaches inwards at each place along the edge. */
  depths: number[];
  /** Ink beyond this depth is not its own. */
  deepest: number;
  width: number;
}

/** The picture with paper in place of the black borders that scanners and screenshots leave. Positions stay the same. */
export function withoutBorders(picture: Raster): Raster {
  const bands = edgesOf(picture).flatMap((edge) => bandAlong(picture, edge) ?? []);
  if (bands.length === 0) return picture;
  const bare = paintedOver(picture, bands);
  const stroke = strokeWidth(bare);
  if (!stroke) return picture;
  // A figure that is cropped tightly has its own sides along the edges. They are thin, and other strokes join them.
  const sides = bands.filter((band) => band.width < WIDER_THAN_STROKES * stroke);
  const isFigure = sides.some((band) => isJoined(bare, band));
  const borders = bands.filter((band) => !isFigure || !sides.includes(band));
  return borders.length === bands.length ? bare : paintedOver(picture, borders);
}

function edgesOf({ width, height }: Raster): Edge[] {
  return [
    { length: width, room: height, pixel: (along, depth) => depth * width + along },
    { length: width, room: height, pixel: (along, depth) => (height - 1 - depth) * width + along },
    { length: height, room: width, pixel: (along, depth) => along * width + depth },
    { length: height, room: width, pixel: (along, depth) => along * width + width - 1 - depth },
  ];
}

function bandAlong(picture: Raster, edge: Edge): Band | undefined {
  const limit = MOST_DEPTH * edge.room;
  const runAt = (along: number): { depth: number; width: number } => {
    const isDark = (depth: number): boolean => brightnessAt(picture, edge.pixel(along, depth)) < DARK;
    let start = 0;
    while (start <= MOST_INSET && !isDark(start)) start++;
    let end = start;
    while (start <= MOST_INSET && end < limit && isDark(end)) end++;
    return { depth: end > start ? end : 0, width: end - start };
  };
  // Few pictures have a border, and three places show that.
  if ([1, 2, 3].every((quarter) => runAt((quarter * edge.length) >> 2).depth === 0)) return undefined;
  const runs = Array.from({ length: edge.length }, (_, along) => runAt(along));
  const ending = runs.filter(({ depth }) => depth > 0 && depth < limit).sort((a, b) => a.depth - b.depth);
  const usual = ending[Math.floor(USUAL_SHARE * ending.length)];
  const cover = runs.filter(({ depth }) => depth > 0).length / edge.length;
  // On a dark ground, paper does not begin behind the band.
  const isBeforePaper = (deepest: number): boolean =>
    runs.filter((_, along) => brightnessAt(picture, edge.pixel(along, deepest + 1)) >= DARK).length > edge.length / 3;
  if (!usual || cover < LEAST_COVER || ending.length < edge.length / 3) return undefined;
  const deepest = Math.floor(WIDENING * usual.depth);
  if (!isBeforePaper(deepest)) return undefined;
  return { edge, depths: runs.map(({ depth }) => Math.min(depth, deepest)), deepest, width: usual.width };
}

function paintedOver(picture: Raster, bands: readonly Band[]): Raster {
  const rgb = picture.rgb.slice();
  for (const { edge, depths, deepest } of bands) {
    const behind = depths.map((_, along) => edge.pixel(along, deepest + 2));
    const typical = behind.sort((a, b) => brightnessAt(picture, b) - brightnessAt(picture, a))[behind.length >> 2] ?? 0;
    const paper = picture.rgb.subarray(3 * typical, 3 * typical + 3);
    // One more pixel takes the band's blurred rim.
    depths.forEach((depth, along) => {
      for (let at = 0; at <= depth; at++) rgb.set(paper, 3 * edge.pixel(along, at));
    });
  }
  return { ...picture, rgb };
}

/** The usual length of a dark run in a row. Null if there is none, or if most of the picture is dark. */
function strokeWidth(picture: Raster): number | null {
  const { width, height } = picture;
  const runs: number[] = [];
  for (let sample = 0; sample < ROWS_SAMPLED; sample++) {
    const first = Math.floor(((sample + 0.5) * height) / ROWS_SAMPLED) * width;
    for (let x = 0, run = 0; x <= width; x++) {
      if (x < width && brightnessAt(picture, first + x) < DARK) run++;
      else if (run > 0) {
        runs.push(run);
        run = 0;
      }
    }
  }
  return runs.reduce((sum, run) => sum + run, 0) > (width * ROWS_SAMPLED) / 2 ? null : median(runs);
}

function isJoined(bare: Raster, { edge, depths }: Band): boolean {
  return depths.some((depth, along) => brightnessAt(bare, edge.pixel(along, depth + 1)) < DARK);
}
