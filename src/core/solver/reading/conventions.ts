import { only, type Pair, pairsOf, sidesOf, type Triple } from '../../common/lists.ts';
import { constantValue } from '../../language/evaluate.ts';
import { isCall } from '../../language/term.ts';
import { perpendicular } from '../../relations/conditions.ts';
import { relation } from '../facts/claim.ts';
import { DrawnSegments } from '../figure/drawing.ts';
import type { FigureCircle } from '../figure/incidence.ts';
import { meeting, onSameSide } from '../figure/order-constraints.ts';
import type { Constraint } from '../figure/sketch.ts';
import { NEAR_SEMICIRCLE } from '../tolerances.ts';
import { convex } from './constraints.ts';
import type { ParsedInput, Points } from './entries.ts';
import type { FigureClaims, Given } from './problem.ts';

// What a reader takes for granted of a problem that comes without its picture.

const MAX_UNKNOWN_CONTACTS = 2;

export interface Convention {
  /** Completes "it is assumed that". */
  words: string;
  constraints: Constraint[];
  /** What is assumed outright, so that it does not wait on a sketch. */
  given?: Given;
}

const spelled = ({ figure }: DrawnSegments, points: readonly number[]): string =>
  points.map((point) => figure.names[point]).join('');

export function conventionsOf(
  stated: DrawnSegments,
  inked: readonly Pair[],
  entries: readonly ParsedInput[],
  points: Points,
): Convention[] {
  const drawn = new DrawnSegments(stated.figure, inked, []);
  return [
    ...(inked.length > 0 ? [...convexOutlines(drawn, stated), ...passingTangents(drawn)] : []),
    ...emptyArcs(stated, entries, points),
  ];
}

/** A ring of drawn lines is a convex polygon, as a declared one is, unless it may be the rim of another. */
function convexOutlines(drawn: DrawnSegments, stated: DrawnSegments): Convention[] {
  const { figure: f } = drawn;
  const isCrossed = (corners: number[]): boolean =>
    pairsOf(sidesOf(corners)).some(([one, other]) => f.pointsBetween(...one).some((p) => f.isOn(p, ...other)));
  const rings = drawn.rings().filter((corners) => !isCrossed(corners));
  const all = [...rings, ...stated.declared];
  const overlap = (one: readonly number[], other: readonly number[]): boolean =>
    one !== other && one.filter((corner) => other.includes(corner)).length > 2;
  return rings
    .filter((corners) => !all.some((other) => overlap(corners, other)))
    .map((corners) => ({ words: `${spelled(drawn, corners)} is convex`, constraints: convex(corners) }));
}

/** A line that runs on past a point of a circle both ways would have a second named point on it, were it a secant. */
function passingTangents(drawn: DrawnSegments): Convention[] {
  const { figure: f } = drawn;
  return f.circles.flatMap(({ centre, points: onCircle }, circle) => {
    const isInside = (p: number): boolean => p === centre || pairsOf(onCircle).some(([a, b]) => f.between(a, p, b));
    return f.lines.flatMap(({ points, collinearities }) => {
      const t = only(points.filter((point) => onCircle.includes(point)));
      const ends = pairsOf(points).find(([a, b]) => t !== undefined && f.between(a, t, b));
      if (t === undefined || !ends || points.some(isInside)) return [];
      const literal = collinearities.find((each) => each.points.includes(t))?.source as number;
      const reason = { by: 'literal', literal, drawnChoice: 'A line with one named point on the circle' } as const;
      const given = { claim: relation('tangent', circle, ...ends), reason };
      return [
        {
          words: `${spelled(drawn, ends)} is a tangent`,
          constraints: meeting(perpendicular(centre, t, ...ends)),
          given,
        },
      ];
    });
  });
}

/** A measured arc that two letters name is an intercepted one: the chords from its ends lead away from it. */
function emptyArcs(stated: DrawnSegments, entries: readonly ParsedInput[], points: Points): Convention[] {
  const { figure: f } = stated;
  const arcs = entries.flatMap(({ term: { name, args } }) => {
    const [left, right] = args;
    const arc = name === 'Equals' && isCall(left, 'MeasureOf') ? left.args[0] : undefined;
    const ends = isCall(arc, 'Arc') ? points.of(arc) : undefined;
    return ends?.length === 2 && right && (constantValue(right) ?? 0) < NEAR_SEMICIRCLE ? [ends as Pair] : [];
  });
  return arcs.flatMap(([a, b]) => {
    const circle = only(f.circles.filter((each) => each.points.includes(a) && each.points.includes(b)));
    if (!circle || a === b || f.collinear(a, circle.centre, b)) return [];
    // Two arcs from one point may as well overlap as adjoin.
    const mayOverlap = (p: number): boolean =>
      arcs.some((ends) => ends.includes(p) && ends.some((end) => end === a || end === b));
    const away = circle.points.filter((p) => !mayOverlap(p) && (stated.joins(p, a) || stated.joins(p, b)));
    return away.map((p) => ({
      words: `${f.names[p]} is not on arc ${spelled(stated, [a, b])}`,
      constraints: [onSameSide(a, b, p, circle.centre)],
    }));
  });
}

/** A tangent that names no point of its circle touches at one of its ends. These are the circles for each choice. */
export function contactChoices({ drawing, givens }: FigureClaims): { circles: FigureCircle[]; words: string[] }[] {
  const { figure: f } = drawing;
  const tangents = givens.flatMap(({ claim }) =>
    claim.kind === 'relation' && claim.name === 'tangent' ? [claim.args as Triple] : [],
  );
  const loose = tangents.flatMap(([circle, a, b]) => {
    const { points } = f.circle(circle);
    const isOutside = (p: number): boolean =>
      tangents.some(([other, c, d]) => other === circle && f.meet(a, b, c, d) === p) ||
      pairsOf(points).some(([c, d]) => f.collinear(p, c, d));
    const ends = [a, b].filter((p) => !isOutside(p));
    const isLoose = !f.lineAt(a, b) && ends.length > 0 && !points.includes(a) && !points.includes(b);
    return isLoose ? [{ circle, line: [a, b], ends }] : [];
  });
  return (loose.length > MAX_UNKNOWN_CONTACTS ? [] : loose).reduce(
    (choices, { circle, line, ends }) =>
      choices.flatMap(({ circles, words }) =>
        ends.map((end) => ({
          circles: circles.map((each, index) =>
            index === circle ? { ...each, points: [...new Set([...each.points, end])].sort((p, q) => p - q) } : each,
          ),
          words: [...words, `${spelled(drawing, line)} touches its circle at ${f.names[end]}`],
        })),
      ),
    [{ circles: [...f.circles], words: [] as string[] }],
  );
}
