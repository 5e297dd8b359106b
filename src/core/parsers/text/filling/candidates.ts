import { polygonWith } from '../../../language/predicates.ts';
import { CORNER_COUNTS, coreOf } from '../../../language/shapes.ts';
import type { Call } from '../../../language/term.ts';
import { signedArea } from '../../../solver/figure/layout.ts';
import { call } from '../../../solver/figure/terms.ts';
import type { Description } from '../descriptions.ts';
import type { Diagram } from './diagram.ts';
import { type Corners, liesWithin, lookalikes } from './lookalikes.ts';

/** Shapes whose areas are within this factor look the same size. */
const SAME_SIZE = 1.2;
/** Of two that the text tells apart by size, one must be drawn larger by this factor. */
const OTHER_SIZE = 1.06;
/** More shapes than this would swamp the solver. */
const MOST_SHAPES = 12;

/** A drawn shape that an open one may stand for. */
export interface Candidate {
  /** Without adjectives. */
  term: Call;
  /** In square pixels. */
  area: number;
  /** Empty for a circle. */
  corners: Corners;
}

export function candidatesFor(diagram: Diagram, shape: Call): Candidate[] {
  const { figure, sketch } = diagram;
  const { name } = coreOf(shape) as Call;
  if (!sketch) return [];
  if (name === 'Circle' || name === 'Semicircle')
    return [...figure.circles.keys()].map((index) => ({
      term: name === 'Circle' ? diagram.circle(index) : call(name, diagram.circle(index)),
      area: Math.PI * diagram.radius(index) ** 2,
      corners: [],
    }));
  return lookalikes(diagram, shape).map((corners) => ({
    term: diagram.named(CORNER_COUNTS[name] ? name : polygonWith(corners.length), corners),
    area: Math.abs(signedArea(sketch, corners)),
    corners,
  }));
}

export function areAlike(shapes: readonly Pick<Candidate, 'area'>[]): boolean {
  const areas = shapes.map(({ area }) => area);
  return Math.max(...areas) < SAME_SIZE * Math.min(...areas);
}

/** The candidates that the description fits. None if they are not as many as it says. */
export function fitting(diagram: Diagram, all: readonly Candidate[], description: Description): Candidate[] {
  const { size, several, count, areCongruent } = description;
  const holds = (outer: Candidate, inner: Candidate): boolean => liesWithin(diagram, inner.corners, outer.corners);
  if (!several && !size) return all.filter((outer) => all.every((each) => each === outer || holds(outer, each)));
  if (!several) return extreme(all, size === 'largest' ? -1 : 1);
  const like = (area: number): Candidate[] => all.filter((each) => areAlike([each, { area }]));
  const areas = all.map(({ area }) => area);
  const sized = size && like(size === 'largest' ? Math.max(...areas) : Math.min(...areas));
  // Four squares may make up a fifth, which the text does not count.
  const undivided = all.filter((outer) => !all.some((each) => each !== outer && holds(outer, each)));
  const groups = sized ? [sized] : areCongruent ? areas.toSorted((a, b) => a - b).map(like) : [undivided, [...all]];
  return (
    groups.find(({ length }) => length <= MOST_SHAPES && (count ? length === count : length > 1)) ??
    (all.length === 1 && !count ? [...all] : [])
  );
}

/** The first by size, if the next is clearly of another size. */
function extreme(all: readonly Candidate[], sign: number): Candidate[] {
  const [first, next] = all.toSorted((a, b) => sign * (a.area - b.area));
  return first && next && Math.abs(Math.log(first.area / next.area)) > Math.log(OTHER_SIZE) ? [first] : [];
}
