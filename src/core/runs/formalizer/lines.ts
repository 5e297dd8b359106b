import { leastBy, pairsOf, uniqueBy } from '../../common/lists.ts';
import { distance, sortedAlong } from '../../geometry/plane.ts';
import { type Betweenness, betweenness, Collinearity } from '../../language/collinear.ts';
import { parseLiteral } from '../../language/parse.ts';
import type { Call } from '../../language/term.ts';
import type { Formalization, Keypoint, Literal } from '../../problem/formalization.ts';

/**
 * The points of a straight line, in order. A line of seven points has 21 segments and 35 `PointLiesOnLine` literals, so
 * a model reads and writes it in this form.
 */
export type WholeLine = string[];

const keyOf = (line: readonly string[]): string => [line.join(), line.toReversed().join()].sort().join();

function incidenceIn({ text, origin }: Literal): Call | undefined {
  const term = origin === 'diagram' ? parseLiteral(text).term : null;
  return term?.name === 'PointLiesOnLine' && betweenness(term).length > 0 ? term : undefined;
}

function orderIn(literal: Literal): Betweenness | undefined {
  const term = incidenceIn(literal);
  return term && betweenness(term)[0];
}

function hasInOrder(line: WholeLine, names: readonly string[]): boolean {
  return keyOf(line.filter((name) => names.includes(name))) === keyOf(names);
}

/** Whether it is a `PointLiesOnLine` of the diagram that one of the lines says too. */
export function isSaidBy(lines: readonly WholeLine[], literal: Literal): boolean {
  const order = orderIn(literal);
  return order !== undefined && lines.some((line) => hasInOrder(line, order));
}

/** The keypoints give the order. Where one is missing, or a literal gives another order, the segments stay apart. */
export function wholeLinesOf({ points, lines, literals }: Formalization): WholeLine[] {
  const terms = literals.flatMap((literal) => incidenceIn(literal) ?? []);
  const [collinear, orders] = [new Collinearity(terms), terms.flatMap(betweenness)];
  const sets = uniqueBy(
    orders.map(([a, b]) => collinear.lineThrough(a, b)),
    String,
  );
  const long = sets.flatMap((names) => {
    const placed = points.filter(({ name }) => names.includes(name));
    if (placed.length < Math.max(3, names.length)) return [];
    const [from, to] = leastBy(pairsOf(placed), ([a, b]) => -distance(a, b)) as [Keypoint, Keypoint];
    const line = sortedAlong({ from, to }, placed).map(({ name }) => name);
    const own = orders.filter((order) => order.every((name) => names.includes(name)));
    return own.every((order) => hasInOrder(line, order)) ? [line] : [];
  });
  return uniqueBy([...long, ...lines.filter((ends) => !long.some((line) => hasInOrder(line, ends)))], keyOf);
}

/** The segments and incidences of these lines. A line that the draft has too comes out just as the draft has it. */
export function partsOfLines(
  lines: readonly WholeLine[],
  draft: Formalization,
): Pick<Formalization, 'lines' | 'literals'> {
  const known = new Set(wholeLinesOf(draft).map(keyOf));
  const fresh = lines.filter((line) => !known.has(keyOf(line)));
  const segments = draft.lines.filter((ends) => lines.some((line) => hasInOrder(line, ends)));
  const incidences = fresh.flatMap((line) =>
    pairsOf(line).flatMap(([from, to]) =>
      line
        .slice(line.indexOf(from) + 1, line.indexOf(to))
        .map((name): Literal => ({ text: `PointLiesOnLine(${name}, Line(${from}, ${to}))`, origin: 'diagram' })),
    ),
  );
  return {
    lines: uniqueBy([...segments, ...fresh.flatMap(pairsOf)], keyOf),
    literals: uniqueBy([...draft.literals.filter((literal) => isSaidBy(lines, literal)), ...incidences], (literal) =>
      keyOf(orderIn(literal) ?? [literal.text]),
    ),
  };
}
