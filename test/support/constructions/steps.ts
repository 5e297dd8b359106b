import {
  add,
  along,
  bisectorFoot,
  circumcentre,
  dot,
  foot,
  length,
  meet,
  normal,
  type Point,
  polar,
  scaled,
  sub,
  turned,
} from '../../../bench/solver/generated/plane.ts';

// Ruler-and-compass steps, each of which adds one point to a figure. Nothing here uses the solver's code.

type Names = [string, string, string, string];
type Points = [Point, Point, Point, Point];

export interface Placed {
  at: Point;
  says: string[];
  /** The segments that are drawn, each as its two ends. */
  draws: string[];
  /** The centre of a circle that is drawn. */
  circle?: string;
}

export interface Step {
  /** Whether the point can move. It then takes a `share`, which starts between 0 and 1. */
  isFree?: true;
  /** `from` are four different earlier points, of which a triangle has only three. */
  place(name: string, from: Names, at: Points, share: number): Placed;
}

/** That the point lies on the line AB, said with whichever of the three is in the middle. */
function onLine(name: string, p: Point, [a, b]: [string, string], [from, to]: [Point, Point]): Omit<Placed, 'at'> {
  const share = dot(sub(p, from), sub(to, from)) / length(from, to) ** 2;
  const [first, middle, last] = share < 0 ? [name, a, b] : share > 1 ? [a, b, name] : [a, name, b];
  return { says: [`PointLiesOnLine(${middle},Line(${first},${last}))`], draws: [first + last] };
}

function joined(at: Point, ...parts: Omit<Placed, 'at'>[]): Placed {
  return { at, says: parts.flatMap(({ says }) => says), draws: parts.flatMap(({ draws }) => draws) };
}

const onCircle = (centre: string, ...points: string[]): string[] =>
  points.map((point) => `PointLiesOnCircle(${point},Circle(${centre}))`);

export const STEPS: Record<string, Step> = {
  'on a line': {
    isFree: true,
    place(p, [a, b, c], [A, B], share) {
      const at = along(A, B, 1.6 * share);
      return joined(at, onLine(p, at, [a, b], [A, B]), { says: [], draws: [c + p] });
    },
  },
  collinear: {
    isFree: true,
    place: (p, [a, b, c], [A, B], share) => ({
      at: along(A, B, 2 * share - 0.5),
      says: [`Collinear(${a},${b},${p})`],
      draws: [a + b, a + p, c + p],
    }),
  },
  midpoint: {
    place: (p, [a, b, c], [A, B]) => ({
      at: along(A, B),
      says: [`IsMidpointOf(${p},Line(${a},${b}))`],
      draws: [a + b, c + p],
    }),
  },
  foot: {
    place(p, [a, b, c], [A, B, C]) {
      const at = foot(C, A, B);
      return joined(at, onLine(p, at, [a, b], [A, B]), {
        says: [`Perpendicular(Line(${c},${p}),Line(${a},${b}))`],
        draws: [c + p],
      });
    },
  },
  crossing: {
    place(p, [a, b, c, d], [A, B, C, D]) {
      const at = meet(A, B, C, D);
      return joined(at, onLine(p, at, [a, b], [A, B]), onLine(p, at, [c, d], [C, D]));
    },
  },
  bisector: {
    place(p, [a, b, c], [A, B, C]) {
      const at = bisectorFoot(A, C, B);
      return joined(at, onLine(p, at, [a, b], [A, B]), {
        says: [`BisectsAngle(Line(${c},${p}),Angle(${a},${c},${b}))`],
        draws: [c + p, c + a, c + b],
      });
    },
  },
  parallel: {
    isFree: true,
    place: (p, [a, b, c], [A, B, C], share) => ({
      // A line is not its own parallel, so from a point of AB this step gives no new point, and no figure.
      at: length(C, foot(C, A, B)) < 1e-9 ? C : add(C, scaled(sub(B, A), 2 * share - 1)),
      says: [`Parallel(Line(${c},${p}),Line(${a},${b}))`],
      draws: [a + b, c + p, b + p],
    }),
  },
  perpendicular: {
    isFree: true,
    place: (p, [a, b], [A, B], share) => ({
      at: add(A, scaled(normal(sub(B, A)), 2 * share - 1)),
      says: [`Perpendicular(Line(${a},${p}),Line(${a},${b}))`],
      draws: [a + b, a + p, b + p],
    }),
  },
  'on a circle': {
    isFree: true,
    place: (p, [o, a], [O, A], share) => ({
      at: turned(A, O, 360 * share),
      says: onCircle(o, a, p),
      draws: [o + p, a + p],
      circle: o,
    }),
  },
  circumcircle: {
    place: (p, [a, b, c], [A, B, C]) => ({
      at: circumcentre(A, B, C),
      says: onCircle(p, a, b, c),
      draws: [p + a, p + b],
      circle: p,
    }),
  },
  concyclic: {
    isFree: true,
    place(p, [a, b, c], [A, B, C], share) {
      const centre = circumcentre(A, B, C);
      return {
        at: polar(length(centre, A), 360 * share, centre),
        says: [`Concyclic(${a},${b},${c},${p})`],
        draws: [a + p, b + p],
      };
    },
  },
  reflection: {
    place: (p, [a, b, c], [A, B, C]) => ({
      at: along(C, foot(C, A, B), 2),
      says: [`IsReflectionOf(${p},${c},Line(${a},${b}))`],
      draws: [a + b, a + p, b + p],
    }),
  },
  'equilateral triangle': {
    place: (p, [a, b], [A, B]) => ({
      at: turned(B, A, 60),
      says: [`Equilateral(Triangle(${a},${b},${p}))`],
      draws: [a + b, a + p, b + p],
    }),
  },
};
