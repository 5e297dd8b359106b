import {
  add,
  along,
  angle,
  foot,
  length,
  meet,
  normal,
  type Point,
  polar,
  scaled,
  sub,
  tangentsMeet,
} from '../../../bench/solver/generated/plane.ts';
import type { Scene } from '../../../bench/solver/generated/scene.ts';

/** Picks a number in a range. */
export type Pick = (low: number, high: number) => number;

const O: Point = [0, 0];
const triangle = (r: Pick): { A: Point; B: Point; C: Point } => ({ A: O, B: [r(9, 11), 0], C: [r(3, 4), r(6, 8)] });
const shifted = (p: Point, factor: number): Point => add([25, 3], scaled(normal(p), factor));
const onCircle = (r: Pick, ...bearings: number[]): Point[] => bearings.map((each) => polar(5, r(each - 6, each + 6)));
type Four = [Point, Point, Point, Point];

function withDiagonals([A, B, C, D]: Four, says: string, wants = ''): Scene {
  return {
    points: { A, B, C, D, E: meet(A, C, B, D) },
    lines: 'AB BC CD DA AEC BED',
    says,
    wants: `AreaOf(Quadrilateral(ABCD)); PerimeterOf(Quadrilateral(ABCD)); ${wants}`,
  };
}

function outlined(D: Point, says: string): Scene {
  return { points: { A: O, B: [9, 0], C: add([9, 0], D), D }, lines: 'AB BC CD DA', says };
}

function twoTriangles(r: Pick, factor: number, says: string, wants: string): Scene {
  const { A, B, C } = triangle(r);
  const [P, Q, R] = [A, B, C].map((corner) => shifted(corner, factor)) as Four;
  return {
    points: { A, B, C, M: along(A, B), P, Q, R, N: along(P, Q) },
    lines: 'AMB BC CA CM PNQ QR RP RN',
    says,
    wants,
  };
}

function regular(r: Pick, names: string, says: string, circles = ''): Scene {
  const start = r(0, 60);
  const corners = [...names].map((name, index) => [name, polar(5, start + (360 * index) / names.length)]);
  const points = { O, ...Object.fromEntries(corners) };
  const lines = `${[...names].map((name, index) => name + names.at(index - 1)).join(' ')} OA AC`;
  return {
    points: { ...points, M: along(points.A, points.B) },
    lines: `${lines} AMB OM`,
    circles,
    says,
    wants: `AreaOf(Polygon(${names}))`,
  };
}

