import { sidesOf } from '../common/lists.ts';
import { decimal, median } from '../common/numbers.ts';
import { along, distance, distanceTo } from '../geometry/plane.ts';
import { PREDICATES, type PredicateName } from '../language/predicates.ts';
import { printLiteral } from '../language/print.ts';
import { type Call, isCall, type Term, walk } from '../language/term.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { isGoal } from './case.ts';
import { angleAt, angleBetween, type DrawnFigure, nameOf, type Sighted } from './drawn-figure.ts';
import type { FindingKind } from './kinds.ts';

/** How one thing that a literal says compares with the keypoints. */
export interface Misfit {
  kind: FindingKind;
  /** 0 is a perfect fit, and from 1 up it is a finding. */
  excess: number;
  /** What the keypoints show, as a clause. */
  shows: string;
  /** Diagrams that are not to scale often do this. */
  isLoose?: true;
}

type Ends = [Keypoint, Keypoint];

/** What counts as an excess of 1: degrees, or a factor between lengths. */
const LIMITS = { direction: 12, equalAngles: 22, angleLabel: 25, equalLengths: 1.4, lengthLabel: 1.8, radius: 0.12 };
const NOT_DRAWN = 1.5;

/** The worst first. `replacing` is the stated literal that this one would take the place of. */
export function misfitsOf(drawnFigure: DrawnFigure, literal: Call, replacing = literal): Misfit[] {
  const parts = [...walk(literal)].filter((term) => isCall(term));
  return parts
    .flatMap((part) => [
      ...(RULES[part.name]?.(drawnFigure, part, replacing) ?? []),
      ...(isGoal(literal) ? [] : notDrawn(drawnFigure, part)),
    ])
    .sort((a, b) => b.excess - a.excess);
}

type Rule = (drawnFigure: DrawnFigure, call: Call, replacing: Call) => Misfit[];

const onLine: Rule = (drawnFigure, { args: [point, line] }) => {
  const [[at], ends] = [drawnFigure.corners(point) ?? [], drawnFigure.ends(line)];
  if (!at || !ends) return [];
  const away = distanceTo({ from: ends[0], to: ends[1] }, at);
  const shows = `${at.name} is drawn ${Math.round(away)} px from the segment ${nameOf(ends)}`;
  return [{ kind: 'off-line', excess: away / drawnFigure.slack, shows }];
};

const onCircle: Rule = (drawnFigure, { args: [point, circle] }, replacing) => {
  const [[at], centre] = [drawnFigure.corners(point) ?? [], drawnFigure.centre(circle)];
  if (!at || !centre) return [];
  if (drawnFigure.centres.size > 0 && !drawnFigure.centres.has(centre.name)) {
    return [{ kind: 'off-circle', excess: NOT_DRAWN, shows: `the figure has no circle about ${centre.name}` }];
  }
  const rim = drawnFigure.rims(replacing).find((each) => each.circle === printLiteral(circle as Term))?.points ?? [];
  const drawn = drawnFigure.drawing.circles.filter(({ center, literal }) => center === centre && !literal);
  const radii = [...rim.map((other) => distance(centre, other)), ...drawn.map(({ radius }) => radius)];
  // The nearest, so that one stray point does not put the others in the wrong.
  const radius = radii.sort((a, b) => Math.abs(a - distance(centre, at)) - Math.abs(b - distance(centre, at)))[0];
  if (radius === undefined) return [];
  const away = Math.abs(distance(centre, at) - radius);
  const shows = `${at.name} is drawn ${Math.round(away)} px from the circle about ${centre.name}`;
  return [{ kind: 'off-circle', excess: away / Math.max(drawnFigure.slack, LIMITS.radius * radius), shows }];
};

const ofTwoLines =
  (check: (first: Ends, second: Ends) => Misfit): Rule =>
  (drawnFigure, { args }) => {
    const [first, second] = args.map((line) => drawnFigure.ends(line));
    return first && second ? [check(first, second)] : [];
  };

const ofFourSides =
  (...checks: [check: (first: Ends, second: Ends) => Misfit, first: number, second: number][]): Rule =>
  (drawnFigure, polygon) => {
    const sides = sidesOf(drawnFigure.corners(polygon) ?? []);
    return sides.length === 4 ? checks.map(([check, a, b]) => check(sides[a] as Ends, sides[b] as Ends)) : [];
  };

const alike: Rule = (drawnFigure, { args }) => {
  const [first = [], second = []] = args.map((shape) =>
    isPolygon(shape) ? anglesOf(drawnFigure.corners(shape) ?? []) : [],
  );
  return first.length === second.length ? first.map((angle, index) => equal(angle, second[index] as Sighted)) : [];
};

