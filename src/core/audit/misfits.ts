import { leastBy, type Quad, sidesOf } from '../common/lists.ts';
import { decimal, median } from '../common/numbers.ts';
import { angleAt, DEGREE, distance } from '../geometry/plane.ts';
import { constantValue } from '../language/evaluate.ts';
import { PREDICATES } from '../language/predicates.ts';
import { type Call, isCall, isGoal, type Term, walk } from '../language/term.ts';
import type { Keypoint } from '../problem/formalization.ts';
import { type CircleInFigure, type Condition, slantOf } from '../relations/conditions.ts';
import { Formula } from '../relations/formula.ts';
import { type NamedFigure, nearestCase, statementsIn } from '../relations/literals.ts';
import { type DrawnFigure, nameOf } from './drawn-figure.ts';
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
  /** The figure lacks a stroke that the literal needs, which says nothing against its keypoints. */
  isUndrawn?: true;
}

/** What counts as an excess of 1: degrees, a factor between lengths, or a share of a radius or a segment. */
const LIMITS = {
  direction: 12,
  equalAngles: 22,
  angleLabel: 25,
  equalLengths: 1.4,
  lengthLabel: 1.8,
  radius: 0.12,
  middle: 1 / 12,
  mirror: 1 / 4,
};
const NOT_DRAWN = 1.5;

/** The worst first. `replacing` is the stated literal that this one would take the place of. */
export function misfitsOf(drawnFigure: DrawnFigure, literal: Call, replacing = literal): Misfit[] {
  const points = [...drawnFigure.drawing.points.values()];
  const x = Float64Array.from(points.flatMap(({ x, y }) => [x, y]));
  const stated = statementsIn(literal, namedFigure(drawnFigure, points, literal, replacing)).flatMap(
    ({ part, cases }) =>
      nearestCase(
        cases.map((conditions) =>
          conditions.flatMap((condition) => {
            const at = condition.points.map((point) => points[point] as Keypoint);
            const misfit = judged(drawnFigure, part, condition, at, x);
            return misfit && !Number.isNaN(misfit.excess) ? [misfit] : [];
          }),
        ),
      ),
  );
  const parts = isGoal(literal) ? [] : [...walk(literal)].filter((term) => isCall(term));
  return [
    ...stated,
    ...offScale(drawnFigure, literal, replacing),
    ...parts.flatMap((part) => notDrawn(drawnFigure, part)),
  ].sort((a, b) => b.excess - a.excess);
}

function namedFigure(drawnFigure: DrawnFigure, points: Keypoint[], literal: Call, replacing: Call): NamedFigure {
  const circles: CircleInFigure[] = [];
  const indexOf = (name: string | undefined): number | undefined => {
    const index = points.findIndex((point) => point.name === name);
    return index < 0 ? undefined : index;
  };
  return {
    point: indexOf,
    isOn: (point, ...ends) => ends.includes(point),
    circle: (index) => circles[index] as CircleInFigure,
    circleOf(named) {
      const centre =
        'kind' in named
          ? drawnFigure.centre(named)
          : drawnFigure.circleThrough(named.map((end) => points[end] as Keypoint));
      if (!centre) return undefined;
      const radii = 'kind' in named ? drawnFigure.radii(named, replacing) : [];
      // The nearest, so that one stray point does not put the others in the wrong.
      const [own = centre] = drawnFigure.corners(literal.args[0]) ?? [];
      const radius = leastBy(radii, (each) => Math.abs(each - distance(centre, own))) ?? Number.NaN;
      return circles.push({ centre: indexOf(centre.name) as number, radius: Formula.of(radius), points: [] }) - 1;
    },
  };
}

