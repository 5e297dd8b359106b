import { disjointPairs, uniqueBy } from '../common/lists.ts';
import { type Edit, literalEdit, partsOfEdit, placing } from '../editing/edits.ts';
import { drawingOf } from '../geometry/drawing.ts';
import { distance } from '../geometry/plane.ts';
import type { Call } from '../language/term.ts';
import {
  type Arc,
  type Circle,
  type Formalization,
  type Keypoint,
  type Literal,
  pointNames,
} from '../problem/formalization.ts';
import { areRivals, atomsApart, type Fact, Facts, Incidences, isIncidence, saysNothing } from './facts.ts';
import { statedIn } from './stated.ts';

// Two formalizations in the same names, "ours" and "theirs", are compared here. `align.ts` gives them the same names.

/** An item that one side lacks, or that the two have differently. The edit makes ours agree with theirs. */
interface Differing<Kind extends string, Item> {
  kind: Kind;
  ours?: Item;
  theirs?: Item;
  edit: Edit;
}

export type LiteralDifference = Differing<'literal', Fact>;
export type FigureDifference =
  | Differing<'point', string>
  | Differing<'line', [string, string]>
  | Differing<'circle', Circle>
  | Differing<'arc', Arc>;
export type Difference = LiteralDifference | FigureDifference;

/** Keypoints that are no further apart than this are in the same place. */
export const SAME_PLACE_PX = 3;
/** Circles about one centre are the same circle if their radii differ by less than this share. */
const SAME_RADIUS_SHARE = 0.1;
/** In atoms. A value is far more often put on the wrong part than misread, so rivals with one value are paired first. */
const SAME_VALUE_BONUS = 10;

export interface LiteralScope {
  /** Which facts of each side may be reported. The others still count for what that side says. */
  ours?(fact: Fact): boolean;
  theirs?(fact: Fact): boolean;
  /** Which rivals are reported as one difference, where not all should be. */
  canReplace?(ours: Fact, theirs: Fact): boolean;
}

/** The facts of two sides that are compared with no third. */
export function factsOf(
  ours: readonly Literal[],
  theirs: readonly Literal[],
  isCredible?: (term: Call) => boolean,
): [Facts, Facts] {
  const incidences = new Incidences([...ours, ...theirs], isCredible);
  return [new Facts(ours, incidences), new Facts(theirs, incidences)];
}

/** First the pairs of rivals, each fact with the one that it most likely replaces. Then what only ours or theirs says. */
export function literalDifferences(ours: Facts, theirs: Facts, scope: LiteralScope = {}): LiteralDifference[] {
  const unsaid = (own: Facts, other: Facts, isInScope = (_fact: Fact): boolean => true): Fact[] =>
    own.all.filter((fact) => isInScope(fact) && !saysNothing(fact.term) && !other.say(fact));
  const extra = unsaid(ours, theirs, scope.ours);
  // A given that the question states in its own words counts beside the diagram's mark for it.
  const worded = uniqueBy(unsaid(theirs, ours, scope.theirs), ({ canonical }) => canonical);
  const missing = uniqueBy(worded, ({ origin, key }) => `${origin} ${key}`);
  const unlikeness = ([a, b]: [Fact, Fact]): number =>
    atomsApart(a.term, b.term) - (a.value && a.value === b.value ? SAME_VALUE_BONUS : 0);
  const pairs = disjointPairs(
    extra
      .flatMap((old) => missing.map((fresh): [Fact, Fact] => [old, fresh]))
      .filter((pair) => (scope.canReplace ?? areRivals)(...pair))
      .sort((one, other) => unlikeness(one) - unlikeness(other)),
  );
  const paired = new Set([...pairs].flat());
  return [
    ...[...pairs].map(([old, fresh]) => literalDifference(old, fresh)),
    ...extra.filter((fact) => !paired.has(fact)).map((fact) => literalDifference(fact, undefined)),
    ...missing.filter((fact) => !paired.has(fact)).map((fact) => literalDifference(undefined, fact)),
  ];
}

export function literalDifference(ours: Fact | undefined, theirs: Fact | undefined): LiteralDifference {
  return { kind: 'literal', ours, theirs, edit: literalEdit(ours, theirs) };
}

