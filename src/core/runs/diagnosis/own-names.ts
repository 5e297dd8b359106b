import { uniqueBy } from '../../common/lists.ts';
import { primed, withNewNames } from '../../compare/align.ts';
import { renamePoints } from '../../editing/figure-edits.ts';
import { Canonicalizer } from '../../language/canonical.ts';
import { Collinearity } from '../../language/collinear.ts';
import { parseLiteral } from '../../language/parse.ts';
import { pointsIn, type Renaming, renameInTerm } from '../../language/rename.ts';
import { type Call, isCall, pointNamesIn } from '../../language/term.ts';
import { namesAskedIn } from '../../parsers/text/parse-text.ts';
import { type Formalization, literalTexts, pointNames } from '../../problem/formalization.ts';

// A model that does not see the keypoints' names invents its own for the points that the diagram leaves unlabelled.
// It gives no positions, so its points are matched with the ground truth's by the facts that both state of them.

/** A literal with more points has too many orders to try, so its points are taken as they stand. */
const MOST_PERMUTED = 6;
/** The search gives up after this many choices. */
const MOST_CHOICES = 2000;

export interface OwnNames {
  truth: Formalization;
  /** The description's literals. */
  literals: string[];
  question: string;
}

/**
 * The ground truth and its figure, with each point named as the description names it. The question's names stay.
 * Undefined if the search gave up, since a poor match would show differences that are none.
 */
export function inOwnNames({ truth, literals, question }: OwnNames): Formalization | undefined {
  const fixed = new Set(namesAskedIn(question));
  const matched = bestMatch(matchesOf(factsIn(literals), factsIn(literalTexts(truth)), fixed));
  if (!matched) return undefined;
  const names = new Map([...matched].map(([own, theirs]) => [theirs, own]));
  // The description has given these names to other points.
  const displaced = [...pointNames(truth)].filter((name) => !names.has(name) && matched.has(name));
  const inUse = [...pointNames(truth), ...literals.flatMap(pointsIn)];
  return renamePoints(truth, withNewNames(names, displaced, inUse, primed));
}

function factsIn(literals: string[]): Call[] {
  return literals.flatMap((text) => parseLiteral(text).term ?? []).filter((term) => !isCall(term, 'Line', 'Point'));
}

/** For each of our facts, the renamings of its points under which it is one of theirs. Those that change least come first. */
function matchesOf(ours: Call[], theirs: Call[], fixed: ReadonlySet<string>): Renaming[][] {
  const canonical = new Canonicalizer(theirs, new Collinearity(theirs));
  const keys = new Set(theirs.map((term) => canonical.keyOf(term)));
  const pointsOf = (term: Call): string[] => [...new Set(pointNamesIn(term))];
  const changes = (renaming: Renaming): number => [...renaming].filter(([from, to]) => from !== to).length;
  const targets = uniqueBy(theirs.map(pointsOf), (points) =>
    (points.length > MOST_PERMUTED ? points : points.toSorted()).join(),
  );
  return ours.map((term) => {
    const points = pointsOf(term);
    const asItIs = keys.has(canonical.keyOf(term)) ? [new Map(points.map((name) => [name, name]))] : [];
    const renamings = targets
      .filter(({ length }) => length === points.length)
      .flatMap((target) => pairings(points, target, fixed, points.length > MOST_PERMUTED))
      .filter((renaming) => changes(renaming) > 0 && keys.has(canonical.keyOf(renameInTerm(term, renaming))));
    return [...asItIs, ...renamings.sort((a, b) => changes(a) - changes(b))];
  });
}

function pairings(points: string[], targets: string[], fixed: ReadonlySet<string>, keepsOrder: boolean): Renaming[] {
  const [first, ...rest] = points;
  if (first === undefined) return [new Map()];
  return (keepsOrder ? targets.slice(0, 1) : targets)
    .filter((target) => target === first || !(fixed.has(first) || fixed.has(target)))
    .flatMap((target) => {
      const left = targets.filter((other) => other !== target);
      return pairings(rest, left, fixed, keepsOrder).map((others) => new Map([[first, target], ...others]));
    });
}

/** The one renaming that makes the most facts match. It is empty unless it matches more than the names as they are. */
function bestMatch(matches: Renaming[][]): Renaming | undefined {
  const isUnchanged = (renaming: Renaming): boolean => [...renaming].every(([from, to]) => from === to);
  let best = { names: new Map() as Renaming, matched: matches.filter((each) => each.some(isUnchanged)).length };
  let choices = 0;
  const extend = (left: Renaming[][], names: Renaming, matched: number): void => {
    if (matched > best.matched) best = { names, matched };
    if (matched + left.length <= best.matched || choices++ > MOST_CHOICES) return;
    const taken = new Set(names.values());
    const fits = (renaming: Renaming): boolean =>
      [...renaming].every(([from, to]) => (names.has(from) ? names.get(from) === to : !taken.has(to)));
    // The fact with the fewest matches left goes first.
    const [first, ...rest] = left
      .map((renamings) => renamings.filter(fits))
      .filter(({ length }) => length > 0)
      .sort((a, b) => a.length - b.length);
    if (!first) return;
    for (const renaming of first) extend(rest, new Map([...names, ...renaming]), matched + 1);
    extend(rest, names, matched);
  };
  extend(matches, new Map(), 0);
  return choices > MOST_CHOICES ? undefined : best.names;
}
