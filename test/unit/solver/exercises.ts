import { inputOf, type Scene } from '../../../bench/solver/generated/scene.ts';
import type { SolverInput } from '../../../src/core/solver/verdict.ts';

export interface Exercise {
  name: string;
  input: SolverInput;
  /** The exact answer as the solver writes it, or a decimal. */
  answer: string | number;
}

type Row = [name: string, answer: string | number, says: string, figure?: Partial<Scene>];

const ABC = 'Triangle(ABC)';
const RIGHT = `${ABC}; Perpendicular(AC,BC)`;
const TANGENT = 'Tangent(PT,Circle(O))';

/** Only literals: order and side must follow from them. */
const WITHOUT_KEYPOINTS: Row[] = [
  [
    'a stated proportion',
    '50',
    'RatioOf(AD,DB) = RatioOf(AE,EC); angle ABC = 50; Find(angle ADE)',
    { lines: 'ADB AEC DE BC' },
  ],
  ["Menelaus's theorem", '3', `${ABC}; BD = DC; AE = ED; AC = 9; Find(AF)`, { lines: 'BDC AED BEF AFC' }],
  ['the area under a centroid', '4', `IsCentroidOf(G,${ABC}); AreaOf(${ABC}) = 12; Find(AreaOf(Triangle(ABG)))`],
  ['an angle at the orthocentre', '110', `IsOrthocenterOf(H,${ABC}); angle BAC = 70; angle ABC = 60; Find(angle BHC)`],
  [
    'part of a median',
    '18',
    `IsMedianOf(AE,${ABC}); IsMedianOf(BF,${ABC}); FE = 6; Find(AE)`,
    { lines: 'AFE BFD ADC' },
  ],
  ['the height of a rhombus', '4.8', 'Rhombus(ABCD); BD = 8; AC = 6; Find(HeightOf(Rhombus(ABCD)))'],
  ['an equilateral height', '12√3', `Equilateral(${ABC}); HeightOf(${ABC}) = 6; Find(AreaOf(${ABC}))`],
  ['the median of a trapezoid', '8', 'Parallel(AB,CD); AB = 10; CD = 6; Find(MedianOf(Trapezoid(ABCD)))'],
  ['a cyclic diagonal', '7', 'InscribedIn(Quadrilateral(ABCD),Circle(O)); AB = 3; BC = 5; CD = 5; DA = 8; Find(AC)'],
  ['the power of a point', '4', 'PA = 2; PB = 6; OP = 2; Find(RadiusOf(Circle(O)))', { lines: 'APB', circles: 'OAB' }],
  [
    'parallels across a crossing',
    '4',
    'Parallel(AB,DC); AE = x - 1; DE = x + 5; AB = 2; DC = 5; Find(AE)',
    { lines: 'AED BEC' },
  ],
  [
    'bases known by their lengths',
    '110',
    'Isosceles(Trapezoid(ABCD)); AB = 20; CD = 8; angle ABC = 70; Find(angle CDA)',
  ],
  [
    'lettered lines with named points',
    '70',
    `${['A,Line(m)', 'B,Line(m)', 'C,Line(n)', 'D,Line(n)'].map((on) => `PointLiesOnLine(${on});`).join('')}
    Parallel(Line(m),Line(n)); Quadrilateral(ABCD); angle ABC = 110; Find(angle BCD)`,
  ],
  ['an obtuse isosceles triangle', '40', `Isosceles(${ABC}); angle BAC = 100; Find(angle ABC)`],
  ['a right isosceles triangle', '3√2', `Isosceles(${ABC}); angle BAC = 90; AB = 3; Find(BC)`],
  ['a kite with two unequal sides', '46', 'AB = 10; BC = 13; Find(PerimeterOf(Kite(ABCD)))'],
  ['a kite with unequal opposite sides', '46', 'AB = 10; CD = 13; Find(PerimeterOf(Kite(ABCD)))'],
  [
    'a parallel across a trapezoid',
    '9',
    'Quadrilateral(ABCD); Parallel(AB,CD); Parallel(EF,AB); AB = 12; CD = 3; DE = 4; EA = 2; Find(EF)',
    { lines: 'AED BFC' },
  ],
  [
    'a circle between parallel tangents',
    '2.5',
    'Rectangle(ABCD); BC = 5; Tangent(AB,Circle(O)); Tangent(CD,Circle(O)); Find(RadiusOf(Circle(O)))',
  ],
  ['segment addition', '4', 'AB = 2x; BC = x + 3; AC = 15; Find(x)', { lines: 'ABC' }],
  ['four points in a row', '3', 'AC = 7; BD = 8; AD = 12; Find(BC)', { lines: 'ABCD' }],
  ['a negative variable', '−2', 'IsMidpointOf(M,AB); AM = 3x + 11; MB = 3 - x; Find(x)'],
  ['a variable that is zero', '0', 'AB = 3 + x; CD = 3 - 2x; AB = CD; Find(x)'],
  ['vertical angles', '20', 'angle AEC = 3x; angle BED = x + 40; Find(x)', { lines: 'AEB CED' }],
  ['an angle bisector', '70', 'BisectsAngle(BD,Angle(ABC)); angle ABD = 35; Find(angle ABC)'],
  [
    'angle addition by measures',
    '30',
    'angle ABD = 40; angle ABC = 70; Triangle(ABC); Find(angle DBC)',
    { lines: 'ADC' },
  ],
  ['alternate angles', '50', 'Parallel(AB,CD); angle BAE = 50; Find(angle CDE)', { lines: 'AED BEC' }],
  ['corresponding angles', '65', `${ABC}; Parallel(DE,BC); angle ADE = 65; Find(Angle(B))`, { lines: 'ADB AEC' }],
  ['an exterior angle', '110', `${ABC}; Angle(A) = 50; Angle(B) = 60; Find(angle ACD)`, { lines: 'BCD' }],
  ['base angles', '70', `${ABC}; AB = AC; angle BAC = 40; Find(angle ABC)`],
  ['an equilateral area', '9√3', 'Equilateral(Triangle(ABC)); AB = 6; Find(AreaOf(Triangle(ABC)))'],
  ['an isosceles area', '60', `${ABC}; AB = 13; AC = 13; BC = 10; Find(AreaOf(${ABC}))`],
  ['a Pythagorean quadratic', '5', `${RIGHT}; AC = x; BC = x + 7; AB = 13; Find(x)`],
  ['legs from area and perimeter', '13', `${RIGHT}; AreaOf(${ABC}) = 30; PerimeterOf(${ABC}) = 30; Find(AB)`],
  ['a 30-60-90 triangle', '5√3', `${RIGHT}; angle CAB = 30; AB = 10; Find(AC)`],
  ['a ratio of legs', '6', `${RIGHT}; RatioOf(AC,BC) = 3/4; AB = 10; Find(AC)`],
  ['a sine', '5/13', `${RIGHT}; BC = 5; AC = 12; Find(SinOf(Angle(A)))`],
  ['a tangent from a sine', '0.75', `${RIGHT}; SinOf(Angle(A)) = 3/5; Find(TanOf(Angle(A)))`],
  ['an angle by trigonometry', 36.8699, `${RIGHT}; BC = 3; AC = 4; angle CAB = x; Find(x)`],
  ['the law of cosines', '7', `${ABC}; AB = 5; AC = 8; angle BAC = 60; Find(BC)`],
  ['the law of sines', '4√2', `${ABC}; angle BAC = 30; angle ABC = 45; BC = 4; Find(AC)`],
  ['area from two sides and an angle', '12', `${ABC}; AB = 6; AC = 8; angle BAC = 30; Find(AreaOf(${ABC}))`],
  ["Heron's formula", '84', `${ABC}; AB = 13; BC = 14; AC = 15; Find(AreaOf(${ABC}))`],
  ['an altitude from three sides', '12', `${ABC}; AB = 13; BC = 14; AC = 15; IsAltitudeOf(AD,${ABC}); Find(AD)`],
  ['a median from three sides', '7', `${ABC}; AB = 7; AC = 9; BC = 8; IsMedianOf(AM,${ABC}); Find(AM)`],
  ['a geometric mean', '6', `${RIGHT}; Perpendicular(CD,AB); AD = 4; DB = 9; Find(CD)`, { lines: 'ADB' }],
  [
    'the bisector theorem',
    '4',
    `${ABC}; BisectsAngle(AD,Angle(BAC)); AB = 6; AC = 9; BC = 10; Find(BD)`,
    { lines: 'BDC' },
  ],
  ['a centroid', '8', `IsCentroidOf(G,${ABC}); AD = 12; Find(AG)`, { lines: 'AGD BDC' }],
  ['a centroid and a median', '4', `IsCentroidOf(G,${ABC}); IsMidpointOf(D,BC); AD = 12; Find(GD)`],
  ['an incentre', '125', `IsIncenterOf(I,${ABC}); angle BAC = 70; Find(angle BIC)`],
  ['a circumcentre', '5', `IsCircumcenterOf(O,${ABC}); Perpendicular(AC,BC); AC = 6; BC = 8; Find(OA)`],
  ['a circumradius', '6', `IsCircumcenterOf(O,${ABC}); angle BAC = 30; BC = 6; Find(OA)`],
  ['an inradius', '2', `${RIGHT}; AC = 6; BC = 8; InscribedIn(Circle(O),${ABC}); Find(RadiusOf(Circle(O)))`],
  ['a midsegment', '9', `${ABC}; IsMidpointOf(D,AB); IsMidpointOf(E,AC); BC = 18; Find(DE)`],
  ['a side splitter', '7.5', `${ABC}; Parallel(DE,BC); AD = 4; DB = 6; AE = 5; Find(EC)`, { lines: 'ADB AEC' }],
  ['three parallels', '9', 'Parallel(AD,BE); Parallel(BE,CF); AB = 4; BC = 6; DE = 6; Find(EF)', { lines: 'ABC DEF' }],
  [
    'areas of similar triangles',
    '45',
    `Similar(${ABC},Triangle(DEF)); AB = 2; DE = 3; AreaOf(${ABC}) = 20; Find(AreaOf(Triangle(DEF)))`,
  ],
  [
    'a ratio of areas',
    '0.25',
    `${ABC}; IsMidpointOf(D,AB); IsMidpointOf(E,AC); Find(RatioOf(AreaOf(Triangle(ADE)),AreaOf(${ABC})))`,
  ],
  [
    'triangles with one height',
    '10',
    `${ABC}; BD = 2; DC = 4; AreaOf(${ABC}) = 30; Find(AreaOf(Triangle(ABD)))`,
    { lines: 'BDC' },
  ],
  [
    'the rest of a triangle',
    '30',
    `AreaOf(${ABC}) = 40; IsMidpointOf(D,AB); IsMidpointOf(E,AC); Find(AreaOf(Quadrilateral(DBCE)))`,
  ],
  [
    'the median of a trapezoid',
    '11',
    'IsMedianOf(MN,Trapezoid(ABCD)); AB = 14; CD = 8; Find(MN)',
    { lines: 'AMD BNC' },
  ],
  [
    'lettered bisectors',
    '8',
    `IsPerpendicularBisectorOf(Line(l),${ABC}); IsPerpendicularBisectorOf(Line(m),${ABC}); IntersectAt(Line(l),Line(m),T); TA = 8; Find(TC)`,
  ],
  ['a parallelogram', '65', 'Parallelogram(ABCD); Angle(A) = 115; Find(Angle(B))'],
  [
    'a slanted parallelogram',
    '30√3',
    'Parallelogram(ABCD); AB = 10; AD = 6; angle DAB = 60; Find(AreaOf(Parallelogram(ABCD)))',
  ],
  [
    'a rectangle from area and perimeter',
    '5',
    'Rectangle(ABCD); AreaOf(Rectangle(ABCD)) = 12; PerimeterOf(Rectangle(ABCD)) = 14; Find(AC)',
  ],
  ['a rhombus from its diagonals', '20', 'Rhombus(ABCD); AC = 6; BD = 8; Find(PerimeterOf(Rhombus(ABCD)))'],
  ['a square from its diagonal', '50', 'Square(ABCD); AC = 10; Find(AreaOf(Square(ABCD)))'],
  ['a kite', '110', 'Kite(ABCD); AB = AD; angle BAD = 80; angle BCD = 60; Find(angle ABC)'],
  [
    'an isosceles trapezoid',
    '36',
    'Trapezoid(ABCD); Parallel(AB,CD); AB = 12; CD = 6; AD = 5; BC = 5; Find(AreaOf(Trapezoid(ABCD)))',
  ],
  [
    'a trapezoid from four sides',
    '204',
    'Trapezoid(ABCD); Parallel(AB,CD); AB = 24; CD = 10; AD = 13; BC = 15; Find(AreaOf(Trapezoid(ABCD)))',
  ],
  [
    'a trapezoid from its height',
    '40',
    'Parallel(AB,CD); AB = 10; CD = 6; HeightOf(Trapezoid(ABCD)) = 5; Find(AreaOf(Trapezoid(ABCD)))',
  ],
  [
    'a quadrilateral of two right triangles',
    '36',
    'Perpendicular(AB,BC); AB = 3; BC = 4; CD = 12; DA = 13; Find(AreaOf(Quadrilateral(ABCD)))',
  ],
  [
    'a pentagon',
    '100',
    'Pentagon(ABCDE); Angle(A) = 110; Angle(B) = 120; Angle(C) = 90; Angle(D) = 120; Find(Angle(E))',
  ],
  ['a regular hexagon', '24√3', 'Regular(Hexagon(ABCDEF)); AB = 4; Find(AreaOf(Hexagon(ABCDEF)))'],
  ['a regular octagon', '135', 'Regular(Octagon(ABCDEFGH)); Find(angle ABC)'],
  ['a circumference', '10π', 'AreaOf(Circle(O)) = 25\\pi; Find(CircumferenceOf(Circle(O)))'],
  ['a radius in the circle term', '9π', 'Circle(O,3); Find(AreaOf(Circle(O)))'],
  ['a central angle', '80', 'angle ACB = 40; Find(angle AOB)', { circles: 'OABC' }],
  ["Thales's theorem", '55', 'IsDiameterOf(AB,Circle(O)); angle CAB = 35; Find(angle CBA)', { circles: 'OC' }],
  ['a cyclic quadrilateral', '95', 'InscribedIn(Quadrilateral(ABCD),Circle(O)); Angle(A) = 85; Find(Angle(C))'],
  [
    'a chord and its distance',
    '16',
    'RadiusOf(Circle(O)) = 10; Perpendicular(OM,AB); OM = 6; Find(AB)',
    { circles: 'OAB', lines: 'AMB' },
  ],
  ['intersecting chords', '8', 'AP = 4; PB = 6; CP = 3; Find(PD)', { circles: 'OABCD', lines: 'APB CPD' }],
  [
    'an angle of chords',
    '60',
    'angle ABC = 25; angle BCD = 35; Find(angle APC)',
    { circles: 'OABCD', lines: 'APB CPD' },
  ],
  ['two secants', '5', 'PA = 3; AB = 9; PC = 4; Find(CD)', { circles: 'OABCD', lines: 'PAB PCD' }],
  ['a tangent and a secant', '6', `${TANGENT}; PA = 4; AB = 5; Find(PT)`, { circles: 'OTAB', lines: 'PAB' }],
  ['a tangent and a radius', '12', `${TANGENT}; OT = 5; OP = 13; Find(PT)`, { circles: 'OT' }],
  ['a tangent whose contact is implied', '12', `${TANGENT}; IsRadiusOf(OT,Circle(O)); OT = 5; OP = 13; Find(PT)`],
  ['two tangents', '130', `${TANGENT}; Tangent(PS,Circle(O)); angle SPT = 50; Find(angle SOT)`, { circles: 'OST' }],
  ['an arc length', '2π', 'OA = 6; angle AOB = 60; Find(LengthOf(Arc(A,B)))', { circles: 'OAB' }],
  ['a segment of a circle', '4π − 8', 'OA = 4; angle AOB = 90; Find(Sub(AreaOf(Sector(O,A,B)),AreaOf(Triangle(OAB))))'],
  ['a square in a circle', '50', 'InscribedIn(Square(ABCD),Circle(O,5)); Find(AreaOf(Square(ABCD)))'],
  [
    'a circle in a square',
    '64 − 16π',
    'InscribedIn(Circle(O),Square(ABCD)); AB = 8; Find(Sub(AreaOf(Square(ABCD)),AreaOf(Circle(O))))',
  ],
  [
    'a circumscribed quadrilateral',
    '9',
    'CircumscribedTo(Quadrilateral(ABCD),Circle(O)); AB = 7; BC = 10; CD = 12; Find(DA)',
  ],
  ['a nonlinear system', '12', 'AB = x; CD = y; x*y = 48; x - y = 8; Find(x)'],
  ['two quadratics', '4', 'AB = x; CD = y; x^2 + y^2 = 25; x^2 + y = 19; Find(x)'],
];

