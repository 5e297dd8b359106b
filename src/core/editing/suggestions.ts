import { type Drawing, drawingOf } from '../geometry/drawing.ts';
import { distance, distanceTo } from '../geometry/plane.ts';
import type { Formalization, Keypoint, Literal } from '../problem/formalization.ts';

/** Stands in a suggestion where the user still has to type a value. */
export const BLANK = '$';

const ON_STROKE_PX = 5;
const QUADRILATERALS = ['Quadrilateral', 'Parallelogram', 'Rectangle', 'Rhombus', 'Square', 'Trapezoid', 'Kite'];

const line = (a: string, b: string): string => `Line(${a}, ${b})`;
const length = (a: string, b: string): string => `LengthOf(${line(a, b)})`;
const angle = (names: string[]): string => `MeasureOf(Angle(${names.join(', ')}))`;
const valueOrGoal = (quantity: string): string[] => [`Equals(${quantity}, ${BLANK})`, `Find(${quantity})`];

/** Literals about the selected points, taken in the order of selection; those that the picture supports come first. */
export function suggestLiterals(formalization: Formalization, selected: readonly string[]): Literal[] {
  const drawing = drawingOf(formalization);
  const points = selected.flatMap((name) => drawing.points.get(name) ?? []);
  return [...new Set([...fromPicture(drawing, points), ...fromCount(points.map((point) => point.name))])].map(
    (text) => ({
      text,
      origin: text.startsWith('Find') ? 'text' : 'diagram',
    }),
  );
}

function fromPicture(drawing: Drawing, points: Keypoint[]): string[] {
  const [first, second] = points;
  if (!first || points.length > 3) return [];
  const circles = drawing.circles.filter((circle) =>
    points.every((point) => distanceTo(circle, point) <= ON_STROKE_PX),
  );
  const named = circles.map((circle) => circle.literal ?? `Circle(${circle.center.name})`);
  const arc = `MeasureOf(Arc(${points.map((point) => point.name).join(', ')}))`;
  if (!second) {
    return [
      ...drawing.lines.flatMap(({ from, to }) => onSegment(first, from, to)),
      ...named.map((circle) => `PointLiesOnCircle(${first.name}, ${circle})`),
    ];
  }
  const arcs = circles.length > 0 ? valueOrGoal(arc) : [];
  if (points.length === 2) {
    const across = circles.filter(({ center }) => distanceTo({ from: first, to: second }, center) <= ON_STROKE_PX);
    return [
      ...across.map(({ center }) => `IsDiameterOf(${line(first.name, second.name)}, Circle(${center.name}))`),
      ...arcs,
    ];
  }
  const between = points.flatMap((point) => {
    const [from, to] = points.filter((other) => other !== point) as [Keypoint, Keypoint];
    return onSegment(point, from, to);
  });
  return [...between, ...arcs];
}

function onSegment(point: Keypoint, from: Keypoint, to: Keypoint): string[] {
  const [before, after] = [distance(point, from), distance(point, to)];
  if (Math.min(before, after) <= ON_STROKE_PX || distanceTo({ from, to }, point) > ON_STROKE_PX) return [];
  const segment = line(from.name, to.name);
  const isHalfway = Math.abs(before - after) < 0.1 * (before + after);
  return [
    `PointLiesOnLine(${point.name}, ${segment})`,
    ...(isHalfway ? [`IsMidpointOf(Point(${point.name}), ${segment})`] : []),
  ];
}

function fromCount(names: string[]): string[] {
  const [a = '', b = '', c = '', d = ''] = names;
  const all = names.join(', ');
  switch (names.length) {
    case 0:
      return [];
    case 1:
      return [`Circle(${a})`, ...valueOrGoal(`RadiusOf(Circle(${a}))`)];
    case 2:
      return [...valueOrGoal(length(a, b)), `PointLiesOnCircle(${b}, Circle(${a}))`];
    case 3:
      return [
        ...valueOrGoal(angle(names)),
        `Perpendicular(${line(a, b)}, ${line(c, b)})`,
        `Equals(${length(a, b)}, ${length(b, c)})`,
        `Triangle(${all})`,
        `Find(AreaOf(Triangle(${all})))`,
      ];
    case 4:
      return [
        ...['Parallel', 'Perpendicular'].map((relation) => `${relation}(${line(a, b)}, ${line(c, d)})`),
        `Equals(${length(a, b)}, ${length(c, d)})`,
        ...QUADRILATERALS.map((kind) => `${kind}(${all})`),
      ];
    default:
      return [...(names.length === 6 ? twoTriangles(names) : []), `Polygon(${all})`, `Regular(Polygon(${all}))`];
  }
}

function twoTriangles(names: string[]): string[] {
  const halves = [names.slice(0, 3), names.slice(3)];
  const triangles = halves.map((half) => `Triangle(${half.join(', ')})`).join(', ');
  return [`Similar(${triangles})`, `Congruent(${triangles})`, `Equals(${halves.map(angle).join(', ')})`];
}