const RULES: Partial<Record<PredicateName, Rule>> = {
  PointLiesOnLine: onLine,
  PointLiesOnCircle: onCircle,
  Perpendicular: ofTwoLines(perpendicular),
  Parallel: ofTwoLines(parallel),
  Parallelogram: ofFourSides([parallel, 0, 2], [parallel, 1, 3]),
  Rhombus: ofFourSides([parallel, 0, 2], [parallel, 1, 3], [equalSides, 0, 1]),
  Rectangle: ofFourSides([parallel, 0, 2], [parallel, 1, 3], [perpendicular, 0, 1]),
  Square: ofFourSides([parallel, 0, 2], [parallel, 1, 3], [perpendicular, 0, 1], [equalSides, 0, 1]),
  Similar: alike,
  Congruent: alike,
  RightAngle(drawnFigure, { args: [angle] }) {
    const [a, b, c] = drawnFigure.corners(angle) ?? [];
    return a && b && c ? [perpendicular([b, a], [b, c])] : [];
  },
  IsMidpointOf(drawnFigure, call) {
    const [[at], ends] = [drawnFigure.corners(call.args[0]) ?? [], drawnFigure.ends(call.args[1])];
    return at && ends ? [...onLine(drawnFigure, call, call), equalSides([ends[0], at], [at, ends[1]])] : [];
  },
  IsDiameterOf(drawnFigure, { args: [line, circle] }) {
    const [ends, centre] = [drawnFigure.ends(line), drawnFigure.centre(circle)];
    if (!ends || !centre) return [];
    const away = distance(centre, along({ from: ends[0], to: ends[1] }, 0.5));
    const shows = `${centre.name} is drawn ${Math.round(away)} px from the middle of ${nameOf(ends)}`;
    return [{ kind: 'off-line', excess: away / drawnFigure.slack / 2, shows }];
  },
  Equals(drawnFigure, call, replacing) {
    const [left, right] = call.args.map((side) => drawnFigure.measure(side));
    if (left && right) return left.kind === right.kind ? [equal(left, right)] : [];
    const label = drawnFigure.labelIn(call);
    return label ? labelled(label.drawn, label.value, median(drawnFigure.scales(replacing))) : [];
  },
};

function perpendicular(first: Ends, second: Ends): Misfit {
  const angle = angleBetween(first, second);
  const shows = `${nameOf(first)} and ${nameOf(second)} are drawn at ${Math.round(angle)}°`;
  return { kind: 'skewed-right-angle', excess: (90 - angle) / LIMITS.direction, shows };
}

function parallel(first: Ends, second: Ends): Misfit {
  const { shows } = perpendicular(first, second);
  return { kind: 'not-as-drawn', excess: angleBetween(first, second) / LIMITS.direction, shows };
}

function equalSides(first: Ends, second: Ends): Misfit {
  const sighted = (ends: Ends): Sighted => ({ kind: 'length', size: distance(...ends), name: nameOf(ends) });
  return equal(sighted(first), sighted(second));
}

function equal(a: Sighted, b: Sighted): Misfit {
  const unit = a.kind === 'angle' ? '°' : ' px';
  const shows = `${a.name} and ${b.name} are drawn as ${Math.round(a.size)}${unit} and ${Math.round(b.size)}${unit}`;
  const excess =
    a.kind === 'angle' ? Math.abs(a.size - b.size) / LIMITS.equalAngles : factor(a.size, b.size, LIMITS.equalLengths);
  return { kind: 'not-as-drawn', excess, shows };
}

function labelled({ kind, size, name }: Sighted, value: number, scale: number | null): Misfit[] {
  if (kind === 'angle') {
    const shows = `${name} is drawn as ${Math.round(value > 180 ? 360 - size : size)}°`;
    const away = Math.abs(Math.min(value, 360 - value) - size);
    return value === 90 && name.startsWith('∠')
      ? [{ kind: 'skewed-right-angle', excess: away / LIMITS.direction, shows }]
      : [{ kind: 'not-as-drawn', excess: away / LIMITS.angleLabel, shows, isLoose: true }];
  }
  if (!scale || value <= 0) return [];
  const shows = `at the scale of the other lengths, ${name} is drawn as ${decimal(Number((size / scale).toPrecision(2)))}`;
  return [{ kind: 'not-as-drawn', excess: factor(size / scale, value, LIMITS.lengthLabel), shows, isLoose: true }];
}

/** Segments that a literal needs and the figure lacks, and arcs whose ends share no circle. */
function notDrawn(drawnFigure: DrawnFigure, part: Call): Misfit[] {
  const corners = drawnFigure.corners(part) ?? [];
  if (corners.length < 2 || drawnFigure.drawing.lines.length === 0) return [];
  const missing = (shows: string): Misfit => ({ kind: 'not-as-drawn', excess: NOT_DRAWN, shows });
  if (part.name === 'Arc') {
    const isOff = drawnFigure.rims().length > 0 && !drawnFigure.circleThrough(corners);
    return isOff ? [missing(`no circle is said to hold all of ${nameOf(corners)}`)] : [];
  }
  // An arc's measure is often written as its central angle, whose radii need not be drawn.
  if (part.name === 'Angle' && drawnFigure.centres.has(corners[1]?.name ?? '')) return [];
  const sides = isPolygon(part) ? sidesOf(corners) : isCall(part, 'Line', 'Angle') ? sidesOf(corners).slice(0, -1) : [];
  return sides.filter((ends) => !drawnFigure.isStroke(...ends)).map((ends) => missing(`no line joins ${nameOf(ends)}`));
}

function factor(a: number, b: number, limit: number): number {
  return Math.abs(Math.log(Math.max(a, 1e-9) / Math.max(b, 1e-9))) / Math.log(limit);
}

function isPolygon(term: Term): boolean {
  return isCall(term) && PREDICATES[term.name].yields[0] === 'polygon';
}

function anglesOf(corners: readonly Keypoint[]): Sighted[] {
  return sidesOf(corners.length > 2 ? corners : []).map(([corner, next], index) => ({
    kind: 'angle',
    size: angleAt(corners.at(index - 1) as Keypoint, corner, next),
    name: `∠${corner.name}`,
  }));
}