/** A condition's deviation as a share of what the audit tolerates, and in words. */
function judged(
  { slack }: DrawnFigure,
  part: Call,
  { kind, points, deviation, size }: Condition,
  at: Keypoint[],
  x: Float64Array,
): Misfit | undefined {
  const away = deviation(x);
  const [a, b, c, d, e, f] = at as [Keypoint, Keypoint, Keypoint, Keypoint, Keypoint, Keypoint];
  const isOff = (kind: FindingKind, subject: string, from: string, share = 0): Misfit => ({
    kind,
    excess: away / Math.max(slack, share * (size?.at(x) ?? 0)),
    shows: `${subject} is drawn ${Math.round(away)} px from ${from}`,
  });
  const unequal = (excess: number, names: string[], sizes: number[], unit: string): Misfit => ({
    kind: 'not-as-drawn',
    excess,
    shows: `${names.join(' and ')} are drawn as ${sizes.map((each) => Math.round(each) + unit).join(' and ')}`,
  });
  const unequalLengths = (excess: number, ...segments: [Keypoint, Keypoint][]): Misfit =>
    unequal(
      excess,
      segments.map(nameOf),
      segments.map((ends) => distance(...ends)),
      ' px',
    );
  const angleName = (corner: Keypoint[], side?: Term): string => {
    if (isCall(side, 'MeasureOf') && isCall(side.args[0], 'Arc')) return `arc ${corner[0]?.name}${corner[2]?.name}`;
    return `∠${nameOf(isCall(part, 'Similar', 'Congruent') ? corner.slice(1, 2) : corner)}`;
  };
  switch (kind) {
    case 'between':
      return isOff('off-line', a.name, `the segment ${nameOf([b, c])}`);
    case 'inLine':
    case 'concyclic': {
      const shows = `${at.map(({ name }) => name).join(', ')} are drawn ${Math.round(away)} px from lying on one ${kind === 'inLine' ? 'line' : 'circle'}`;
      return { kind: kind === 'inLine' ? 'off-line' : 'off-circle', excess: away / slack, shows };
    }
    case 'mirrored':
      return isOff('not-as-drawn', a.name, `the mirror image of ${b.name} in ${nameOf([c, d])}`, LIMITS.mirror);
    case 'angleOfLines': {
      const shows = `${nameOf([a, b])} and ${nameOf([c, d])} are drawn at ${Math.round(slantOf(...(points as Quad)).at(x) / DEGREE)}°`;
      return { kind: 'not-as-drawn', excess: away / LIMITS.angleLabel, shows, isLoose: true };
    }
    case 'onCircle':
      return isOff('off-circle', a.name, `the circle about ${b.name}`, LIMITS.radius);
    case 'tangent':
      return isOff('not-as-drawn', nameOf([a, b]), `touching the circle about ${c.name}`, 2 * LIMITS.radius);
    case 'atMean': {
      const misfit = isOff('off-line', a.name, `the middle of ${nameOf(at.slice(1))}`, LIMITS.middle);
      if (part.name === 'IsMidpointOf') return unequalLengths(misfit.excess, [b, a], [a, c]);
      return { ...misfit, excess: Math.min(misfit.excess, away / slack / 2) };
    }
    case 'parallel':
    case 'perpendicular': {
      const shows = `${nameOf([a, b])} and ${nameOf([c, d])} are drawn at ${Math.round(kind === 'parallel' ? away : 90 - away)}°`;
      return {
        kind: kind === 'parallel' ? 'not-as-drawn' : 'skewed-right-angle',
        excess: away / LIMITS.direction,
        shows,
      };
    }
    case 'equalLengths':
      return unequalLengths(away / Math.log(LIMITS.equalLengths), [a, b], [c, d]);
    case 'equalAngles': {
      const names = [angleName([a, b, c], part.args[0]), angleName([d, e, f], part.args[1])];
      return unequal(away / LIMITS.equalAngles, names, [angleAt(a, b, c), angleAt(d, e, f)], '°');
    }
    case 'angleOf': {
      const value = part.args.map(constantValue).find((each) => each !== null) as number;
      const name = angleName(
        [a, b, c],
        part.args.find((side) => isCall(side, 'MeasureOf')),
      );
      const shows = `${name} is drawn as ${Math.round(value > 180 ? 360 - angleAt(a, b, c) : angleAt(a, b, c))}°`;
      return value === 90 && name.startsWith('∠')
        ? { kind: 'skewed-right-angle', excess: away / LIMITS.direction, shows }
        : { kind: 'not-as-drawn', excess: away / LIMITS.angleLabel, shows, isLoose: true };
    }
    default:
      // Diagrams are too seldom to scale for the others to show a fault.
      return undefined;
  }
}

/** A length's number against the scale of the other lengths. */
function offScale(drawnFigure: DrawnFigure, literal: Call, replacing: Call): Misfit[] {
  const label = drawnFigure.lengthIn(literal);
  const scale = label && median(drawnFigure.scales(replacing));
  if (!label || !scale) return [];
  const drawn = distance(...label.ends) / scale;
  const shows = `at the scale of the other lengths, ${nameOf(label.ends)} is drawn as ${decimal(Number(drawn.toPrecision(2)))}`;
  const excess = Math.abs(Math.log(drawn / label.value)) / Math.log(LIMITS.lengthLabel);
  return [{ kind: 'not-as-drawn', excess, shows, isLoose: true }];
}

/** Segments that a literal needs and the figure lacks, and arcs whose ends share no circle. */
function notDrawn(drawnFigure: DrawnFigure, part: Call): Misfit[] {
  const corners = drawnFigure.corners(part) ?? [];
  const centre = part.name === 'PointLiesOnCircle' ? drawnFigure.centre(part.args[1]) : undefined;
  if (
    centre &&
    drawnFigure.corners(part.args[0]) &&
    drawnFigure.centres.size > 0 &&
    !drawnFigure.centres.has(centre.name)
  )
    return [
      {
        kind: 'off-circle',
        excess: NOT_DRAWN,
        shows: `the figure has no circle about ${centre.name}`,
        isUndrawn: true,
      },
    ];
  if (corners.length < 2 || drawnFigure.drawing.lines.length === 0) return [];
  const missing = (shows: string): Misfit => ({ kind: 'not-as-drawn', excess: NOT_DRAWN, shows, isUndrawn: true });
  if (part.name === 'Arc') {
    const isOff = drawnFigure.rims().length > 0 && !drawnFigure.circleThrough(corners);
    return isOff ? [missing(`no circle is said to hold all of ${nameOf(corners)}`)] : [];
  }
  // An arc's measure is often written as its central angle, whose radii need not be drawn.
  if (part.name === 'Angle' && drawnFigure.centres.has(corners[1]?.name ?? '')) return [];
  const sides = isPolygon(part) ? sidesOf(corners) : isCall(part, 'Line', 'Angle') ? sidesOf(corners).slice(0, -1) : [];
  return sides.filter((ends) => !drawnFigure.isStroke(...ends)).map((ends) => missing(`no line joins ${nameOf(ends)}`));
}

function isPolygon(term: Term): boolean {
  return isCall(term) && PREDICATES[term.name].yields[0] === 'polygon';
}
