import { only, type Pair, pairsOf, type Quad } from '../../common/lists.ts';
import { type Call, isCall, type Term } from '../../language/term.ts';
import { type Relation, relation } from '../facts/claim.ts';
import { slant } from '../figure/layout.ts';
import { letterOf } from './entries.ts';
import { type Scope, written } from './scope.ts';

// A line that only a letter names, as in `Line(m)`, is found by what its literal says of it.

/** In degrees. */
const TOLERANCE = 3.5;

/** Lettered lines are those that the diagram draws parallel, if it has just as many as the literals name. */
export function parallelLines(scope: Scope, first: Term, second: Term): Quad[] {
  const { figure: f } = scope;
  const [letter, otherLetter] = [letterOf(first), letterOf(second)];
  if (letter !== undefined && otherLetter !== undefined && !(scope.isPlaced(first) && scope.isPlaced(second))) {
    const isLettered = ({ name, args }: Call): boolean => name === 'Parallel' && args.every(letterOf);
    const stated = groupsOf(scope.entries.flatMap(({ term }) => (isLettered(term) ? [term.args.map(letterOf)] : [])));
    const looksParallel = ([one, other]: [Pair, Pair]): boolean =>
      f.meet(...one, ...other) === undefined && f.layout.always((s) => slant(s, ...one, ...other) < TOLERANCE);
    const { lines: all } = scope.drawing;
    const isPiece = (line: Pair): boolean =>
      all.some(
        (other) =>
          f.pointsOn(...other).length > f.pointsOn(...line).length &&
          line.every((end) => f.isOn(end, ...other) || f.layout.looksFlat(end, ...other)),
      );
    const drawn = groupsOf(pairsOf(all.filter((line) => !isPiece(line))).filter(looksParallel));
    const size = stated.find((group) => group.includes(letter))?.length;
    const sizes = (groups: unknown[][]): string => `${groups.map(({ length }) => length).sort()}`;
    if (sizes(stated) === sizes(drawn)) {
      const pairs = drawn.flatMap((group) => (group.length === size ? pairsOf(group) : []));
      const lines = pairs.map((pair) => pair.flat() as Quad);
      return scope.read('The only lines that are drawn parallel', lines, 'name each line by two of its points');
    }
  }
  return [[...scope.line(first), ...scope.line(second)]];
}

/** A lettered line that crosses a segment at right angles is the one that the diagram draws so. */
export function perpendicularTo(scope: Scope, line: Term, segment: Pair): Pair {
  const { figure: f } = scope;
  const crosses = (ends: Pair): boolean =>
    f.pointsBetween(...segment).some((point) => f.isOn(point, ...ends)) &&
    f.layout.always((s) => slant(s, ...ends, ...segment) > 90 - TOLERANCE);
  const drawn = letterOf(line) === undefined ? undefined : only(scope.drawing.lines.filter(crosses));
  return drawn
    ? scope.read('The only line that is drawn perpendicular', drawn, 'name the line by two points')
    : scope.line(line);
}

/** Where two lettered perpendicular bisectors of a triangle meet is its circumcentre, wherever they are drawn. */
export function meetingBisectors(scope: Scope, { name, args }: Call): Relation | undefined {
  const letters = name === 'IntersectAt' ? args.flatMap((arg) => letterOf(arg) ?? []) : [];
  const bisectors = scope.entries.filter(
    ({ term }) =>
      term.name === 'IsPerpendicularBisectorOf' &&
      letters.includes(letterOf(term.args[0] as Term) ?? '') &&
      isCall(term.args[1], 'Triangle'),
  );
  const distinct = (index: number): number => new Set(bisectors.map(({ term }) => written(term.args[index]))).size;
  if (distinct(0) < 2 || distinct(1) !== 1) return undefined;
  scope.alongWith.push(...bisectors.map(({ index }) => index));
  return relation('circumcentre', scope.point(args.at(-1)), ...scope.polygon(bisectors[0]?.term.args[1]));
}

/** Joins lists that share an item. */
function groupsOf<Item>(lists: Item[][]): Item[][] {
  return lists.reduce<Item[][]>((groups, list) => {
    const touching = groups.filter((group) => group.some((item) => list.includes(item)));
    return [...groups.filter((group) => !touching.includes(group)), [...new Set([...touching.flat(), ...list])]];
  }, []);
}