const WITH_KEYPOINTS: Row[] = [
  [
    'a common tangent between two circles',
    '12',
    'Tangent(AB,Circle(O)); Tangent(AB,Circle(P)); OA = 3; PB = 2; OP = 13; Find(AB)',
    { points: { A: [0, 0], B: [12, 0], O: [0, 3], P: [12, -2] }, circles: 'OA PB' },
  ],
  [
    'a reflex central angle with an expression on it',
    '30',
    'angle AOC = 2x; angle COB = 100; angle AOB = 6x + 20; Find(x)',
    { points: { O: [0, 0], A: [5, 0], C: [2.5, 4.3], B: [-4.8, 1.4] }, circles: 'OABC' },
  ],
  [
    'a bend between parallels',
    '75',
    'Parallel(AB,CD); angle BAE = 30; angle DCE = 45; Find(angle AEC)',
    { points: { A: [0, 0], B: [9, 0], C: [0, 6], D: [9, 6], E: [4, 2] } },
  ],
  [
    'a trapezoid whose bases only the diagram shows',
    '110',
    'Trapezoid(ABCD); Angle(B) = 70; Find(Angle(C))',
    { points: { A: [0, 0], B: [9, 0], C: [7, 4], D: [1, 4] } },
  ],
  [
    'an inscribed angle on the minor arc',
    '140',
    'angle AOB = 80; Find(angle ACB)',
    { points: { O: [0, 0], A: [4, 3], B: [-4, 3], C: [0, 5] }, circles: 'OABC' },
  ],
  [
    'a tangent and a chord',
    '50',
    `${TANGENT}; Arc(T,A) = 100; Find(angle PTA)`,
    { points: { O: [0, 0], T: [0, -5], A: [4.8, 1.4], P: [7, -5] }, circles: 'OTA' },
  ],
  [
    'a common tangent',
    '12',
    'Tangent(ST,Circle(O)); Tangent(ST,Circle(P)); OS = 8; PT = 3; OP = 13; Find(ST)',
    { points: { O: [0, 8], S: [0, 0], T: [12, 0], P: [12, 3] }, circles: 'OS PT' },
  ],
  [
    'a ring',
    '16π',
    'PointLiesOnCircle(T,Circle(O,r)); PointLiesOnCircle(A,Circle(O,R)); PointLiesOnCircle(B,Circle(O,R)); Tangent(AB,Circle(O,r)); AB = 8; Find(Sub(AreaOf(Circle(O,R)),AreaOf(Circle(O,r))))',
    { points: { O: [0, 0], T: [0, 3], A: [-4, 3], B: [4, 3] }, lines: 'ATB' },
  ],
  [
    'the only shape',
    '36',
    'AB = 8; BC = 3; CD = 4; FA = 6; Perpendicular(AB,BC); Perpendicular(BC,CD); Perpendicular(CD,DE); Perpendicular(DE,EF); Perpendicular(EF,FA); Find(AreaOf(Shape($)))',
    { points: { A: [0, 0], B: [8, 0], C: [8, 3], D: [4, 3], E: [4, 6], F: [0, 6] } },
  ],
  [
    'a house',
    '60',
    'Rectangle(ABCE); AB = 8; BC = 6; CD = 5; DE = 5; Find(AreaOf(Pentagon(ABCDE)))',
    { points: { A: [0, 0], B: [8, 0], C: [8, 6], D: [4, 9], E: [0, 6] } },
  ],
  [
    'a notched rectangle',
    '36',
    'Rectangle(ABCE); AB = 8; BC = 6; CD = 5; DE = 5; Find(AreaOf(Pentagon(ABCDE)))',
    { points: { A: [0, 0], B: [8, 0], C: [8, 6], D: [4, 3], E: [0, 6] } },
  ],
  [
    'a point of contact that only the diagram shows',
    '12',
    `${TANGENT}; OT = 5; OP = 13; Find(PT)`,
    { points: { O: [0, 5], T: [0, 0], P: [9, 0] } },
  ],
  [
    'a false incidence near a crossing',
    '40',
    'PointLiesOnLine(F,CE); angle AEC = 40; Find(angle BED)',
    { points: { A: [-9, 0], E: [0, 0], F: [-1, 0], B: [9, 0], C: [-7, 6], D: [7, -6] }, lines: 'AFEB CED' },
  ],
  [
    'an angle that is drawn on the wrong side of straight',
    '175',
    'angle APB = 100; angle BPC = 85; angle CPD = 90; angle DPA = 85; Find(Add(angle CPD, angle DPA))',
    { points: { P: [0, 0], A: [9, 0], B: [0, 9], C: [-9, 1], D: [0, -9] } },
  ],
  [
    'a circle whose centre has no keypoint',
    '28',
    'angle AOC = 74; angle APC = 51; Find(Arc(B,D))',
    {
      points: { A: [-1, 5], C: [4, 3], B: [2, -4.5], D: [-3, -4], P: [0.6, -0.2] },
      lines: 'APB CPD',
      circles: 'OABCD',
    },
  ],
  [
    'a thin triangle with a rounded side',
    '20',
    'Perpendicular(CD,DA); CD = 8; DA = 15; AB = 5; BC = 21.5; Find(AreaOf(Triangle(ABC)))',
    { points: { D: [0, 0], A: [15, 0], B: [20, 0], C: [0, 8] }, lines: 'DAB' },
  ],
  [
    'a near-semicircle, which two letters name as the minor arc',
    '55',
    `${TANGENT}; Arc(T,B) = 179; Arc(T,A) = 71; Find(angle TPB)`,
    { points: { O: [0, 0], T: [0, -5], A: [4, -3], B: [1.4, 4.8], P: [4.7, -5] }, lines: 'PAB', circles: 'OTAB' },
  ],
  [
    'an apothem',
    '54√3',
    'Regular(Hexagon(ABCDEF)); Perpendicular(OM,AB); OM = 3\\sqrt{3}; Find(AreaOf(Hexagon(ABCDEF)))',
    {
      points: { A: [-3, 5], B: [3, 5], C: [6, 0], D: [3, -5], E: [-3, -5], F: [-6, 0], O: [0, 0], M: [0, 5] },
      lines: 'AMB',
    },
  ],
  [
    'lettered parallels',
    '70',
    'Parallel(Line(m),Line(n)); angle APQ = 70; Find(angle PQD)',
    { points: { A: [0, 4], P: [5, 4], B: [9, 4], C: [0, 0], Q: [3, 0], D: [9, 0] }, lines: 'APB CQD PQ' },
  ],
  [
    'a foot that only the diagram puts on the base',
    '20',
    `Perpendicular(CD,AD); CD = 4; AB = 10; Find(AreaOf(${ABC}))`,
    { points: { A: [0, 0], B: [10, 0], C: [3, 4], D: [3, 0] } },
  ],
  [
    'the ambiguous case',
    '135',
    `${ABC}; angle BAC = 30; BC = 4; AC = 4\\sqrt{2}; Find(angle ABC)`,
    { points: { A: [0, 0], B: [3, 0], C: [7, 4] } },
  ],
  [
    'a drawing that is far from scale',
    '13',
    `${RIGHT}; AC = 5; BC = 12; Find(AB)`,
    { points: { A: [90, 10], B: [10, 20], C: [0, 0] } },
  ],
];

export const EXERCISES: Exercise[] = [...WITHOUT_KEYPOINTS, ...WITH_KEYPOINTS].map(([name, answer, says, figure]) => ({
  name,
  input: inputOf(says, figure),
  answer,
}));
