import * as arcs from '../theorems/arcs.ts';
import * as areas from '../theorems/areas.ts';
import * as centres from '../theorems/centres.ts';
import * as cevians from '../theorems/cevians.ts';
import * as chords from '../theorems/chords.ts';
import * as distances from '../theorems/distances.ts';
import * as lines from '../theorems/lines.ts';
import * as parallelograms from '../theorems/parallelograms.ts';
import * as polygons from '../theorems/polygons.ts';
import * as circleShortcuts from '../theorems/shortcuts/circles.ts';
import * as lineShortcuts from '../theorems/shortcuts/lines.ts';
import * as quadrilateralShortcuts from '../theorems/shortcuts/quadrilaterals.ts';
import * as triangleShortcuts from '../theorems/shortcuts/triangles.ts';
import * as similarity from '../theorems/similarity.ts';
import * as tangents from '../theorems/tangents.ts';
import type { Theorem } from '../theorems/theorem.ts';
import * as trapezoids from '../theorems/trapezoids.ts';
import * as triangles from '../theorems/triangles.ts';
import * as trigonometry from '../theorems/trigonometry.ts';

const ORDINARY = 1;
const LATE_STAGE = 3;
const TRIGONOMETRIC = 5;

/** A pupil reads these off the words of the question. */
const DEFINITIONS = [
  lines.perpendicularLines,
  lines.midpoint,
  lines.perpendicularBisector,
  triangles.equilateralTriangle,
  lineShortcuts.halfSegment,
  triangleShortcuts.otherAnglesAcute,
];

const SEEN_AT_A_GLANCE = [
  lines.segmentAddition,
  lines.angleAddition,
  lines.angleBisector,
  lines.verticalAngles,
  lineShortcuts.otherHalfAngle,
  arcs.radii,
  circleShortcuts.equalRadii,
  circleShortcuts.drawnDiameter,
  circleShortcuts.chordThroughCentre,
  circleShortcuts.halfDiameter,
  circleShortcuts.halfChord,
];

/** These win over an ordinary theorem that gives the same, since they are plainer or more specific. */
const PREFERRED = [
  lines.linearPair,
  arcs.centralAngle,
  arcs.arcAddition,
  similarity.similarParts,
  similarity.congruentParts,
  triangleShortcuts.equilateral,
  triangleShortcuts.acuteAngles,
  quadrilateralShortcuts.squareParts,
];

const WITH_MANY_PARTS = [
  polygons.polygonAngleSum,
  lines.anglesAroundPoint,
  lineShortcuts.fourAnglesAroundPoint,
  similarity.sss,
  similarity.sas,
  similarity.asa,
  similarity.aas,
  similarity.hl,
];

const NEEDING_THOUGHT = [
  trigonometry.sine,
  trigonometry.cosine,
  trigonometry.tangent,
  areas.areaAddition,
  cevians.geometricMean,
  quadrilateralShortcuts.quadrilateralAngleSum,
];

const LESS_FAMILIAR = [
  areas.regularArea,
  trapezoids.isoscelesByAngles,
  trapezoids.isoscelesByDiagonals,
  trapezoids.kite,
  similarity.sasSimilarity,
  similarity.sssSimilarity,
  lines.equidistantPoints,
  triangles.pythagorasConverse,
  cevians.bisectorRatio,
  chords.angleOfChords,
  tangents.twoSecants,
  tangents.tangentAndSecant,
  tangents.tangentChordAngle,
];

/** Each rests on a triangle that the step does not name. */
const CONDENSED = [
  distances.slantedDistance,
  distances.isoscelesHeight,
  triangleShortcuts.heightByBaseAngle,
  similarity.similarCevians,
  polygons.regularDiagonal,
  quadrilateralShortcuts.rectangleDiagonalAngles,
];

const LATE_IN_SCHOOL = [
  trigonometry.lawOfSines,
  trigonometry.lawOfCosines,
  areas.heron,
  cevians.bisectorRatioConverse,
  tangents.pitot,
  quadrilateralShortcuts.legsOfOneHeight,
];

const BEYOND_SCHOOL = [
  areas.areaFromSidesAndAngles,
  arcs.concyclicPoints,
  arcs.onCircleByAngle,
  centres.centroidDistance,
  cevians.menelaus,
  cevians.stewart,
  chords.powerOfPoint,
  chords.ptolemy,
  chords.cyclicDiagonals,
  polygons.polygonClosure,
  parallelograms.parallelogramLaw,
];

/** Any other theorem costs what its stage suggests. */
const TIERS: [cost: number, theorems: Theorem[]][] = [
  [0.3, DEFINITIONS],
  [0.6, SEEN_AT_A_GLANCE],
  [0.8, PREFERRED],
  [1.3, WITH_MANY_PARTS],
  [1.4, NEEDING_THOUGHT],
  [1.8, LESS_FAMILIAR],
  [2.4, CONDENSED],
  [3.5, LATE_IN_SCHOOL],
  [7, BEYOND_SCHOOL],
];

const LISTED = new Map(TIERS.flatMap(([cost, theorems]) => theorems.map((theorem) => [theorem, cost])));

export function costOfTheorem(theorem: Theorem): number {
  const isLate = theorem.stage === 'law' || theorem.stage === 'diagram';
  return LISTED.get(theorem) ?? (theorem.isTrigonometric ? TRIGONOMETRIC : isLate ? LATE_STAGE : ORDINARY);
}
