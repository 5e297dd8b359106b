import { type Pair, sidesOf } from '../common/lists.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { distance, distanceTo, shareAlong } from '../geometry/plane.ts';
import { crossesItself, signedArea } from '../geometry/polygon.ts';
import { freshPointName } from '../language/names.ts';
import { polygonWith } from '../language/predicates.ts';
import { type Formalization, type Keypoint, type Literal, pointNames } from '../problem/formalization.ts';
import { type Edge, type Round, slackOf, type Vertex } from './edges.ts';
import type { Face } from './faces.ts';
export type RegionMeasure = 'AreaOf' | 'PerimeterOf';

/** A measure of some faces, in the predicates that every format has. */
export interface WrittenRegion {
  /** Such as `Sub(AreaOf(Circle(O)), AreaOf(Triangle(A, B, C)))`. */
  quantity: string;
  /** With keypoints at the corners that the quantity names, and their incidences. */
  figure: Formalization;
}

/** A run of edges along one circle. */
interface Bow {
  from: Vertex;
  to: Vertex;
  round: Round;
  turn: number;
}

type Side = [Vertex, Vertex];

/** A shape that is added to the region, or with a negative sign taken from it. */
interface Piece {
  sign: number;
  text: string;
}

/** An arc within this many radians of a straight angle is a semicircle. */
const HALF_TURN_SLACK = 0.08;

/** The faces must be those of `figure`'s drawing. An area is a signed sum of polygons, sectors and circles. */
export function writeRegion(figure: Formalization, faces: readonly Face[], measure: RegionMeasure): WrittenRegion {
  const slack = slackOf(drawingOf(figure));
  const all = faces.flatMap(({ edges }) => edges);
  const border = all.filter(({ reverse }) => !all.includes(reverse));
  const bows = bowsOf(border);
  const sides = border.filter(({ arc }) => !arc).map(({ from, to }): Side => [from, to]);

  const names = new Map<Vertex, string>();
  const nameOf = (vertex: Vertex): string => {
    if (!names.has(vertex))
      names.set(vertex, vertex.name ?? freshPointName(new Set([...pointNames(figure), ...names.values()])));
    return names.get(vertex) as string;
  };
  const named = (predicate: string, ...vertices: Vertex[]): string =>
    `${predicate}(${vertices.map(nameOf).join(', ')})`;
  const pieces =
    measure === 'AreaOf' ? areaPieces(bows, sides, named, slack) : perimeterPieces(bows, sides, named, slack);
  const added = [...names].filter(([vertex]) => !vertex.name);
  return {
    quantity: sumOf(pieces),
    figure: added.reduce((drawn, [vertex, name]) => withCorner(drawn, { ...vertex, name }, border, slack), figure),
  };
}

type Naming = (predicate: string, ...vertices: Vertex[]) => string;

const isWhole = ({ from, to }: Bow): boolean => from === to;
const isHalf = ({ turn }: Bow): boolean => Math.abs(Math.abs(turn) - Math.PI) < HALF_TURN_SLACK;
const major = ({ turn }: Bow, shape: string): string => (Math.abs(turn) > Math.PI ? `Major(${shape})` : shape);

function areaPieces(bows: Bow[], sides: Side[], named: Naming, slack: number): Piece[] {
  const rounded = bows.map((bow): Piece => {
    const { round, from, to, turn } = bow;
    const disc = `AreaOf(${round.literal})`;
    const text = isWhole(bow)
      ? disc
      : isHalf(bow)
        ? `Div(${disc}, 2)`
        : `AreaOf(${major(bow, named('Sector', round.center, from, to))})`;
    return { sign: Math.sign(turn), text };
  });
  // What is left once each arc is exchanged for its sector's two radii is made of polygons.
  const open = bows.filter((bow) => !isWhole(bow));
  const radii = ({ from, to, round: { center } }: Bow): Side[] => [
    [from, center],
    [center, to],
  ];
  let polygons = polygonsOf(
    [...sides, ...open.flatMap((bow): Side[] => (isHalf(bow) ? [[bow.from, bow.to]] : radii(bow)))],
    slack,
  );
  if (polygons.some(crossesItself)) {
    const triangles = open.filter((bow) => !isHalf(bow)).map(({ from, to, round }) => [from, round.center, to]);
    polygons = [...polygonsOf([...sides, ...open.map(({ from, to }): Side => [from, to])], slack), ...triangles];
  }
  return [
    ...polygons.map((corners) => ({
      sign: Math.sign(signedArea(corners)),
      text: `AreaOf(${polygonNamed(corners, named)})`,
    })),
    ...rounded,
  ];
}

function perimeterPieces(bows: Bow[], sides: Side[], named: Naming, slack: number): Piece[] {
  const rounded = bows.map((bow) => {
    const rim = `CircumferenceOf(${bow.round.literal})`;
    return isWhole(bow)
      ? rim
      : isHalf(bow)
        ? `Div(${rim}, 2)`
        : `LengthOf(${major(bow, named('Arc', bow.from, bow.to))})`;
  });
  const straight = bows.every(isWhole)
    ? polygonsOf(sides, slack).map((corners) => `PerimeterOf(${polygonNamed(corners, named)})`)
    : joined(sides, slack).map((ends) => `LengthOf(${named('Line', ...ends)})`);
  return [...straight, ...rounded].map((text) => ({ sign: 1, text }));
}

