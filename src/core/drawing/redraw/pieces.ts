import { pairsOf } from '../../common/lists.ts';
import { centreOf, heightOf, overlap, widthOf } from '../../geometry/boxes.ts';
import { crossingCount } from '../clearance.ts';
import { boundsOfOutline, movedOutline, type Outline, spanIn } from './outline.ts';
import { levellingTurn, turnedAbout } from './pose.ts';

/** The gap between two pieces, as a share of the larger one's size. It has room for their labels. */
const GAP = 0.34;

/**
 * The figure made level. Separate pieces, such as two similar triangles, are each made level and put in a row, if the
 * literals allow it. Undefined if they must overlap, and did not in the original.
 */
export function setApart(
  outline: Outline,
  original: Outline,
  allows: (moved: Outline) => boolean,
): Outline | undefined {
  const levelled = (piece: Outline): Outline =>
    movedOutline(piece, turnedAbout(centreOf(boundsOfOutline(piece)), levellingTurn(piece, original)));
  const groups = groupsOf(outline);
  const areApart = (whole: Outline): boolean =>
    pairsOf(groups.map((names) => boundsOfOutline(pieceOf(whole, names)))).every(([a, b]) => overlap(a, b) === 0);
  if (groups.length < 2 || groups.some(({ size }) => size < 3) || !areApart(original))
    return piecesCross(outline, groups) && !piecesCross(original, groups) ? undefined : levelled(outline);

  const leftOf = (names: Set<string>): number => centreOf(boundsOfOutline(pieceOf(original, names))).x;
  const pieces = groups.toSorted((a, b) => leftOf(a) - leftOf(b)).map((names) => levelled(pieceOf(outline, names)));
  const gap = GAP * Math.max(...pieces.map(boundsOfOutline).flatMap((box) => [widthOf(box), heightOf(box)]));
  let left = 0;
  const points = pieces.flatMap((piece) => {
    const box = boundsOfOutline(piece);
    const shift = left - box.left;
    left += widthOf(box) + gap;
    return movedOutline(piece, ({ x, y }) => ({ x: x + shift, y: y - box.bottom })).points;
  });
  const row = { ...outline, points };
  return allows(row) ? row : areApart(outline) ? levelled(outline) : undefined;
}

/** The names of the points that strokes join. */
export function groupsOf({ points, lines, circles }: Outline): Set<string>[] {
  const strokes = [...lines.map((line) => line.points), ...circles.map((circle) => [circle.center, ...circle.points])];
  return strokes.reduce(
    (groups, names) => {
      const joined = groups.filter((group) => names.some((name) => group.has(name)));
      return [...groups.filter((group) => !joined.includes(group)), new Set(joined.flatMap((group) => [...group]))];
    },
    points.map(({ name }) => new Set([name])),
  );
}

function piecesCross(outline: Outline, groups: readonly Set<string>[]): boolean {
  const spans = groups.map((names) => pieceOf(outline, names).lines.map((line) => spanIn(outline, line)));
  return pairsOf(spans).some(([some, others]) => some.some((span) => crossingCount(span, others) > 0));
}

function pieceOf({ points, lines, circles }: Outline, names: Set<string>): Outline {
  return {
    points: points.filter(({ name }) => names.has(name)),
    lines: lines.filter((line) => names.has(line.points[0] as string)),
    circles: circles.filter(({ center }) => names.has(center)),
  };
}
