import * as arcs from './arcs.ts';
import * as areas from './areas.ts';
import * as centres from './centres.ts';
import * as cevians from './cevians.ts';
import * as chords from './chords.ts';
import * as collinear from './collinear.ts';
import * as concyclic from './concyclic.ts';
import * as distances from './distances.ts';
import * as fromDiagram from './from-diagram.ts';
import * as goals from './goals.ts';
import * as lineAngles from './line-angles.ts';
import * as lines from './lines.ts';
import * as parallelograms from './parallelograms.ts';
import * as parallels from './parallels.ts';
import * as polygons from './polygons.ts';
import * as reflections from './reflections.ts';
import * as areaShortcuts from './shortcuts/areas.ts';
import * as circleShortcuts from './shortcuts/circles.ts';
import * as lineShortcuts from './shortcuts/lines.ts';
import * as quadrilateralShortcuts from './shortcuts/quadrilaterals.ts';
import * as triangleShortcuts from './shortcuts/triangles.ts';
import * as similarity from './similarity.ts';
import * as tangents from './tangents.ts';
import type { Theorem } from './theorem.ts';
import * as trapezoids from './trapezoids.ts';
import * as triangles from './triangles.ts';
import * as trigonometry from './trigonometry.ts';

const FAMILIES = [
  lines,
  parallels,
  triangles,
  cevians,
  centres,
  parallelograms,
  trapezoids,
  polygons,
  arcs,
  chords,
  tangents,
  distances,
  areas,
  similarity,
  trigonometry,
  collinear,
  concyclic,
  lineAngles,
  reflections,
  goals,
  fromDiagram,
  areaShortcuts,
  circleShortcuts,
  lineShortcuts,
  quadrilateralShortcuts,
  triangleShortcuts,
];

const isTheorem = (exported: object): exported is Theorem => 'stage' in exported;

/** Every theorem that a family exports. They are sorted because bundlers differ in the order of a module's exports. */
export const THEOREMS: readonly Theorem[] = FAMILIES.flatMap((family) =>
  Object.values<object>(family)
    .filter(isTheorem)
    .sort((a, b) => (a.name < b.name ? -1 : 1)),
);
