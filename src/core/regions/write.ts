import { getOrInsert, type Pair, sidesOf } from '../common/lists.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { distance, distanceTo, sortedAlong } from '../geometry/plane.ts';
import { crossesItself, signedArea } from '../geometry/polygon.ts';
import { freshPointName } from '../language/names.ts';
import { polygonWith } from '../language/predicates.ts';
import { type Formalization, type Keypoint, type Literal, pointNames } from '../problem/formalization.ts';
import { type CircleStroke, type Edge, slackOf, type Vertex } from './edges.ts';
import type { Face } from './faces.ts';
export type RegionMeasure = 'AreaOf' | 'PerimeterOf';

/** A measure of some faces, in the predicates that every format has. */
export interface WrittenRegion {
  /** Such as `Sub(AreaOf(Circle(O)), AreaOf(Triangle(A, B, C)))`. */
  quantity: string;
  /** With keypoints at the corners that the quantity names, and their incidences. */
  figure: Formalization;
}

/** Consecutive edges of a region's border that lie on one circle. */
interface BorderArc {
  from: Vertex;
  to: Vertex;
  circle: CircleStroke;
  turn: number;
}

type Side = [Vertex, Vertex];

/** A shape that is added to the region, or with a negative sign taken from it. */
interface SignedShape {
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
  const arcs = arcsOf(border);
  const sides = border.filter(({ arc }) => !arc).map(({ from, to }): Side => [from, to]);

  const names = new Map<Vertex, string>();
  const freshName = (): string => freshPointName(new Set([...pointNames(figure), ...names.values()]));
  const nameOf = (vertex: Vertex): string => getOrInsert(names, vertex, () => vertex.name ?? freshName());
  const named: Naming = (predicate, ...vertices) => `${predicate}(${vertices.map(nameOf).join(', ')})`;
  const pieces = (measure === 'AreaOf' ? areaPieces : perimeterPieces)(arcs, sides, named, slack);
  const added = [...names].filter(([vertex]) => !vertex.name);
  return {
    quantity: sumOf(pieces),
    figure: added.reduce((drawn, [vertex, name]) => withCorner(drawn, { ...vertex, name }, border, slack), figure),
  };
}

type Naming = (predicate: string, ...vertices: Vertex[]) => string;

const isWhole = ({ from, to }: BorderArc): boolean => from === to;
const isHalf = ({ turn }: BorderArc): boolean => Math.abs(Math.abs(turn) - Math.PI) < HALF_TURN_SLACK;
const major = ({ turn }: BorderArc, shape: string): string => (Math.abs(turn) > Math.PI ? `Major(${shape})` : shape);

/** A whole or half circle is measured by the circle alone, so its ends need no names. */
function wholeOrHalf(arc: BorderArc, measure: 'AreaOf' | 'CircumferenceOf'): string | undefined {
  const whole = `${measure}(${arc.circle.literal})`;
  return isWhole(arc) ? whole : isHalf(arc) ? `Div(${whole}, 2)` : undefined;
}

function areaPieces(arcs: BorderArc[], sides: Side[], named: Naming, slack: number): SignedShape[] {
  const curved = arcs.map((arc): SignedShape => {
    const sector = (): string => `AreaOf(${major(arc, named('Sector', arc.circle.center, arc.from, arc.to))})`;
    return { sign: Math.sign(arc.turn), text: wholeOrHalf(arc, 'AreaOf') ?? sector() };
  });
  // What is left once each arc is exchanged for its sector's two radii is made of polygons.
  const open = arcs.filter((arc) => !isWhole(arc));
  const radii = ({ from, to, circle: { center } }: BorderArc): Side[] => [
    [from, center],
    [center, to],
  ];
  let polygons = polygonsOf(
    [...sides, ...open.flatMap((arc): Side[] => (isHalf(arc) ? [[arc.from, arc.to]] : radii(arc)))],
    slack,
  );
  if (polygons.some(crossesItself)) {
    const triangles = open.filter((arc) => !isHalf(arc)).map(({ from, to, circle }) => [from, circle.center, to]);
    polygons = [...polygonsOf([...sides, ...open.map(({ from, to }): Side => [from, to])], slack), ...triangles];
  }
  return [
    ...polygons.map((corners) => ({
      sign: Math.sign(signedArea(corners)),
      text: `AreaOf(${polygonNamed(corners, named)})`,
    })),
    ...curved,
  ];
}

