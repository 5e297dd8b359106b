import { only, type Pair, pairsOf, sidesOf, type Triple } from '../../../common/lists.ts';
import { type PredicateName, polygonWith } from '../../../language/predicates.ts';
import { type Call, isCall, type Term } from '../../../language/term.ts';
import { call } from '../../../solver/figure/terms.ts';
import { type Diagram, isOpen } from './diagram.ts';
import { similarPair } from './similar.ts';
import { tangents } from './tangents.ts';
import { ground, parallelEdges, setSquareCorners } from './things.ts';

/** Fills the `$` of one literal by what the relation needs of the figure. Undefined leaves it as it is. */
type Filler = (diagram: Diagram, literal: Call) => Call[] | undefined;

/** Fills the second argument, given the ends of the line that is the first. */
function ofLine(owner: (diagram: Diagram, ends: Pair) => Call | undefined): Filler {
  return (diagram, { name, args: [line, open] }) => {
    const ends = isOpen(open) ? diagram.read((scope) => scope.line(line)) : undefined;
    const found = ends && owner(diagram, ends);
    return found && [call(name, line as Term, found)];
  };
}

/** The triangle that has one end of the line as a corner and the other inside the opposite side. */
const cevian = ofLine((diagram, ends) => {
  const { figure, drawing } = diagram;
  const isCut = (triangle: readonly number[]): boolean =>
    [ends, ends.toReversed()].some(([apex = -1, foot = -1]) => {
      const [a, b] = triangle.filter((corner) => corner !== apex) as Pair;
      return triangle.length === 3 && triangle.includes(apex) && figure.between(a, foot, b);
    });
  const triangle = only(drawing.declared.filter(isCut)) ?? only(drawing.triangles.filter(isCut));
  return triangle && diagram.named('Triangle', triangle);
});

const bisectedAngle = ofLine((diagram, ends) => {
  const { figure, drawing } = diagram;
  const angles = [ends, ends.toReversed()].flatMap(([vertex = -1, inner = -1]) =>
    pairsOf(drawing.rays(vertex))
      .map(([a, b]): Triple => [a, vertex, b])
      .filter((angle) => !figure.collinear(...angle) && figure.layout.isInside(inner, ...angle)),
  );
  const isCorner = ([a, vertex, b]: Triple): boolean =>
    drawing.declared.some((corners) => {
      const rays = sidesOf(corners).flatMap((side) =>
        side.includes(vertex) ? side.filter((end) => end !== vertex) : [],
      );
      return rays.length === 2 && rays.every((end) => [a, b].includes(figure.ray(vertex, end)));
    });
  const angle = only(angles) ?? only(angles.filter(isCorner));
  return angle && diagram.named('Angle', angle);
});

const bisectedSegment = ofLine((diagram, ends) => {
  const meeting = (a: number, b: number): number | undefined => diagram.figure.meet(a, b, ...ends);
  // Of several segments that it crosses, a line is named for the one that it ends on.
  const crossed =
    segmentAround(diagram, meeting) ?? segmentAround(diagram, (a, b) => ends.find((end) => end === meeting(a, b)));
  return crossed && diagram.named('Line', crossed);
});

const halvedSegment: Filler = (diagram, { name, args: [point, whole] }) => {
  const middle = isOpen(whole, 'Line') ? diagram.read((scope) => scope.point(point)) : undefined;
  const segment = middle === undefined ? undefined : segmentAround(diagram, () => middle);
  return segment && [call(name, point as Term, diagram.named('Line', segment))];
};

/** A centre that names no triangle is that of the outermost one. */
const ofOutline: Filler = (diagram, { name, args: [point, shape] }) => {
  const corners = isOpen(shape) ? diagram.drawing.outline() : undefined;
  return corners?.length === 3 ? [call(name, point as Term, diagram.named('Triangle', corners))] : undefined;
};

/** The one segment that has the point inside it. */
function segmentAround(
  { figure, drawing }: Diagram,
  pointOn: (a: number, b: number) => number | undefined,
): Pair | undefined {
  return only(
    drawing.segments.filter(([a, b]) => {
      const point = pointOn(a, b);
      return point !== undefined && figure.between(a, point, b);
    }),
  );
}

const similar: Filler = (diagram, { name, args }) => {
  const [first] = args;
  const pair = args.every((arg) => isOpen(arg) && !isCall(arg, 'Circle')) ? similarPair(diagram) : undefined;
  if (!pair || !first) return undefined;
  const kind = isCall(first, 'Shape', 'Polygon') ? polygonWith(pair[0].length) : (first.name as PredicateName);
  return [call(name, ...pair.map((corners) => diagram.named(kind, corners)))];
};

const congruent: Filler = (diagram, literal) => {
  if (!literal.args.every((arg) => isOpen(arg, 'Circle'))) return similar(diagram, literal);
  const centres = [...new Set(diagram.figure.circles.map(({ centre }) => centre))];
  return centres.length === 2
    ? [call(literal.name, ...centres.map((centre) => diagram.named('Circle', [centre])))]
    : undefined;
};

export const RELATION_FILLERS: Partial<Record<PredicateName, Filler>> = {
  Parallel: parallelEdges,
  Perpendicular: ground,
  RightAngle: setSquareCorners,
  Tangent: tangents,
  IsAltitudeOf: cevian,
  IsMedianOf: cevian,
  BisectsAngle: bisectedAngle,
  IsPerpendicularBisectorOf: bisectedSegment,
  IsMidpointOf: halvedSegment,
  IsCentroidOf: ofOutline,
  IsIncenterOf: ofOutline,
  Similar: similar,
  Congruent: congruent,
};
