import { leastBy } from '../../common/lists.ts';
import { heightOf, widthOf } from '../../geometry/boxes.ts';
import { along, bearing, DEGREE, distance, type Position, polar, type Segment } from '../../geometry/plane.ts';
import type { Formalization } from '../../problem/formalization.ts';
import {
  boundsOfOutline,
  mirroredOutline,
  movedOutline,
  type Outline,
  placesIn,
  spanIn,
  touchesIn,
} from './outline.ts';

/** How the question lets its figure be moved. */
export interface Freedom {
  mayMirror: boolean;
  mayTurn: boolean;
}

const SIDEWAYS =
  /\b(?:left(?:most)?|rightmost|(?:the|its|on|to) right(?![ -]*(?:\$?\\?(?:tri)?angle|[△∠]|trapez))|(?:counter|anti)?-?clockwise|north|south|east|west|coordinates?|ax[ei]s|quadrant)\w*|[左右东南西北]|时针|坐标/i;
const UPRIGHT =
  /\b(?:(?:above|below)(?= (?:the|line|point|[$A-Z]))|top|bottom|upper|lower|(?:up|down)wards?|horizontal|vertical(?! angle)|floor|water|elevation|depression|slope|tall|high|deep|depth)\w*|[上下]方|[上下]底|水平|竖直|地面|[仰俯]角|坡|水面/i;

const THINGS =
  /\b(?:ladder|tree|(?:flag)?pole|tower|building|lamp|streetlight|shadow|wall|ground|road|river|bridge|dam|pipe|ship|boat|hill|mountain|person|student)s?\b|[梯树杆塔楼灯影墙路河桥坝船山]/i;

/** Whether the question is about things of the world, which have a right way up and a likely size. */
export const tellsStory = (question: string): boolean => THINGS.test(question);

export function freedomOf(question: string, { literals }: Formalization): Freedom {
  const mayMirror = !SIDEWAYS.test(question) && literals.every(({ text }) => !text.includes('Counterclockwise'));
  return { mayMirror, mayTurn: ![SIDEWAYS, UPRIGHT, THINGS].some((words) => words.test(question)) };
}

/** A line within this of level or upright was meant to be so, or would look askew. */
const NEARLY_LEVEL = 5 * DEGREE;
const QUARTER_TURN = Math.PI / 2;
/** An upright line counts as a level one of this share of its length. */
const WORTH_OF_UPRIGHT = 0.3;
/** A line that a figure is turned to stand on has at least this share of the longest one's length. */
const LEAST_BASE = 0.5;
/** As a share of a line's length: a point that is nearer to it lies on it. */
const LEAST_RISE = 0.01;
/** Height over width. A page has more room across. */
const MOST_TALLNESS = 1.35;
/** A smaller turn would not be noticed. */
const LEAST_TURN = 20 * DEGREE;

const ORIGIN = { x: 0, y: 0 };

export function turnedAbout(middle: Position, turn: number): (place: Position) => Position {
  return (place) => polar(middle, distance(middle, place), bearing(middle, place) + turn);
}

const headingOf = ({ from, to }: Segment): number => bearing(from, to);
const nearestAxis = (span: Segment): number => Math.round(headingOf(span) / QUARTER_TURN);

/** The turn that makes one of these lines level or upright again: one that was so in the original, or else nearly is. */
export function levellingTurn(outline: Outline, original: Outline, lines = outline.lines): number {
  for (const model of [original, outline]) {
    const level = lines
      .map((line) => ({ line, span: spanIn(model, line) }))
      .filter(({ span }) => Math.abs(headingOf(span) - nearestAxis(span) * QUARTER_TURN) < NEARLY_LEVEL);
    const base = leastBy(
      level,
      ({ span }) => -distance(span.from, span.to) * (nearestAxis(span) % 2 === 0 ? 1 : WORTH_OF_UPRIGHT),
    );
    if (base) return nearestAxis(base.span) * QUARTER_TURN - headingOf(spanIn(outline, base.line));
  }
  return 0;
}

export interface Posed {
  outline: Outline;
  isMirrored: boolean;
  isTurned: boolean;
}

/** Mirrored, turned to stand on another of its lines, or both, as far as the question allows. */
export function inNewPose(outline: Outline, { mayMirror, mayTurn }: Freedom, random: () => number): Posed {
  const spans = outline.lines.map((line) => spanIn(outline, line));
  const longest = Math.max(...spans.map(({ from, to }) => distance(from, to)));
  const bases = spans.filter(({ from, to }) => mayTurn && distance(from, to) >= LEAST_BASE * longest);
  const turns = bestBases(bases, spans, outline)
    .flatMap((span) => turnsToStandOn(span, outline))
    .filter((turn) => Math.cos(turn) < Math.cos(LEAST_TURN));
  const tallness = (each: Outline): number => {
    const bounds = boundsOfOutline(each);
    return heightOf(bounds) / widthOf(bounds);
  };
  const most = Math.max(MOST_TALLNESS, tallness(outline));
  const turned = turns
    .map((turn) => movedOutline(outline, turnedAbout(ORIGIN, turn)))
    .filter((each) => tallness(each) <= most);
  const poses = [...turned, ...(mayMirror || turned.length === 0 ? [outline] : [])];
  const posed = poses[Math.floor(random() * poses.length)] as Outline;
  const isMirrored = mayMirror && (posed === outline || random() < 0.5);
  return { outline: isMirrored ? mirroredOutline(posed) : posed, isMirrored, isTurned: posed !== outline };
}

/** A semicircle stands on its diameter, a polygon on a side and not on a diagonal, and a trapezoid on a parallel side. */
function bestBases(bases: Segment[], spans: readonly Segment[], outline: Outline): Segment[] {
  const { circles } = outline;
  const centres = circles.filter(({ parts }) => parts).map(({ center }) => placesIn(outline)(center));
  if (centres.length > 0)
    return bases.filter((base) =>
      centres.some((centre) => distance(along(base, 0.5), centre) < LEAST_RISE * distance(base.from, base.to)),
    );
  const isPolygon = circles.length === 0 || touchesIn(outline).length > 2;
  const isSide = (base: Segment): boolean => isPolygon && turnsToStandOn(base, outline).length === 1;
  const hasParallel = (base: Segment): boolean =>
    spans.some((other) => other !== base && Math.abs(Math.sin(headingOf(base) - headingOf(other))) < LEAST_RISE);
  return [isSide, hasParallel].reduce((left, isBetter) => (left.some(isBetter) ? left.filter(isBetter) : left), bases);
}

/** The turns that make a line level. A figure that lies all on one side of it stands on it, and does not hang from it. */
function turnsToStandOn({ from, to }: Segment, { points }: Outline): number[] {
  const heading = bearing(from, to);
  const rises = (way: number): boolean =>
    points.some(
      (point) =>
        way * distance(from, point) * Math.sin(heading - bearing(from, point)) > LEAST_RISE * distance(from, to),
    );
  return [...(rises(1) ? [-heading] : []), ...(rises(-1) ? [Math.PI - heading] : [])];
}
