import { seededRandom } from '../../core/common/random.ts';
import { type InkDistance, PER_PIXEL } from './ink.ts';

/** A picture's ink on a coarse grid, without its margins and whatever its size. It is near for alike pictures. */
export type Fingerprint = Uint8Array;

interface Frame {
  left: number;
  top: number;
  width: number;
  height: number;
}

const GRID = 12;
const BANDS = 8;
const BITS_A_BAND = 16;
const LEAST_CORRELATION = 0.97;
const ASPECT_TOLERANCE = 0.03;
/** In pixels of the smaller picture: how far a stroke may be from its counterpart, and how much ink may have none. */
const REACH_PX = 1.7;
const STRAY_PIXELS = 4;

export function fingerprintOf(ink: InkDistance): Fingerprint {
  const frame = frameOf(ink);
  const cells = new Float64Array(GRID * GRID);
  // Each pixel is shared between the nearest cells, so that a stroke on a cell's edge does not flip the fingerprint.
  forInk(ink, frame, (u, v) => {
    const [x, y] = [u * (GRID - 1), v * (GRID - 1)];
    const at = Math.floor(y) * GRID + Math.floor(x);
    const [right, down] = [x % 1, y % 1];
    (cells[at] as number) += (1 - right) * (1 - down);
    (cells[at + 1] as number) += right * (1 - down);
    (cells[at + GRID] as number) += (1 - right) * down;
    (cells[at + GRID + 1] as number) += right * down;
  });
  const most = Math.max(...cells, 1);
  return Uint8Array.from(cells, (cell) => Math.round((255 * cell) / most));
}

const random = seededRandom(1);
const PLANES = Array.from({ length: BANDS * BITS_A_BAND }, () =>
  Int8Array.from({ length: GRID * GRID }, () => (random() < 0.5 ? -1 : 1)),
);

/** Locality-sensitive hashes: near fingerprints almost always share one. Each bit is the side of a random plane. */
export function bucketsOf(fingerprint: Fingerprint): number[] {
  const values = centred(fingerprint);
  return Array.from({ length: BANDS }, (_, band) =>
    PLANES.slice(band * BITS_A_BAND, (band + 1) * BITS_A_BAND).reduce(
      (bucket, plane) => 2 * bucket + Number(dot(values, plane) > 0),
      band,
    ),
  );
}

/** From 0 to 1; 0 for fingerprints too far apart to be worth a closer look. */
export function nearness(a: Fingerprint, b: Fingerprint): number {
  const [x, y] = [centred(a), centred(b)];
  const correlation = dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
  return correlation >= LEAST_CORRELATION ? correlation : 0;
}

/** Whether each picture's strokes lie on the other's, margins and size apart. One changed digit is enough to fail. */
export function areAlike(a: InkDistance, b: InkDistance): boolean {
  const [ours, theirs] = [frameOf(a), frameOf(b)];
  if (Math.abs(Math.log(ours.width / ours.height / (theirs.width / theirs.height))) > ASPECT_TOLERANCE) return false;
  const smaller = Math.min(ours.width, theirs.width);
  const liesOn = (ink: InkDistance, frame: Frame, other: InkDistance, onto: Frame): boolean => {
    const reach = (REACH_PX * PER_PIXEL * onto.width) / smaller;
    let strays = 0;
    forInk(ink, frame, (u, v) => {
      const at = Math.floor(onto.top + v * onto.height) * other.width + Math.floor(onto.left + u * onto.width);
      if ((other.distance[at] as number) > reach) strays++;
    });
    return strays <= STRAY_PIXELS * (frame.width / smaller) ** 2;
  };
  return liesOn(a, ours, b, theirs) && liesOn(b, theirs, a, ours);
}

function frameOf({ distance, width, height }: InkDistance): Frame {
  let [left, right, top, bottom] = [width, -1, height, -1];
  for (let at = distance.indexOf(0); at >= 0; at = distance.indexOf(0, at + 1)) {
    const x = at % width;
    if (x < left) left = x;
    if (x > right) right = x;
    bottom = (at - x) / width;
    if (bottom < top) top = bottom;
  }
  return right < 0
    ? { left: 0, top: 0, width, height }
    : { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/** Calls with each ink pixel's place in the frame, from 0 to under 1. */
function forInk({ distance, width }: InkDistance, frame: Frame, visit: (u: number, v: number) => void): void {
  for (let at = distance.indexOf(0); at >= 0; at = distance.indexOf(0, at + 1)) {
    visit(((at % width) - frame.left + 0.5) / frame.width, (Math.floor(at / width) - frame.top + 0.5) / frame.height);
  }
}

function centred(fingerprint: Fingerprint): Float64Array {
  const mean = fingerprint.reduce((sum, value) => sum + value, 0) / fingerprint.length;
  return Float64Array.from(fingerprint, (value) => value - mean);
}

function dot(a: Float64Array, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] as number) * (b[at] as number);
  return sum;
}
