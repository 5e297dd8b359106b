import { getOrInsert } from '../../common/lists.ts';
import { boundsOf, heightOf, widthOf } from '../../geometry/boxes.ts';
import { type Betweenness, betweenness, Collinearity } from '../../language/collinear.ts';
import { printLiteral } from '../../language/print.ts';
import { type Call, isCall } from '../../language/term.ts';
import type { Formalization } from '../../problem/formalization.ts';

/** The points of one straight line, in order. */
export interface StraightLine {
  points: string[];
  name?: string;
}

export interface CirclePoints {
  centre: string;
  points: string[];
}

/** The figure's longest lines: segments that the literals put on one line are joined. */
export function straightLinesOf(figure: Formalization, literals: Call[]): StraightLine[] {
  const onLines = literals.filter((literal) => isCall(literal, 'PointLiesOnLine'));
  const collinear = new Collinearity(onLines);
  const triples = onLines.flatMap(betweenness);
  const named = new Map<string, string[]>();
  for (const [point, line] of onLines.map(({ args }) => args)) {
    const [label] = isCall(line, 'Line') ? line.args : [];
    if (point?.kind === 'point' && label?.kind === 'label') getOrInsert(named, label.name, () => []).push(point.name);
  }
  const lines = new Map<string, StraightLine>();
  const add = ([first = '', second]: string[], name?: string): void => {
    const points = second === undefined ? [first] : collinear.lineThrough(first, second);
    const key = points.join(' ');
    if (first !== second && !lines.has(key)) lines.set(key, { points: inOrder(points, triples, figure), name });
  };
  for (const [name, points] of named) add(points, name);
  for (const pair of [...figure.lines, ...triples]) add(pair);
  return [...lines.values()];
}

export function circlesOf(figure: Formalization, literals: Call[]): CirclePoints[] {
  const incidences = literals.flatMap(({ name, args: [point, circle] }) =>
    name === 'PointLiesOnCircle' &&
    point?.kind === 'point' &&
    isCall(circle, 'Circle') &&
    circle.args[0]?.kind === 'point'
      ? [{ point: point.name, centre: circle.args[0].name, radius: circle.args[1] && printLiteral(circle.args[1]) }]
      : [],
  );
  // Geometry3K lists a centre once however many circles it has, and numbers their radii.
  const isConcentric = (centre: string): boolean =>
    figure.circles.filter(({ center }) => center === centre).length > 1 ||
    new Set(incidences.flatMap((each) => (each.centre === centre && each.radius) || [])).size > 1;
  const circles = new Map<string, CirclePoints>();
  for (const { point, centre, radius } of incidences) {
    // A circle may be spelt with and without its radius, so the radius counts only among concentric ones.
    const key = isConcentric(centre) ? `${centre} ${radius}` : centre;
    const { points } = getOrInsert(circles, key, () => ({ centre, points: [] }));
    if (!points.includes(point)) points.push(point);
  }
  const found = [...circles.values()];
  const bare = figure.circles.filter(({ center }) => !found.some(({ centre }) => centre === center));
  return [...found, ...bare.map(({ center }) => ({ centre: center, points: [] }))];
}

export function printStraightLine({ points, name }: StraightLine): string {
  return `line ${name ? `${name} lieson ` : ''}${points.join(' ')}`;
}

export function printCircle({ centre, points }: CirclePoints): string {
  return ['\\odot', centre, 'lieson', ...points].join(' ');
}

/** Orders a line's points as the literals say, and by their positions where the literals leave a choice. */
function inOrder(points: string[], triples: Betweenness[], figure: Formalization): string[] {
  const own = triples.filter((triple) => triple.every((point) => points.includes(point)));
  const fits = (order: string[]): boolean =>
    own.every((triple) => {
      const [from, middle, to] = triple.map((point) => order.indexOf(point)) as [number, number, number];
      return from < 0 || middle < 0 || to < 0 || (middle - from) * (to - middle) > 0;
    });
  const drawn = byPosition(points, figure);
  // Contradictory literals leave no order, and the search must not try them all.
  let stepsLeft = 5000;
  const extend = (order: string[]): string[] | undefined => {
    const next = drawn[order.length];
    if (next === undefined) return order;
    for (let at = order.length; at >= 0 && stepsLeft-- > 0; at--) {
      const longer = order.toSpliced(at, 0, next);
      const whole = fits(longer) ? extend(longer) : undefined;
      if (whole) return whole;
    }
    return undefined;
  };
  return extend([]) ?? drawn;
}

function byPosition(names: string[], figure: Formalization): string[] {
  const placed = figure.points.filter(({ name }) => names.includes(name));
  if (placed.length !== names.length) return names;
  const box = boundsOf(placed);
  const axis = widthOf(box) >= heightOf(box) ? 'x' : 'y';
  return placed.sort((a, b) => a[axis] - b[axis]).map(({ name }) => name);
}