function polygonNamed(corners: Vertex[], named: Naming): string {
  return named(polygonWith(corners.length), ...corners);
}

function sumOf(pieces: Piece[]): string {
  const [added, taken] = [1, -1].map((sign) => {
    const texts = pieces.filter((piece) => piece.sign === sign).map(({ text }) => text);
    return texts.length > 1 ? `Add(${texts.join(', ')})` : texts[0];
  });
  return taken ? `Sub(${added}, ${taken})` : (added ?? '0');
}

function bowsOf(border: Edge[]): Bow[] {
  const bows = border.flatMap(({ from, to, arc }): Bow[] => (arc ? [{ from, to, ...arc }] : []));
  return merged(bows, (bow, next) =>
    bow.to === next.from && bow.round === next.round && bow.turn * next.turn > 0
      ? { ...bow, to: next.to, turn: bow.turn + next.turn }
      : undefined,
  );
}

/** Sides that go on in one line become one. */
function joined(sides: Side[], slack: number): Side[] {
  return merged(sides, ([from, via], [next, to]): Side | undefined =>
    via === next && distanceTo({ from, to }, via) <= slack ? [from, to] : undefined,
  );
}

/** Joins two items into one until no two can be joined. */
function merged<Item>(items: Item[], join: (item: Item, next: Item) => Item | undefined): Item[] {
  for (const item of items) {
    for (const next of items) {
      const both = item !== next && join(item, next);
      if (both) return merged([both, ...items.filter((other) => other !== item && other !== next)], join);
    }
  }
  return items;
}

/** Sides that run against each other cancel. The others close into polygons, without their straight corners. */
function polygonsOf(sides: Side[], slack: number): Vertex[][] {
  const vertices = [...new Set(sides.flat())];
  const left: Side[] = [];
  for (const [from, to] of sides) {
    const on = vertices
      .filter((vertex) => distanceTo({ from, to }, vertex) <= slack)
      .sort((a, b) => shareAlong({ from, to }, a) - shareAlong({ from, to }, b));
    for (const [a, b] of sidesOf(on).slice(0, -1)) {
      const opposite = left.findIndex(([c, d]) => c === b && d === a);
      if (opposite >= 0) left.splice(opposite, 1);
      else left.push([a, b]);
    }
  }
  const polygons: Vertex[][] = [];
  const path: Vertex[] = [];
  while (left.length > 0) {
    const [from, to] = left.splice(
      Math.max(
        0,
        left.findIndex(([start]) => start === path.at(-1)),
      ),
      1,
    )[0] as Side;
    if (path.at(-1) !== from) path.splice(0, path.length, from);
    if (path.includes(to)) polygons.push([to, ...path.splice(path.indexOf(to) + 1)]);
    else path.push(to);
  }
  return polygons
    .map((corners) => inOrder(corners, joined(sidesOf(corners), slack)))
    .filter((corners) => corners.length > 2);
}

/** The corners at which a side begins, from the first in the alphabet on. */
function inOrder(corners: Vertex[], sides: Side[]): Vertex[] {
  const bends = corners.filter((corner) => sides.some(([from]) => from === corner));
  const first = bends.indexOf(
    bends.toSorted((a, b) => (a.name ?? 'z').localeCompare(b.name ?? 'z', 'en'))[0] as Vertex,
  );
  return [...bends.slice(first), ...bends.slice(0, first)];
}

/** A keypoint where strokes cross, and the literals that put it on them. */
function withCorner(figure: Formalization, corner: Keypoint, border: Edge[], slack: number): Formalization {
  const through = drawingOf(figure).lines.filter((line) => distanceTo(line, corner) <= slack);
  const longest = through.filter(
    (line) =>
      !through.some(
        (other) =>
          distance(other.from, other.to) > distance(line.from, line.to) &&
          [line.from, line.to].every((end) => distanceTo(other, end) <= slack),
      ),
  );
  const rounds = border.flatMap(({ arc }) =>
    arc && distanceTo(arc.round, corner) <= slack ? [arc.round.literal] : [],
  );
  const texts = [
    ...longest.map(({ from, to }) => `PointLiesOnLine(${corner.name}, Line(${from.name}, ${to.name}))`),
    ...[...new Set(rounds)].map((circle) => `PointLiesOnCircle(${corner.name}, ${circle})`),
  ];
  const [x, y] = [corner.x, corner.y].map((pixels) => Math.round(100 * pixels) / 100) as Pair;
  return {
    ...figure,
    points: [...figure.points, { name: corner.name, x, y }],
    literals: [...figure.literals, ...texts.map((text): Literal => ({ text, origin: 'diagram' }))],
  };
}
