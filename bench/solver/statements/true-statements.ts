import { along, bisectorFoot, byAngles, foot, meet, type Point, polar, scaled } from '../generated/plane.ts';
import type { Scene } from '../generated/scene.ts';

/** A figure with statements, separated by semicolons, that follow from what it says. */
export interface Theorems extends Scene {
  proves: string;
}

/** Picks a whole number in a range. */
export type Pick = (low: number, high: number) => number;

const O: Point = [0, 0];
const triangle = (r: Pick): Record<'A' | 'B' | 'C', Point> => ({ A: [r(30, 40), r(60, 80)], B: O, C: [r(90, 110), 0] });
const mirrored = (p: Point, a: Point, b: Point): Point => along(p, foot(p, a, b), 2);

function withMidpoints(A: Point, B: Point, C: Point, D: Point, says: string, proves: string): Theorems {
  return {
    points: { A, B, C, D, P: along(A, B), Q: along(B, C), R: along(C, D), S: along(D, A) },
    lines: 'APB BQC CRD DSA AC BD',
    says: `${says}; IsMidpointOf(P,AB); IsMidpointOf(Q,BC); IsMidpointOf(R,CD); IsMidpointOf(S,DA)`,
    proves,
  };
}

/** Each is drawn to scale. Together they have every kind of goal. */
export const TRUE_STATEMENTS: Record<string, (r: Pick) => Theorems> = {
  'midpoints of a quadrilateral': (r) =>
    withMidpoints(
      O,
      [r(90, 110), 0],
      [r(70, 80), r(60, 70)],
      [r(10, 20), r(40, 50)],
      'Quadrilateral(ABCD)',
      'Parallelogram(PQRS); Parallel(PQ,RS); MeasureOf(Angle(PQ,RS)) + 10 = 10; PS = QR',
    ),
  'midpoints of a rectangle'(r) {
    const [w, h] = [r(80, 100), r(40, 60)];
    return withMidpoints(
      O,
      [w, 0],
      [w, h],
      [0, h],
      'Rectangle(ABCD)',
      'Rhombus(PQRS); Congruent(Triangle(APS),Triangle(BPQ)); Isosceles(Triangle(PQS))',
    );
  },
  'midpoints of a square'(r) {
    const w = r(50, 90);
    return withMidpoints(
      O,
      [w, 0],
      [w, w],
      [0, w],
      'Square(ABCD)',
      'Square(PQRS); Rectangle(PQRS); Right(Triangle(PQR)); Regular(Quadrilateral(PQRS)); Similar(Quadrilateral(PQRS),Quadrilateral(ABCD)); Congruent(Quadrilateral(ABCD),Quadrilateral(BCDA))',
    );
  },
  'a kite'(r) {
    const A: Point = [0, r(30, 40)];
    return {
      points: { A, B: scaled(A, -1), P: [-r(15, 25), 0], Q: [r(60, 80), 0] },
      lines: 'PA PB QA QB',
      says: 'PA = PB; QA = QB',
      proves:
        'Kite(PAQB); IsReflectionOf(A,B,PQ); IsPerpendicularBisectorOf(PQ,AB); BisectsAngle(PQ,Angle(APB)); Congruent(Triangle(PAQ),Triangle(PBQ)); Perpendicular(AB,PQ); MeasureOf(Angle(AB,PQ)) = 90',
    };
  },
  'three points equidistant from two': (r) => ({
    points: { A: [0, 30], B: [0, -30], P: [-r(15, 25), 0], Q: [r(20, 35), 0], R: [r(60, 80), 0] },
    lines: '',
    says: 'PA = PB; QA = QB; RA = RB',
    proves: 'Collinear(P,Q,R)',
  }),
  medians(r) {
    const { A, B, C } = triangle(r);
    const [M, N] = [along(A, B), along(A, C)];
    return {
      points: { A, B, C, M, N, G: meet(B, N, C, M) },
      lines: 'AMB ANC BC MN BGN CGM',
      says: 'Triangle(ABC); AM = MB; AN = NC',
      proves:
        'Trapezoid(BCNM); IsMidsegmentOf(MN,Triangle(ABC)); Similar(Triangle(AMN),Triangle(ABC)); IsMedianOf(BN,Triangle(ABC)); IsCentroidOf(G,Triangle(ABC)); IsMidpointOf(M,AB); Collinear(N,B,G); BG = 2*GN',
    };
  },
  'a point of a median'(r) {
    const { A, B, C } = triangle(r);
    return {
      points: { A, B, C, M: along(B, C), G: along(A, along(B, C), 2 / 3) },
      lines: 'AB AC BMC AGM',
      says: 'BM = MC; AG = 2*GM',
      proves: 'IsCentroidOf(G,Triangle(ABC))',
    };
  },
  'a line at the end of a radius': (r) => ({
    points: { O, P: [0, 50], T: [50, 0], A: [50, r(30, 60)] },
    lines: 'TA',
    circles: 'OP',
    says: 'OT = OP; Perpendicular(OT,TA)',
    proves: 'Tangent(TA,Circle(O))',
  }),
  'a parallel to a side'(r) {
    const [{ A, B, C }, share] = [triangle(r), r(30, 45) / 100];
    return {
      points: { A, B, C, D: along(A, B, share), E: along(A, C, share) },
      lines: 'ADB AEC BC DE',
      says: 'Parallel(DE,BC)',
      proves:
        'Trapezoid(BCED); Similar(Triangle(ADE),Triangle(ABC)); MeasureOf(Angle(DE,AB)) = MeasureOf(Angle(BC,AB))',
    };
  },
  'unequal bases'(r) {
    const [long, short] = [r(80, 100), r(30, 50)];
    return {
      points: { A: O, B: [long, 0], C: [10 + short, 40], D: [10, 40] },
      lines: 'AB BC CD DA',
      says: `Parallel(AB,CD); AB = ${long}; CD = ${short}`,
      proves: 'Trapezoid(ABCD)',
    };
  },
  'unequal legs': (r) => {
    const base = r(80, 100);
    return {
      points: { A: O, B: [base, 0], C: [base - 30, 40], D: [0, 40] },
      lines: 'AB BC CD DA',
      says: 'Parallel(AB,CD); AD = 40; BC = 50',
      proves: 'Trapezoid(ABCD)',
    };
  },
  altitudes(r) {
    const { A, B, C } = triangle(r);
    const [E, F] = [foot(B, A, C), foot(C, A, B)];
    return {
      points: { A, B, C, E, F, H: meet(B, E, C, F) },
      lines: 'AFB AEC BC BHE CHF',
      says: 'Triangle(ABC); angle BEC = 90; angle BFC = 90',
      proves:
        'Concyclic(B,C,E,F); Concyclic(A,E,F,H); IsOrthocenterOf(H,Triangle(ABC)); IsAltitudeOf(BE,Triangle(ABC)); Similar(Triangle(ABE),Triangle(ACF)); IsHypotenuseOf(BC,Triangle(BCE)); MeasureOf(Angle(BE,AC)) = 90',
    };
  },
  'two perpendiculars to sides'(r) {
    const { A, B, C } = triangle(r);
    return {
      points: { A, B, C, H: meet(B, foot(B, A, C), C, foot(C, A, B)) },
      lines: 'AB BC CA',
      says: 'Perpendicular(BH,AC); Perpendicular(CH,AB)',
      proves: 'IsOrthocenterOf(H,Triangle(ABC))',
    };
  },
  bisectors(r) {
    const { A, B, C } = triangle(r);
    return {
      points: { A, B, C, I: meet(B, bisectorFoot(A, B, C), C, bisectorFoot(A, C, B)) },
      lines: 'AB BC CA BI CI',
      says: 'angle ABI = angle IBC; angle ACI = angle ICB',
      proves: 'IsIncenterOf(I,Triangle(ABC)); BisectsAngle(AI,Angle(BAC)); BisectsAngle(BI,Angle(ABC))',
    };
  },
  'a right angle in a circle'(r) {
    const A = polar(50, 180);
    return {
      points: { O, A, B: polar(50, 0), C: polar(50, r(50, 70)), D: polar(50, r(230, 260) + 35), T: [-50, r(30, 60)] },
      lines: 'AC BC AT',
      circles: 'OABCD',
      says: 'angle ACB = 90; angle OAT = 90',
      proves:
        'IsDiameterOf(AB,Circle(O)); Collinear(A,O,B); IsMidpointOf(O,AB); Tangent(AT,Circle(O)); Concyclic(D,A,B,C); IsCircumcenterOf(O,Triangle(ACD)); IsCircumcenterOf(O,Quadrilateral(ACBD)); InscribedIn(Triangle(ABC),Circle(O)); IsChordOf(CD,Circle(O))',
    };
  },
  'four points at one distance': (r) => ({
    points: {
      O,
      A: polar(50, r(0, 20)),
      B: polar(50, r(70, 100)),
      C: polar(50, r(150, 170)),
      D: polar(50, r(230, 240)),
    },
    lines: '',
    says: 'OA = OB; OB = OC; OC = OD',
    proves: 'Concyclic(A,C,B,D)',
  }),
  'equal angles on a segment': (r) => ({
    points: { A: polar(50, 200), B: polar(50, 330), C: polar(50, r(40, 60)), D: polar(50, r(100, 130)) },
    lines: '',
    says: 'angle ACB = angle ADB',
    proves: 'Concyclic(A,B,C,D)',
  }),
  'concyclic points'(r) {
    const [A, B, C, D, E] = [0, 65, 140, 205, 290].map((at) => polar(50, at + r(-8, 8))) as [
      Point,
      Point,
      Point,
      Point,
      Point,
    ];
    return {
      points: { O, A, B, C, D, E, P: meet(A, C, B, D) },
      lines: 'APC BPD',
      circles: 'OABC',
      says: 'Concyclic(E,C,A,D,B)',
      proves:
        'angle ACB = angle ADB; angle ABC + angle ADC = 180; PA*PC = PB*PD; Concyclic(A,B,D,E); PointLiesOnCircle(D,Circle(O)); Similar(Triangle(PAB),Triangle(PDC))',
    };
  },
  'angles at a point'(r) {
    const [first, second] = [r(30, 50), r(55, 70)];
    return {
      points: { O, A: [60, 0], P: polar(50, first), Q: polar(50, first + second), B: [-50, 0], C: [30, 0] },
      lines: 'OP OQ',
      says: `angle AOP = ${first}; angle POQ = ${second}; angle QOB = ${180 - first - second}; angle COP = ${first}`,
      proves: `Collinear(A,O,B); Collinear(O,A,C); MeasureOf(Angle(OA,OP)) = ${first}; MeasureOf(Angle(OB,OP)) = ${first}; MeasureOf(Angle(OA,OP)) = MeasureOf(Angle(OC,OP))`,
    };
  },
  'three angles at a point': (r) => ({
    points: { O, A: [60, 0], P: polar(50, r(30, 50)), Q: polar(50, r(100, 130)), B: [-50, 0] },
    lines: 'OP OQ',
    says: 'angle AOP + angle POQ + angle QOB = 180',
    proves: 'Collinear(A,O,B)',
  }),
  'a straight angle': (r) => ({
    points: { O, A: [r(40, 60), 0], B: [-50, 0] },
    lines: '',
    says: 'angle AOB = 180',
    proves: 'Collinear(A,O,B)',
  }),
  'lines through one point': (r) => ({
    points: { O, A: [r(40, 60), 0], B: [-50, 0], C: [0, r(20, 30)], D: [0, -40], P: [20, 70], Q: [70, 70] },
    lines: '',
    says: 'Parallel(OA,PQ); Parallel(OB,PQ); Perpendicular(OC,PQ); Perpendicular(OD,PQ)',
    proves: 'Collinear(A,O,B); Collinear(C,D,O)',
  }),
  'lines that meet at an angle'(r) {
    const size = r(30, 70);
    return {
      points: { O, A: [60, 0], B: [-50, 0], C: polar(50, size), D: [0, -40] },
      lines: 'AOB OC OD',
      says: `MeasureOf(Angle(AB,OC)) = ${size}; MeasureOf(Angle(AB,OD)) = 90`,
      proves: `SinOf(angle BOC) = SinOf(${size}); Perpendicular(AB,OD)`,
    };
  },
  reflections(r) {
    const [A, B, P, R]: [Point, Point, Point, Point] = [O, [100, 0], [r(20, 30), r(30, 40)], [r(60, 70), r(50, 60)]];
    return {
      points: { A, B, P, R, Q: mirrored(P, A, B), S: mirrored(R, A, B) },
      lines: 'AB',
      says: 'IsReflectionOf(Q,P,AB); IsReflectionOf(S,R,AB)',
      proves:
        'PR = QS; AP = AQ; BisectsAngle(AB,Angle(PAQ)); IsReflectionOf(P,Q,BA); Congruent(Triangle(APR),Triangle(AQS)); Kite(APBQ)',
    };
  },
  'a perpendicular through a midpoint': (r) => ({
    points: { M: O, A: [-40, 0], B: [40, 0], C: [0, r(50, 60)] },
    lines: 'AMB MC',
    says: 'IsMidpointOf(M,AB); Perpendicular(CM,AB)',
    proves: 'IsReflectionOf(A,B,CM); IsPerpendicularBisectorOf(CM,AB); Isosceles(Triangle(ABC))',
  }),
  'circles that touch'(r) {
    const [large, small, inner] = [r(40, 50), r(20, 30), r(10, 15)];
    return {
      points: {
        O,
        A: [0, large],
        P: [large + small, 0],
        B: [large + small, small],
        Q: [inner - large, 0],
        C: [inner - large, inner],
      },
      lines: '',
      circles: 'OA PB QC',
      says: `OA = ${large}; PB = ${small}; QC = ${inner}; OP = ${large + small}; OQ = ${large - inner}`,
      proves: 'Tangent(Circle(O),Circle(P)); Tangent(Circle(O),Circle(Q)); InscribedIn(Circle(Q),Circle(O))',
    };
  },
  'two angles of 60°'(r) {
    const B: Point = [r(50, 90), 0];
    return {
      points: { A: O, B, C: byAngles(O, B, 60, 60) },
      lines: 'AB BC CA',
      says: 'angle BAC = 60; angle ABC = 60',
      proves: 'Equilateral(Triangle(ABC)); Regular(Triangle(ABC)); AB = BC',
    };
  },
};
