import { pairsOf } from '../../common/lists.ts';
import { bearing, sweep } from '../../geometry/plane.ts';
import { rateIncidence } from '../confidence.ts';
import type { TracedCircle, TracedFigure } from '../figure/traced.ts';
import type { Rated, Reading, ReadPoint } from '../reading.ts';
import { lineTerm } from './parts.ts';

/** Where an arc is looked at for ink. Its ends are left out, since other strokes meet there. */
const SHARES_OF_ARC = [0.2, 0.35, 0.5, 0.65, 0.8];

const weakest = (...items: Rated[]): number => Math.min(...items.map(({ confidence }) => confidence));

/** The strokes, and what lies on them. As in the data sets, every two points of a line are a line. */
export function structureOf({
  lines,
  circles,
}: TracedFigure): Pick<Reading, 'lines' | 'circles' | 'arcs' | 'literals'> {
  const segments = lines.flatMap((line) => pairsOf(line.points).map(([from, to]) => ({ line, from, to })));
  const onLines = segments.flatMap(({ line, from, to }) =>
    line.points.slice(line.points.indexOf(from) + 1, line.points.indexOf(to)).map((point) => ({
      text: `PointLiesOnLine(${point.name}, ${lineTerm({ from, to })})`,
      ...rateIncidence(point, line, [from, to]),
    })),
  );
  const centres = [...new Set(circles.map(({ center }) => center))];
  const onCircles = circles.flatMap((circle) => {
    const rank = circles.filter((other) => other.center === circle.center && other.radius < circle.radius).length;
    const term = `Circle(${circle.center.name}, radius_${centres.indexOf(circle.center)}_${rank})`;
    return circle.points.map((point) => ({
      text: `PointLiesOnCircle(${point.name}, ${term})`,
      ...rateIncidence(point, circle),
    }));
  });
  return {
    lines: segments.map(({ line, from, to }) => ({ ends: [from.name, to.name], confidence: weakest(line, from, to) })),
    circles: circles.map(({ center, radius, confidence }) => ({ center: center.name, radius, confidence })),
    arcs: circles.flatMap(arcsOf),
    literals: [...onLines, ...onCircles],
  };
}

/** The inked parts of a circle that is not drawn all round. */
function arcsOf({ center, points, confidence, isDrawnAt }: TracedCircle): Reading['arcs'] {
  const between = points.map((from, index) => {
    const to = points[(index + 1) % points.length] as ReadPoint;
    const start = bearing(center, from);
    const inked = SHARES_OF_ARC.filter((share) => isDrawnAt(start + share * sweep(start, bearing(center, to))));
    return { from: from.name, to: to.name, isDrawn: inked.length > 1 };
  });
  if (points.length < 2 || between.every(({ isDrawn }) => isDrawn)) return [];
  return between
    .filter(({ isDrawn }) => isDrawn)
    .map(({ from, to }) => ({ center: center.name, from, to, confidence }));
}
