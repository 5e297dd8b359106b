import { leastBy, type Pair, pairsOf } from '../common/lists.ts';
import { median } from '../common/numbers.ts';
import type { Drawing } from '../geometry/drawing.ts';
import { along, bearing, distance, type Position, sweep } from '../geometry/plane.ts';
import { encloses, signedArea } from '../geometry/polygon.ts';
import { parseLiteral } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { type Call, isCall, pointArgs, pointNamesIn, type Term, walk } from '../language/term.ts';
import { type Face, facesOf } from './faces.ts';

/** For each half circle, the diameter that it lies to the right of. */
type Halves = Map<Term, Position[]>;
const MOST_CHOICES = 64;

/** The faces whose area a literal speaks of: those that its signed sum of shapes covers. */
export function facesUnder(text: string, drawing: Drawing): Face[] {
  const { term } = parseLiteral(text);
  const quantity = term?.args.find((arg) => [...walk(arg)].some((part) => isCall(part, 'AreaOf')));
  if (!quantity) return [];
  const faces = facesOf(drawing);
  const circleStrokes = faces.flatMap(({ edges }) => edges.flatMap(({ arc }) => arc?.circle ?? []));
  const corners = (shape: Call): Position[] =>
    (pointArgs(shape) ?? []).flatMap((name) => drawing.points.get(name) ?? []);

  const isIn = (shape: Term | undefined, place: Position): boolean => {
    if (!isCall(shape)) return false;
    const [first] = shape.args;
    if (shape.name === 'Circle') {
      const own = circleStrokes.filter(({ center }) => center.name === first?.name);
      const circle = own.find(({ literal }) => literal === printLiteral(shape)) ?? own[0];
      return circle !== undefined && distance(circle.center, place) < circle.radius;
    }
    const sector = [shape, first].find((part) => isCall(part, 'Sector'));
    if (sector && (sector === shape || shape.name === 'Major')) {
      const points = corners(sector as Call);
      const center = points.find((point) => circleStrokes.some((circle) => circle.center === point));
      const [a, b] = points.filter((point) => point !== center);
      if (!center || !a || !b || distance(center, place) > distance(center, a)) return false;
      const [toEnd, toPlace] = [b, place].map((each) => sweep(bearing(center, a), bearing(center, each))) as Pair;
      return (toPlace < toEnd === toEnd < Math.PI) === (sector === shape);
    }
    return isCall(first) ? isIn(first, place) : encloses(corners(shape), place);
  };
  const isHalved = (part: Term): part is Call =>
    isCall(part, 'Div', 'HalfOf') && isCall(part.args[0], 'AreaOf') && isCall(part.args[0].args[0], 'Circle');
  const cover = (part: Term | undefined, place: Position, halves: Halves): number => {
    if (!isCall(part)) return 0;
    const [first, second] = part.args;
    const chord = halves.get(part);
    if (chord && signedArea([...chord, place]) < 0) return 0;
    if (part.name === 'AreaOf') return Number(isIn(first, place));
    if (part.name === 'Sub') return cover(first, place, halves) - cover(second, place, halves);
    return part.name === 'Add'
      ? part.args.reduce((sum, arg) => sum + cover(arg, place, halves), 0)
      : cover(first, place, halves);
  };

  // A literal does not say which half of a circle it means. The right one covers each face either once or not at all.
  const diametersOf = (half: Term): Position[][] => {
    const own = faces
      .flatMap(({ edges }) => edges)
      .filter(({ arc }) => arc && pointNamesIn(half)[0] === arc.circle.center.name);
    const ends = [...new Set(own.flatMap(({ from, to }) => [from, to]))];
    const isDiameter = ([from, to]: [Position, Position]): boolean =>
      distance(along({ from, to }, 0.5), own[0]?.arc?.circle.center as Position) < distance(from, to) / 20;
    return pairsOf(ends)
      .filter(isDiameter)
      .flatMap((chord) => [chord, chord.toReversed()]);
  };
  const choices = [...walk(quantity)]
    .filter(isHalved)
    .reduce<Halves[]>(
      (earlier, half) =>
        earlier
          .flatMap((halves) => diametersOf(half).map((chord) => new Map([...halves, [half, chord]])))
          .slice(0, MOST_CHOICES),
      [new Map()],
    );
  // One place may lie on a sector's radius, so several are tried.
  const covers = choices.map((halves) =>
    faces.map(({ inside }) => inside.map((place) => cover(quantity, place, halves))),
  );
  const misfits = (own: number[]): number =>
    own.filter((times) => times !== Math.min(Math.max(median(own) ?? 0, 0), 1)).length;
  const best = leastBy(covers, (all) => all.reduce((sum, own) => sum + misfits(own), 0));
  return faces.filter((_, index) => (median(best?.[index] ?? []) ?? 0) > 0);
}
