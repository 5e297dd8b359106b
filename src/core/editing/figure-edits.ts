import { uniqueBy } from '../common/lists.ts';
import type { StrokeId } from '../geometry/drawing.ts';
import type { Position } from '../geometry/plane.ts';
import { freshPointName, isPointName } from '../language/names.ts';
import { parseLiteral } from '../language/parse.ts';
import { type Renaming, renameInLiteral } from '../language/rename.ts';
import { walk } from '../language/term.ts';
import type { Arc, Formalization } from '../problem/formalization.ts';
import { literalTexts, pointNames } from '../problem/formalization.ts';

const FARTHEST_PX = 1e6;

/** The edit makes no sense; the message says why, for the user. */
export class RefusedEdit extends Error {}

/** A hundredth of a pixel is finer than anyone can place a point, and keeps exports free of float noise. */
function rounded(pixels: number): number {
  if (!Number.isFinite(pixels)) throw new RefusedEdit('A position must be a number.');
  if (Math.abs(pixels) > FARTHEST_PX) throw new RefusedEdit('That position lies too far outside any image.');
  return Math.round(pixels * 100) / 100;
}

export function nextPointName(figure: Formalization): string {
  return freshPointName(pointNames(figure));
}

/** Moves the point, or adds it. */
export function placePoint(figure: Formalization, name: string, at: Position): Formalization {
  const placed = { name, x: rounded(at.x), y: rounded(at.y) };
  if (figure.points.some((point) => point.name === name)) {
    return { ...figure, points: figure.points.map((point) => (point.name === name ? placed : point)) };
  }
  requireWellFormed(name);
  return { ...figure, points: [...figure.points, placed] };
}

export function movePoints(figure: Formalization, names: readonly string[], by: Position): Formalization {
  const points = figure.points.map((point) =>
    names.includes(point.name) ? { name: point.name, x: rounded(point.x + by.x), y: rounded(point.y + by.y) } : point,
  );
  return { ...figure, points };
}

/** Corrects the offset: the points keep their coordinates in the source's frame. */
export function shiftAll(figure: Formalization, by: Position): Formalization {
  const [dx, dy] = [rounded(by.x), rounded(by.y)];
  return {
    ...figure,
    points: figure.points.map(({ name, x, y }) => ({ name, x: x + dx, y: y + dy })),
    offset: [figure.offset[0] + dx, figure.offset[1] + dy],
  };
}

/** Its lines, circles and arcs go with it. Literals stay, and show that they name no keypoint. */
export function deletePoints(figure: Formalization, names: readonly string[]): Formalization {
  const isKept = (name: string): boolean => !names.includes(name);
  return {
    ...figure,
    points: figure.points.filter((point) => isKept(point.name)),
    lines: figure.lines.filter((ends) => ends.every(isKept)),
    circles: figure.circles.filter((circle) => isKept(circle.center)),
    arcs: figure.arcs.filter((arc) => [arc.center, arc.from, arc.to].every(isKept)),
  };
}

export function renamePoint(figure: Formalization, from: string, to: string): Formalization {
  requireKnown(figure, from);
  requireWellFormed(to);
  const isVariable = (text: string): boolean => {
    const { term } = parseLiteral(text);
    return (
      term !== null &&
      [...walk(term)].some(({ kind, name }) => (kind === 'variable' || kind === 'label') && name === to)
    );
  };
  if (from !== to && (/^[a-z]$/.test(to) || literalTexts(figure).some(isVariable)))
    throw new RefusedEdit(
      `${to} is read as a variable or a line's name. Name a keypoint with a capital, as in A, B' or P1.`,
    );
  if (from !== to && figure.points.some((point) => point.name === to)) {
    throw new RefusedEdit(`${to} is another keypoint's name. Merge the two, or choose another name.`);
  }
  return renamePoints(figure, new Map([[from, to]]));
}

/** `kept` stays where it is. Literals that come to repeat another are dropped. */
export function mergePoints(figure: Formalization, dropped: string, kept: string): Formalization {
  requireKnown(figure, dropped);
  requireKnown(figure, kept);
  if (dropped === kept) throw new RefusedEdit('Merging takes two different keypoints.');
  const isPlaced = figure.points.some((point) => point.name === kept);
  const points = figure.points.filter((point) => !isPlaced || point.name !== dropped);
  const merged = renamePoints({ ...figure, points }, new Map([[dropped, kept]]));
  const untouched = merged.literals.filter((literal, index) => literal.text === figure.literals[index]?.text);
  const isRepeat = (text: string): boolean => untouched.some((other) => other.text === text);
  return {
    ...merged,
    literals: merged.literals.filter((literal) => untouched.includes(literal) || !isRepeat(literal.text)),
  };
}

export function addLine(figure: Formalization, a: string, b: string): Formalization {
  const exists = a === b || figure.lines.some((ends) => ends.includes(a) && ends.includes(b));
  return exists ? figure : { ...figure, lines: [...figure.lines, [a, b]] };
}

export function addCircle(figure: Formalization, center: string, radius: number): Formalization {
  return rounded(radius) > 0
    ? { ...figure, circles: [...figure.circles, { center, radius: rounded(radius) }] }
    : figure;
}

export function addArc(figure: Formalization, arc: Arc): Formalization {
  return new Set(Object.values(arc)).size === 3 ? { ...figure, arcs: [...figure.arcs, arc] } : figure;
}

export function deleteStroke(figure: Formalization, { kind, index }: StrokeId): Formalization {
  return { ...figure, [kind]: figure[kind].toSpliced(index, 1) };
}

/** The question's literals keep the names in `kept`. */
export function renamePoints(figure: Formalization, renaming: Renaming, kept: readonly string[] = []): Formalization {
  const renamed = (name: string): string => renaming.get(name) ?? name;
  const inQuestion = new Map([...renaming].filter(([name]) => !kept.includes(name)));
  const circles = figure.circles.map((circle) => ({ ...circle, center: renamed(circle.center) }));
  return {
    ...figure,
    points: figure.points.map((point) => ({ ...point, name: renamed(point.name) })),
    lines: uniqueBy(
      figure.lines.map(([a, b]): [string, string] => [renamed(a), renamed(b)]).filter(([a, b]) => a !== b),
      (ends) => ends.toSorted().join(' '),
    ),
    circles: uniqueBy(circles, (circle) => `${circle.center} ${circle.radius}`),
    arcs: figure.arcs
      .map((arc) => ({ center: renamed(arc.center), from: renamed(arc.from), to: renamed(arc.to) }))
      .filter((arc) => new Set(Object.values(arc)).size === 3),
    literals: figure.literals.map((literal) => ({
      ...literal,
      text: renameInLiteral(literal.text, literal.origin === 'text' ? inQuestion : renaming),
    })),
  };
}

function requireWellFormed(name: string): void {
  if (!isPointName(name))
    throw new RefusedEdit(`"${name}" cannot name a keypoint. Begin with a letter, as in A, B' or P1.`);
}

export function requireKnown(figure: Formalization, name: string): void {
  if (!pointNames(figure).has(name)) throw new RefusedEdit(`No keypoint is named ${name}.`);
}
