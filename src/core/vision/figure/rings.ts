import { distance, distanceTo, nearest, type Position, polar, type Ring } from '../../geometry/plane.ts';
import { centreOfCell, type Heatmap, heatAt } from '../heatmap.ts';
import type { Rated } from '../reading.ts';
import { fitRing } from './fit.ts';

const INK = 0.4;
const TRIALS = 120;
const MOST_RINGS = 12;
const SAMPLES = 72;
/** A circle's centre cannot be told from a smaller share of its circumference. */
const LEAST_COVER = 0.2;
const LEAST_COVER_ABOUT_POINT = 0.08;
/** As a share of the radius: how far from its true centre the fit of a short arc may put it. */
const CENTRE_ADRIFT = 0.3;
/** In cells: how much worse than the free fit a circle about a point may suit the arc. */
const MOST_WORSE_FIT = 0.04;
const LEAST_CELLS = 30;
/** A ring that has less of its ink to itself only retraces those that were found before. */
const LEAST_OWN_SHARE = 0.4;
/** A ring's score rises with the share of it that is drawn, and is 1 from about a semicircle on. */
const SCORE = { least: 0.3, perCover: 1.5 };
/** In cells: how far from a ring its ink may be, the least radius, and how far a trial looks for a small circle. */
const ON_RING = 1.2;
const LEAST_RADIUS = 4;
const NEARBY = 20;
const MOST_VOTERS = 300;
/** The three cells that a ring is drawn through vote for it in any case. */
const OWN_VOTES = 3;
const REFITS = 4;

export type FoundRing = Ring & Rated;

/** Finds circles by RANSAC: it fits the best-supported one, removes its cells from the heatmap, and repeats. */
export function findRings(heatmap: Heatmap, points: readonly Position[]): FoundRing[] {
  let cells: Position[] = [];
  heatmap.values.forEach((heat, index) => {
    if (heat > INK) cells.push(centreOfCell(heatmap, index));
  });
  const rings: FoundRing[] = [];
  for (let round = 0; round < MOST_RINGS && cells.length >= LEAST_CELLS; round++) {
    const fitted = bestRing(cells, heatmap);
    if (!fitted) break;
    const centred = aboutPoint(fitted, cells, points, heatmap.cell);
    const ring = centred ?? fitted;
    const rest = cells.filter((cell) => distanceTo(ring, cell) > 2 * heatmap.cell);
    const heats = Array.from({ length: SAMPLES }, (_, at) =>
      heatAt(heatmap, polar(ring.center, ring.radius, (2 * Math.PI * at) / SAMPLES)),
    ).filter((heat) => heat > INK);
    const cover = heats.length / SAMPLES;
    const ownShare = ((cells.length - rest.length) * heatmap.cell) / (2 * Math.PI * ring.radius * cover * 2);
    if (
      cover >= (centred ? LEAST_COVER_ABOUT_POINT : LEAST_COVER) &&
      ownShare > LEAST_OWN_SHARE &&
      cells.length - rest.length >= LEAST_CELLS
    )
      rings.push({ ...ring, confidence: Math.min(1, SCORE.least + SCORE.perCover * cover) });
    cells = rest;
  }
  return rings;
}

/** The circle about one of the points that suits the ring's cells as well as the ring does, as a sector's corner will. */
function aboutPoint(
  ring: Ring,
  cells: readonly Position[],
  points: readonly Position[],
  cell: number,
): Ring | undefined {
  const own = cells.filter((place) => distanceTo(ring, place) < 2 * cell);
  const about = (center: Position): Ring & { spread: number } => {
    const radius = own.reduce((sum, place) => sum + distance(center, place), 0) / own.length;
    const squares = own.reduce((sum, place) => sum + distanceTo({ center, radius }, place) ** 2, 0);
    return { center: { x: center.x, y: center.y }, radius, spread: Math.sqrt(squares / own.length) };
  };
  const near = points.filter((point) => distance(point, ring.center) < CENTRE_ADRIFT * ring.radius).map(about);
  const best = nearest(near, ({ spread }) => spread, about(ring.center).spread + MOST_WORSE_FIT * cell);
  return best && { center: best.center, radius: best.radius };
}

function bestRing(cells: readonly Position[], { cell, width, height }: Heatmap): Ring | undefined {
  const near = (ring: Ring, among: readonly Position[]): Position[] =>
    among.filter(
      ({ x, y }) =>
        Math.abs(Math.sqrt((x - ring.center.x) ** 2 + (y - ring.center.y) ** 2) - ring.radius) < ON_RING * cell,
    );
  const isPossible = ({ radius }: Ring): boolean =>
    radius > LEAST_RADIUS * cell && radius < cell * Math.max(width, height);
  const sample = cells.filter((_, index) => index % Math.ceil(cells.length / MOST_VOTERS) === 0);
  let best: { ring: Ring; votes: number } | undefined;
  for (let trial = 1; trial <= TRIALS; trial++) {
    // Multiples of irrational numbers spread evenly, and are the same on every run.
    const pick = (among: readonly Position[], step: number): Position =>
      among[Math.floor(((trial * step) % 1) * among.length)] as Position;
    const first = pick(sample, Math.SQRT2);
    const around = trial % 2 ? sample : sample.filter((place) => distance(place, first) < NEARBY * cell);
    const ring = fitRing([first, pick(around, Math.PI), pick(around, Math.E)]);
    const votes = isPossible(ring) ? near(ring, sample).length : 0;
    if (votes > (best?.votes ?? OWN_VOTES)) best = { ring, votes };
  }
  let ring = best?.ring;
  for (let pass = 0; ring && pass < REFITS; pass++) ring = fitRing(near(ring, cells));
  return ring && isPossible(ring) ? ring : undefined;
}
