import type { Pair } from '../common/lists.ts';
import { median } from '../common/numbers.ts';
import type { Drawing } from '../geometry/drawing.ts';
import { bearing, distance, type Position, sweep } from '../geometry/plane.ts';
import { encloses } from '../geometry/polygon.ts';
import { parseLiteral } from '../language/parse.ts';
import { printLiteral } from '../language/print.ts';
import { type Call, isCall, pointArgs, type Term, walk } from '../language/term.ts';
import { type Face, facesOf } from './faces.ts';
/** The faces whose area a literal speaks of: those that its signed sum of shapes covers. */
export function facesUnder(text: string, drawing: Drawing): Face[] {
  const { term } = parseLiteral(text);
  const quantity = term?.args.find((arg) => [...walk(arg)].some((part) => isCall(part, 'AreaOf')));
  if (!quantity) return [];
  const faces = facesOf(drawing);
  const rounds = faces.flatMap(({ edges }) => edges.flatMap(({ arc }) => arc?.round ?? []));
  const corners = (shape: Call): Position[] =>
    (pointArgs(shape) ?? []).flatMap((name) => drawing.points.get(name) ?? []);

  const isIn = (shape: Term | undefined, place: Position): boolean => {
    if (!isCall(shape)) return false;
    const [first] = shape.args;
    if (shape.name === 'Circle') {
      const own = rounds.filter(({ center }) => center.name === first?.name);
      const round = own.find(({ literal }) => literal === printLiteral(shape)) ?? own[0];
      return round !== undefined && distance(round.center, place) < round.radius;
    }
    const sector = [shape, first].find((part) => isCall(part, 'Sector'));
    if (sector && (sector === shape || shape.name === 'Major')) {
      const points = corners(sector as Call);
      const center = points.find((point) => rounds.some((round) => round.center === point));
      const [a, b] = points.filter((point) => point !== center);
      if (!center || !a || !b || distance(center, place) > distance(center, a)) return false;
      const [toEnd, toPlace] = [b, place].map((each) => sweep(bearing(center, a), bearing(center, each))) as Pair;
      return (toPlace < toEnd === toEnd < Math.PI) === (sector === shape);
    }
    return isCall(first) ? isIn(first, place) : encloses(corners(shape), place);
  };
  const cover = (part: Term | undefined, place: Position): number => {
    if (!isCall(part)) return 0;
    const [first, second] = part.args;
    if (part.name === 'AreaOf') return Number(isIn(first, place));
    if (part.name === 'Sub') return cover(first, place) - cover(second, place);
    return part.name === 'Add' ? part.args.reduce((sum, arg) => sum + cover(arg, place), 0) : cover(first, place);
  };
  // One place may lie on a sector's radius, so several are tried.
  return faces.filter(({ inside }) => (median(inside.slice(0, 21).map((place) => cover(quantity, place))) ?? 0) > 0);
}