export const SCENES: Record<string, (r: Pick) => Scene> = {
  'three parallels': (r) => {
    const [A, C, D, F] = [O, [r(1, 2), 7], [5, 0], [r(9, 11), 7]] as Four;
    const share = r(0.3, 0.45);
    const points = {
      A,
      B: along(A, C, share),
      C,
      D,
      E: along(D, F, share),
      F,
      G: along(A, C, 1.3),
      H: along(F, C, 1.3),
    };
    return { points, lines: 'ABCG DEF AD BE FCH', says: 'Parallel(AD,BE); Parallel(BE,CF)' };
  },
  'rays from a point': (r) => {
    const [A, B, C] = onCircle(r, 0, 110, 230) as Four;
    return { points: { O, A, B, C }, lines: 'OA OB OC' };
  },
  medians: (r) => {
    // Well short of isosceles, or a median would appear to be a height, and be read as one.
    const [A, B, C]: Point[] = [
      [0, 0],
      [r(6, 7), r(2.5, 3.5)],
      [r(8, 9), 0],
    ];
    const points = { A, B, C, D: along(B, C), E: along(A, C), F: along(A, B), G: along(A, along(B, C), 2 / 3) };
    const says = 'IsMidpointOf(D,BC); IsMedianOf(BE,Triangle(ABC)); IsMidsegmentOf(DF,Triangle(ABC))';
    return {
      points,
      lines: 'AFB BDC CEA AGD BGE DF',
      says,
      wants: 'AreaOf(Triangle(ABC)); PerimeterOf(Triangle(ABC))',
    };
  },
  altitudes: (r) => {
    const { A, B, C } = triangle(r);
    const [D, E] = [foot(A, B, C), foot(B, A, C)];
    const says = 'IsAltitudeOf(AD,Triangle(ABC)); Perpendicular(BE,AC)';
    return { points: { A, B, C, D, E, H: meet(A, D, B, E) }, lines: 'AB BDC AEC AHD BHE', says };
  },
  bisectors: (r) => {
    const { A, B, C } = triangle(r);
    const [a, b, c] = [length(B, C), length(A, C), length(A, B)];
    const [D, E] = [along(B, C, c / (b + c)), along(A, C, c / (a + c))];
    const says = 'BisectsAngle(AD,Angle(BAC)); BisectsAngle(BE,Angle(ABC))';
    return { points: { A, B, C, D, E, I: meet(A, D, B, E) }, lines: 'AB BDC AEC AID BIE', says };
  },
  'right triangle': (r) => {
    const [A, B] = [
      [-5, 0],
      [5, 0],
    ] as [Point, Point];
    const C = polar(5, r(50, 65));
    const wants = 'AreaOf(Triangle(ABC)); HeightOf(Triangle(ABC)); BaseOf(Triangle(ABC))';
    return {
      points: { A, B, C, D: foot(C, A, B), O },
      lines: 'AODB AC BC CD CO',
      says: 'Right(Triangle(ABC)); Perpendicular(CD,AB); AO = OB',
      wants,
    };
  },
  'isosceles triangle': (r) => ({
    points: { A: [-3, 0], B: [3, 0], C: [0, r(7, 9)], M: O },
    lines: 'AMB AC BC CM',
    says: 'Isosceles(Triangle(ABC)); Perpendicular(CM,AB)',
    wants: 'AreaOf(Triangle(ABC))',
  }),
  'perpendicular bisector': (r) => ({
    points: { A: [-3, 0], B: [3, 0], C: [0, r(7, 9)], M: O },
    lines: 'AMB CM',
    says: 'IsPerpendicularBisectorOf(CM,AB)',
  }),
  'ambiguous triangle': (r) => {
    const C = polar(8, r(28, 34));
    const B: Point = [r(3, 4), 0];
    const says = `AC = 8; BC = ${length(B, C)}; angle BAC = ${angle(B, O, C)}`;
    return { points: { A: O, B, C }, lines: 'AB BC CA', says };
  },
  'similar triangles': (r) =>
    twoTriangles(
      r,
      r(1.3, 1.8),
      'Similar(Triangle(ABC),Triangle(PQR)); AM = MB; PN = NQ',
      'AreaOf(Triangle(ABC)); PerimeterOf(Triangle(ABC)); ScaleFactorOf(Triangle(ABC),Triangle(PQR)); HeightOf(Triangle(ABC)); HeightOf(Triangle(PQR))',
    ),
  'medians of similar triangles': (r) =>
    twoTriangles(r, r(1.3, 1.8), 'Similar(Triangle(ABC),Triangle(PQR)); IsMidpointOf(M,AB); IsMidpointOf(N,PQ)', 'CM'),
  'congruent triangles': (r) => twoTriangles(r, 1, 'Congruent(Triangle(ABC),Triangle(PQR))', 'AreaOf(Triangle(ABC))'),
  parallelogram: (r) => {
    const D: Point = [r(2, 3), r(4, 5)];
    return withDiagonals([O, [9, 0], add([9, 0], D), D], 'Parallelogram(ABCD)');
  },
  'equal opposite sides': (r) => outlined([r(2, 3), 4], 'AB = CD; BC = DA'),
  'equal and parallel sides': (r) => outlined([r(2, 3), 4], 'AB = CD; Parallel(AB,CD)'),
  'equal adjacent sides': (r) => outlined(polar(9, r(50, 70)), 'Parallelogram(ABCD); AB = BC'),
  'equal diagonals': (r) => outlined([0, r(4, 6)], 'Parallelogram(ABCD); AC = BD'),
  'inscribed angle': (r) => {
    const [A, B, C] = onCircle(r, 0, 120, 240) as Four;
    return {
      points: { O, A, B, C },
      lines: 'AC BC',
      circles: 'OABC',
      says: `Mul(2, angle ACB) = ${2 * angle(A, C, B)}`,
    };
  },
  'two pairs of parallels': (r) => {
    const D: Point = [r(2, 3), r(4, 5)];
    return withDiagonals([O, [9, 0], add([9, 0], D), D], 'Parallel(AB,CD); Parallel(AD,BC)');
  },
  rectangle: (r) => {
    const height = r(4, 6);
    return withDiagonals([O, [9, 0], [9, height], [0, height]], 'Rectangle(ABCD)');
  },
  rhombus: (r) => {
    const half = r(2, 3.5);
    return withDiagonals(
      [
        [-5, 0],
        [0, -half],
        [5, 0],
        [0, half],
      ],
      'Rhombus(ABCD)',
      'HeightOf(Rhombus(ABCD))',
    );
  },
  kite: (r) =>
    withDiagonals(
      [
        [-r(2, 2.5), 0],
        [0, -3],
        [r(6, 8), 0],
        [0, 3],
      ],
      'Kite(ABCD)',
    ),
  'isosceles trapezoid': (r) => {
    const half = r(2, 3);
    return withDiagonals(
      [
        [-6, 0],
        [6, 0],
        [half, 5],
        [-half, 5],
      ],
      'Isosceles(Trapezoid(ABCD))',
      'HeightOf(Trapezoid(ABCD))',
    );
  },
  'trapezoid with equal legs': (r) => {
    const half = r(2, 3);
    return {
      points: { A: [-6, 0], B: [6, 0], C: [half, 5], D: [-half, 5] },
      lines: 'AB BC CD DA',
      says: 'Parallel(AB,CD); AD = BC',
    };
  },
  'right trapezoid': (r) => {
    const [A, B, C, D] = [O, [10, 0], [r(4, 6), 5], [0, 5]] as Four;
    const says = 'Trapezoid(ABCD); Perpendicular(AD,AB); IsMedianOf(MN,Trapezoid(ABCD))';
    return { points: { A, B, C, D, M: along(A, D), N: along(B, C) }, lines: 'AB BNC CD DMA MN', says };
  },
  'L-shape': (r) => {
    const [x, y] = [r(3, 4), r(2, 3)];
    const says = 'AB BC,BC CD,CD DE,DE EF,EF FA'
      .split(',')
      .map((pair) => `Perpendicular(${pair.replace(' ', ',')})`)
      .join(';');
    const points = { A: O, B: [9, 0], C: [9, y], D: [x, y], E: [x, 7], F: [0, 7] } as const;
    return { points, lines: 'AB BC CD DE EF FA', says, wants: 'AreaOf(Hexagon(ABCDEF))' };
  },
  'equilateral triangle': (r) => regular(r, 'ABC', 'Equilateral(Triangle(ABC))'),
  'square round a circle': (r) => regular(r, 'ABCD', 'CircumscribedTo(Square(ABCD),Circle(O))', 'OM'),
  'pentagon in a circle': (r) => regular(r, 'ABCDE', 'Regular(Pentagon(ABCDE))', 'OABCDE'),
  'plain pentagon': (r) =>
    regular(
      r,
      'ABCDE',
      'Pentagon(ABCDE); AB = BC; BC = CD; CD = DE; DE = EA; angle EAB = 108; angle ABC = 108; angle BCD = 108; angle CDE = 108',
    ),
  chords: (r) => {
    const [A, B, C, D] = onCircle(r, 0, 50, 130, 260) as Four;
    const wants =
      'LengthOf(Arc(A,B)); AreaOf(Sector(O,A,B)); AreaOf(Circle(O)); CircumferenceOf(Circle(O)); DiameterOf(Circle(O))';
    return { points: { O, A, B, C, D, P: meet(A, C, B, D) }, lines: 'AB BC CD DA APC BPD', circles: 'OABCD', wants };
  },
  'equal chords': (r) => {
    const arc = r(70, 100);
    const [A, B, C, D] = [0, arc, 150, 150 + arc].map((bearing) => polar(5, bearing)) as Four;
    const says = 'Perpendicular(OM,AB); CN = ND; OM = ON';
    return {
      points: { O, A, B, C, D, M: along(A, B), N: along(C, D) },
      lines: 'AMB CND OM ON',
      circles: 'OABCD',
      says,
    };
  },
  diameter: (r) => {
    const [A, C, D] = onCircle(r, 0, 70, 250) as Four;
    return {
      points: { O, A, B: sub(O, A), C, D: polar(5, 300), E: D },
      lines: 'AOB AC BC AD',
      circles: 'OABCDE',
      says: `MeasureOf(Arc(A,C)) = ${angle(A, O, C)}`,
    };
  },
  secants: (r) => {
    const [A, B, C, D] = onCircle(r, 25, 130, -25, -110) as Four;
    return { points: { O, A, B, C, D, P: meet(A, B, C, D) }, lines: 'PAB PCD', circles: 'OABCD' };
  },
  tangents: (r) => {
    const [S, T, B] = onCircle(r, 60, -60, 150) as Four;
    const P = tangentsMeet(S, T);
    const A = sub(scaled(foot(O, P, B), 2), B);
    return { points: { O, S, T, P, A, B }, lines: 'PS PT PAB SB', circles: 'OSTAB', says: 'Tangent(PS,Circle(O))' };
  },
  incircle: (r) => {
    const [S, T, U, V] = onCircle(r, 0, 80, 170, 280) as Four;
    const points = {
      O,
      S,
      T,
      U,
      V,
      A: tangentsMeet(S, T),
      B: tangentsMeet(T, U),
      C: tangentsMeet(U, V),
      D: tangentsMeet(V, S),
    };
    const says =
      'Quadrilateral(ABCD); Tangent(AB,Circle(O)); Tangent(BC,Circle(O)); Tangent(CD,Circle(O)); Perpendicular(OS,AD)';
    return { points, lines: 'ATB BUC CVD DSA', circles: 'OSTUV', says };
  },
  'common tangent': (r) => ({
    points: { A: O, B: [12, 0], O: [0, r(3, 4)], P: [12, -r(2, 2.5)] },
    lines: 'AB OA PB OP',
    circles: 'OA PB',
    says: 'Tangent(AB,Circle(O)); Tangent(AB,Circle(P))',
  }),
  'cyclic quadrilateral': (r) => {
    const [A, B, C, D] = onCircle(r, 0, 70, 150, 260) as Four;
    const says = `AB = ${length(A, B)}; BC = ${length(B, C)}; CD = ${length(C, D)}; DA = ${length(D, A)}`;
    return { points: { O, A, B, C, D }, lines: 'AB BC CD DA', circles: 'OABCD', says };
  },
  'points on a secant': (r) => {
    const [A, B] = onCircle(r, 0, 110) as Four;
    const points = { O, A, B, P: along(A, B, r(0.2, 0.3)), Q: along(A, B, r(1.4, 1.8)) };
    return { points, lines: 'APBQ OP OQ', circles: 'OAB' };
  },
  'stated proportion': (r) => {
    const { A, B, C } = triangle(r);
    const share = r(0.3, 0.45);
    const points = { A, B, C, D: along(A, B, share), E: along(A, C, share) };
    return { points, lines: 'ADB AEC DE BC', says: 'RatioOf(AD,DB) = RatioOf(AE,EC)' };
  },
  'halved median': (r) => {
    const { A, B, C } = triangle(r);
    const points = { A, B, C, D: along(B, C), E: along(A, along(B, C)), F: along(A, C, 1 / 3) };
    return { points, lines: 'AB BDC AED BEF AFC', says: 'BD = DC; AE = ED' };
  },
  'parallel tangents': (r) => ({
    points: { O, S: [0, 5], T: [0, -5], A: [-r(3, 6), 5], B: [r(3, 6), -5] },
    lines: 'AS BT AB',
    circles: 'OST',
    says: 'Tangent(AS,Circle(O)); Tangent(BT,Circle(O)); Parallel(AS,BT)',
  }),
  'obtuse isosceles triangle': (r) => {
    const apex = r(100, 140);
    const says = `Isosceles(Triangle(ABC)); angle BAC = ${apex}`;
    return { points: { A: O, B: [5, 0], C: polar(5, apex) }, lines: 'AB BC CA', says };
  },
  'right isosceles triangle': () => ({
    points: { A: O, B: [5, 0], C: [0, 5] },
    lines: 'AB BC CA',
    says: 'Isosceles(Triangle(ABC)); angle BAC = 90',
  }),
  'concyclic points': (r) => {
    const [A, B, C, D] = onCircle(r, 0, 70, 150, 260) as Four;
    return { points: { A, B, C, D }, lines: 'AB BC CD DA AC BD', says: 'angle ACB = angle ADB' };
  },
  'two diameters from a crossing of circles': (r) => {
    const [A, C, D] = [O, [r(5, 6), 0], [2, r(3, 4)]] as [Point, Point, Point];
    const points = { A, C, D, B: [D[0], -D[1]] as Point, E: along(D, A, 2), F: along(D, C, 2) };
    return { points, lines: 'DAE DCF', circles: 'ABDE CBDF' };
  },
  'half a central angle': (r) => {
    const [A, B, P] = onCircle(r, 0, 80, 230) as Four;
    return { points: { O, A, B, P }, lines: 'OA OB PA PB', says: 'OA = OB; angle AOB = Mul(2, angle APB)' };
  },
  'parallels in two triangles': (r) => {
    const [A, B, D] = [
      [r(5, 6), 5],
      [9, 0],
      [r(-2, -1), 6],
    ] as [Point, Point, Point];
    const share = r(0.3, 0.45);
    const points = { C: O, A, B, D, E: scaled(A, share), F: scaled(B, share), G: scaled(D, share) };
    return { points, lines: 'CEA CFB CGD AB AD EF EG', says: 'Parallel(EF,AB); Parallel(EG,AD)' };
  },
  'perpendiculars that stop short': (r) => ({
    points: { A: [r(1, 2), 0], B: [r(6, 8), 0], C: [0, r(2, 3)], D: [0, r(5, 7)] },
    lines: 'AB CD AC AD BC BD',
    says: 'Perpendicular(AB,CD)',
  }),
  'collinear points': () => ({
    points: { A: O, B: [7, 0], C: [4, 0] },
    lines: '',
    says: 'Collinear(A,B,C); AB = 7; BC = 3',
  }),
  'two roots': (r) => ({ points: { A: O, B: [6, 0], C: [r(1, 2), 4] }, lines: 'AB BC', says: 'AB = 6; AB = x^2 - x' }),
  'parallel legs': (r) => outlined([r(2, 3), 4], 'Parallel(AB,CD); AD = BC'),
  'touching circles': (r) => ({
    points: { O, T: [5, 0], P: [r(7, 9), 0], Q: [r(1, 3), 0] },
    lines: '',
    circles: 'OT PT QT',
    says: 'Tangent(Circle(O),Circle(P)); Tangent(Circle(O),Circle(Q))',
  }),
  'sides that run on': (r) => {
    const { A, B, C } = triangle(r);
    return { points: { A, B, C, D: along(A, B, 1.3), E: along(B, C, 1.3), F: along(C, A, 1.3) }, lines: 'ABD BCE CAF' };
  },
  'parallel chords': (r) => {
    const [low, high] = [r(-30, -20), r(40, 50)];
    const [A, B, C, D] = [180 - low, low, high, 180 - high].map((bearing) => polar(5, bearing)) as Four;
    return { points: { O, A, B, C, D }, lines: 'AB BC CD DA', circles: 'OABCD', says: 'Parallel(AB,CD)' };
  },
  'altitude through a midsegment': (r) => {
    const { A, B, C } = triangle(r);
    const H = foot(C, A, B);
    return {
      points: { A, B, C, H, D: along(C, A), E: along(C, B), K: along(C, H) },
      lines: 'AHB CDA CEB DKE CKH',
      says: 'Parallel(DE,AB); CD = DA; Perpendicular(CH,AB)',
    };
  },
  'height of an isosceles trapezoid': (r) => {
    const inset = r(1, 3);
    return {
      points: { A: O, B: [10, 0], C: [10 - inset, 4], D: [inset, 4], H: [inset, 0] },
      lines: 'AHB BC CD DA DH',
      says: 'Isosceles(Trapezoid(ABCD)); Parallel(AB,CD); Perpendicular(DH,AB)',
    };
  },
  square: () => withDiagonals([O, [6, 0], [6, 6], [0, 6]], 'Square(ABCD)'),
  'half an equilateral triangle': () => ({
    points: { A: O, B: [3 * Math.sqrt(3), 0], C: [0, 3] },
    lines: 'AB BC CA',
    says: 'angle BAC = 90; angle ABC = 30',
  }),
  'diameter across a chord': (r) => {
    const turn = r(40, 60);
    const [A, B, P, Q] = [turn, -turn, 0, 180].map((bearing) => polar(5, bearing)) as Four;
    return {
      points: { O, A, B, P, Q, M: along(A, B) },
      lines: 'AMB QOMP',
      circles: 'OABPQ',
      says: 'Perpendicular(OM,AB)',
      wants: 'DiameterOf(Circle(O)); LengthOf(Arc(A,P)); LengthOf(Arc(B,P))',
    };
  },
  'triangle round a circle': (r) => {
    const [A, B, C] = [0, 120, 240].map((bearing) => polar(6, bearing)) as Four;
    const says = 'Equilateral(Triangle(ABC)); CircumscribedTo(Triangle(ABC),Circle(O))';
    return { points: { O, A, B, C, P: polar(3, r(20, 40)) }, lines: 'AB BC CA', circles: 'OP', says };
  },
  'triangle in a circle': () => {
    const [A, B, C] = [0, 120, 240].map((bearing) => polar(6, bearing)) as Four;
    return { points: { O, A, B, C }, lines: 'AB BC CA', circles: 'OABC', says: 'Equilateral(Triangle(ABC))' };
  },
  'square in a circle': (r) => regular(r, 'ABCD', 'Square(ABCD)', 'OABCD'),
  'hexagon in a circle': (r) => regular(r, 'ABCDEF', 'Regular(Hexagon(ABCDEF))', 'OABCDEF'),
  'half a square': () => ({
    points: { A: O, B: [4, 0], C: [0, 4] },
    lines: 'AB BC CA',
    says: 'Right(Triangle(ABC)); AB = AC',
  }),
};