function perimeterPieces(arcs: BorderArc[], sides: Side[], named: Naming, slack: number): SignedShape[] {
  const curved = arcs.map(
    (arc) => wholeOrHalf(arc, 'CircumferenceOf') ?? `LengthOf(${major(arc, named('Arc', arc.from, arc.to))})`,
  );
  const straight = arcs.every(isWhole)
    ? polygonsOf(sides, slack).map((corners) => `PerimeterOf(${polygonNamed(corners, named)})`)
    : joined(sides, slack).map((ends) => `LengthOf(${named('Line', ...ends)})`);
  return [...straight, ...curved].map((text) => ({ sign: 1, text }));
}

function polygonNamed(corners: Vertex[], named: Naming): string {
  return named(polygonWith(corners.length), ...corners);
}

function sumOf(pieces: SignedShape[]): string {
  const [added, taken] = [1, -1].map((sign) => {
    const texts = pieces.filter((piece) => piece.sign === sign).map(({ text }) => text);
    return texts.length > 1 ? `Add(${texts.join(', ')})` : texts[0];
  });
  return taken ? `Sub(${added}, ${taken})` : (added ?? '0');
}

function arcsOf(border: Edge[]): BorderArc[] {
  const arcs = border.flatMap(({ from, to, arc }): BorderArc[] => (arc ? [{ from, to, ...arc }] : []));
  return merged(arcs, (arc, next) =>
    arc.to === next.from && arc.circle === next.circle && arc.turn * next.turn > 0
      ? { ...arc, to: next.to, turn: arc.turn + next.turn }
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
    const on = vertices.filter((vertex) => distanceTo({ from, to }, vertex) <= slack);
    for (const [a, b] of sidesOf(sortedAlong({ from, to }, on)).slice(0, -1)) {
      const opposite = left.findIndex(([c, d]) => c === b && d === a);
      if (opposite >= 0) left.splice(opposite, 1);
      else left.push([a, b]);
    }
  }
  const polygons: Vertex[][] = [];
  const path: Vertex[] = [];
  while (left.length > 0) {
    const next = left.findIndex(([start]) => start === path.at(-1));
    const [from, to] = left.splice(Math.max(0, next), 1)[0] as Side;
    if (path.at(-1) !== from) path.splice(0, path.length, from);
    if (path.includes(to)) polygons.push([to, ...path.splice(path.indexOf(to) + 1)]);
    else path.push(to);
  }
  return polygons
    .map((corners) => cornersInOrder(corners, joined(sidesOf(corners), slack)))
    .filter((corners) => corners.length > 2);
}

/** The corners where the border bends, starting with the one whose name is first in the alphabet. */
function cornersInOrder(corners: Vertex[], sides: Side[]): Vertex[] {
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
  const circleStrokes = border.flatMap(({ arc }) =>
    arc && distanceTo(arc.circle, corner) <= slack ? [arc.circle.literal] : [],
  );
  const texts = [
    ...longest.map(({ from, to }) => `PointLiesOnLine(${corner.name}, Line(${from.name}, ${to.name}))`),
    ...[...new Set(circleStrokes)].map((circle) => `PointLiesOnCircle(${corner.name}, ${circle})`),
  ];
  const [x, y] = [corner.x, corner.y].map((pixels) => Math.round(100 * pixels) / 100) as Pair;
  return {
    ...figure,
    points: [...figure.points, { name: corner.name, x, y }],
    literals: [...figure.literals, ...texts.map((text): Literal => ({ text, origin: 'diagram' }))],
  };
}