/** Those in which theirs says something, in the order of their literals. */
export function inTheirOrder(differences: readonly LiteralDifference[]): (LiteralDifference & { theirs: Fact })[] {
  return differences
    .flatMap(({ theirs, ...rest }) => (theirs ? [{ ...rest, theirs }] : []))
    .sort((a, b) => a.theirs.index - b.theirs.index);
}

/** Keypoints and strokes. Circles and arcs that only ours has are not listed. */
export function figureDifferences(ours: Formalization, theirs: Formalization): FigureDifference[] {
  const { points, circles } = drawingOf(ours);
  const theirNames = pointNames(theirs);
  const lacksLine = ({ lines }: Formalization, [a, b]: [string, string]): boolean =>
    !lines.some((ends) => ends.includes(a) && ends.includes(b));
  const hasRadius = ({ center, radius }: Circle): boolean =>
    radius === undefined ||
    circles.some((own) => own.center.name === center && Math.abs(own.radius - radius) < SAME_RADIUS_SHARE * radius);
  return [
    ...theirs.points.flatMap((point): FigureDifference[] => {
      const own = points.get(point.name);
      if (own && distance(own, point) <= SAME_PLACE_PX) return [];
      return [{ kind: 'point', ours: own?.name, theirs: point.name, edit: placing(point) }];
    }),
    ...theirs.lines
      .filter((line) => lacksLine(ours, line))
      .map((line): FigureDifference => ({ kind: 'line', theirs: line, edit: { kind: 'line', line } })),
    ...ours.lines
      .filter((line) => lacksLine(theirs, line))
      .map((erase): FigureDifference => ({ kind: 'line', ours: erase, edit: { kind: 'erase', erase } })),
    ...theirs.circles.flatMap((circle): FigureDifference[] => {
      const own = ours.circles.find(({ center }) => center === circle.center);
      if (own && hasRadius(circle)) return [];
      return [{ kind: 'circle', ours: own, theirs: circle, edit: { kind: 'circle', circle } }];
    }),
    ...theirs.arcs
      .filter(
        (arc) => !ours.arcs.some((own) => own.center === arc.center && own.from === arc.from && own.to === arc.to),
      )
      .map((arc): FigureDifference => ({ kind: 'arc', theirs: arc, edit: { kind: 'arc', arc } })),
    ...[...pointNames({ ...ours, literals: [] })]
      .filter((name) => !theirNames.has(name))
      .map((unplace): FigureDifference => ({ kind: 'point', ours: unplace, edit: { kind: 'unplace', unplace } })),
  ];
}

/**
 * Some edits name points that are not among the `placed`. This places those as theirs has them, and then adds their
 * lines, circles and incidences.
 */
export function neededEdits(edits: readonly Edit[], placed: readonly Keypoint[], theirs: Formalization): Edit[] {
  const named = new Set(edits.flatMap(pointsAddedBy));
  const isPlaced = (name: string): boolean => placed.some((point) => point.name === name);
  const needed = uniqueBy(theirs.points, ({ name }) => name).filter(({ name }) => named.has(name) && !isPlaced(name));
  if (needed.length === 0) return [];
  const isNeeded = (name: string): boolean => needed.some((point) => point.name === name);
  const attached = [
    ...theirs.lines.map((line): Edit => ({ kind: 'line', line })),
    ...theirs.circles.map((circle): Edit => ({ kind: 'circle', circle })),
    ...statedIn(theirs.literals).flatMap((literal) =>
      isIncidence(literal.term) ? literalEdit(undefined, literal) : [],
    ),
  ].filter((edit) => {
    const names = pointsAddedBy(edit);
    return names.some(isNeeded) && names.every((name) => isNeeded(name) || isPlaced(name));
  });
  return [...needed.map(placing), ...attached];
}

/** The points of the literal or stroke that the edit adds, if it adds one. */
export function pointsAddedBy(edit: Edit): string[] {
  return ['add', 'replace', 'line', 'circle', 'arc'].includes(edit.kind) ? partsOfEdit(edit).points : [];
}
