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
const TRIGONOMETRIC = 5;
const ADVANCED = 3;

/** The theorems that cost a reader less or more than their stage suggests. */
const TIERS: [cost: number, theorems: Theorem[]][] = [
  // A pupil reads these off the words or the figure.
  [0.3, [lines.perpendicularLines, lines.midpoint, lines.perpendicularBisector, triangles.equilateralTriangle]],
  [0.6, [lines.segmentAddition, lines.angleAddition, lines.angleBisector, lines.verticalAngles, arcs.radii]],
  [0.8, [lines.linearPair, arcs.centralAngle, arcs.arcAddition, similarity.similarParts, similarity.congruentParts]],
  [0.35, [lineShortcuts.halfSegment, triangleShortcuts.otherAnglesAcute]],
  [
    0.65,
    [
      lineShortcuts.otherHalfAngle,
      circleShortcuts.equalRadii,
      circleShortcuts.drawnDiameter,
      circleShortcuts.chordThroughCentre,
      circleShortcuts.halfDiameter,
    ],
  ],
  [0.9, [triangleShortcuts.equilateral, triangleShortcuts.acuteAngles, quadrilateralShortcuts.squareParts]],
  // Where two theorems give the same, the more familiar or more specific one is to win.
  [1.3, [quadrilateralShortcuts.quadrilateralAngleSum]],
  [1.2, [polygons.polygonAngleSum, lines.anglesAroundPoint]],
  [1.4, [trigonometry.sine, trigonometry.cosine, trigonometry.tangent, areas.areaAddition, cevians.geometricMean]],
  [1.6, [areas.regularArea, trapezoids.isoscelesByAngles, trapezoids.isoscelesByDiagonals]],
  [1.8, [similarity.sasSimilarity, similarity.sssSimilarity]],
  [1.8, [trapezoids.kite, lines.equidistantPoints, triangles.pythagorasConverse, cevians.bisectorRatio]],
  [1.8, [chords.angleOfChords, tangents.twoSecants, tangents.tangentAndSecant, tangents.tangentChordAngle]],
  [2.4, [distances.slantedDistance, distances.isoscelesHeight, similarity.similarCevians, polygons.regularDiagonal]],
  [
    3.5,
    [
      quadrilateralShortcuts.legsOfOneHeight,
      tangents.pitot,
      trigonometry.lawOfSines,
      trigonometry.lawOfCosines,
      areas.heron,
      cevians.bisectorRatioConverse,
    ],
  ],
  [
    6,
    [
      areas.areaFromSidesAndAngles,
      cevians.menelaus,
      arcs.concyclicPoints,
      arcs.onCircleByAngle,
      chords.powerOfPoint,
      centres.centroidDistance,
    ],
  ],
  [
    8,
    [cevians.stewart, chords.ptolemy, chords.cyclicDiagonals, polygons.polygonClosure, parallelograms.parallelogramLaw],
  ],
];

const LISTED = new Map(TIERS.flatMap(([cost, theorems]) => theorems.map((theorem) => [theorem, cost])));

export function costOfTheorem(theorem: Theorem): number {
  const isLate = theorem.stage === 'law' || theorem.stage === 'diagram';
  return LISTED.get(theorem) ?? (theorem.isTrigonometric ? TRIGONOMETRIC : isLate ? ADVANCED : ORDINARY);
}
