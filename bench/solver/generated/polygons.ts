import { type Family, O } from './family.ts';
import { add, along, byAngles, byDistances, meet, polar, scaled, turned } from './plane.ts';

export const POLYGONS: Record<string, Family> = {
  'parallels and a transversal': {
    measures: { '<BPQ': [40, 135] },
    place(atP) {
      const Q = polar(5, atP);
      return {
        A: [-6, 0],
        P: O,
        B: [6, 0],
        C: add(Q, [-6, 0]),
        Q,
        D: add(Q, [6, 0]),
        E: scaled(Q, -0.7),
        F: scaled(Q, 1.7),
      };
    },
    lines: 'APB CQD EPQF',
    says: 'Parallel(AB,CD)',
    wants: '<CQF; <PQD; <APE',
  },
  'a bend between parallels': {
    measures: { '<BAE': [25, 65], '<DCE': [25, 65] },
    place: (atA, atC) => ({
      A: polar(6, 180 - atA),
      B: add(polar(6, 180 - atA), [10, 0]),
      E: O,
      C: polar(5, 180 + atC),
      D: add(polar(5, 180 + atC), [10, 0]),
    }),
    lines: 'AB CD AE CE',
    says: 'Parallel(AB,CD)',
    wants: '<AEC; reflex AEC',
  },
  'rays round a point': {
    measures: { '<AOB': [100, 150], '<BOC': [100, 140] },
    place: (first, second) => ({ O, A: [5, 0], B: polar(6, first), C: polar(5, first + second) }),
    lines: 'OA OB OC',
    wants: '<AOC; reflex AOC',
  },
  'a reflex angle and its part': {
    measures: { 'reflex AOC': [200, 300], '<AOB': [15, 40] },
    place: (reflex, part) => ({ O, A: [5, 0], B: polar(6, part), C: polar(5, 360 - reflex) }),
    lines: 'OA OB OC',
    wants: '<BOC; <AOC',
  },
  parallelogram: {
    measures: { AB: [10, 20], AD: [6, 14], '<BAD': [45, 125] },
    place(b, d, atA) {
      const D = polar(d, atA);
      const C = add([b, 0], D);
      return { A: O, B: [b, 0], C, D, E: along(O, C) };
    },
    lines: 'AB BC CD DA AEC BED',
    says: 'Parallelogram(ABCD)',
    wants: 'AC; BE; <ABC; area ABCD',
  },
  'parallelogram with a bisector': {
    measures: { AB: [14, 20], AD: [6, 11], '<BAD': [50, 80] },
    place(b, d, atA) {
      const D = polar(d, atA);
      const C = add([b, 0], D);
      return { A: O, B: [b, 0], C, D, E: add(D, [d, 0]) };
    },
    lines: 'AB BC CED DA AE',
    says: 'Parallelogram(ABCD); BisectsAngle(AE,Angle(BAD))',
    wants: 'EC; <AEC; AE',
  },
  rectangle: {
    measures: { AB: [10, 30], BC: [5, 25] },
    place: (b, h) => ({ A: O, B: [b, 0], C: [b, h], D: [0, h], E: [b / 2, h / 2] }),
    lines: 'AB BC CD DA AEC BED',
    says: 'Rectangle(ABCD)',
    wants: 'AE; <AEB; area BEC; <ADB',
  },
  rhombus: {
    measures: { AC: [12, 30], BD: [6, 24] },
    place: (p, q) => ({ A: [-p / 2, 0], B: [0, -q / 2], C: [p / 2, 0], D: [0, q / 2], E: O }),
    lines: 'AB BC CD DA AEC BED',
    says: 'Rhombus(ABCD)',
    wants: 'AB; <BAD; area ABCD; perimeter ABCD',
  },
  'square with a point on a side': {
    measures: { AB: [12, 20], BE: [3, 9] },
    place: (s, e) => ({ A: O, B: [s, 0], C: [s, s], D: [0, s], E: [s, e], F: meet(O, [s, e], [s, 0], [0, s]) }),
    lines: 'AB BEC CD DA AFE BFD',
    says: 'Square(ABCD)',
    wants: 'AE; BF; <AFB; area AECD',
  },
  kite: {
    measures: { AB: [8, 11], BC: [14, 22], BD: [8, 13] },
    place(short, long, q) {
      const [B, D] = [polar(q / 2, -90), polar(q / 2, 90)];
      return { A: byDistances(B, D, short, short), B, C: byDistances(D, B, long, long), D, E: O };
    },
    lines: 'AB BC CD DA AEC BED',
    says: 'AB = AD; CB = CD',
    wants: 'AC; area ABCD; <ABC',
  },
  dart: {
    measures: { AB: [14, 20], '<BAD': [40, 70], '<ABC': [15, 30] },
    place(side, atA, atB) {
      const B = polar(side, -atA / 2);
      return { A: O, B, D: polar(side, atA / 2), C: byAngles(O, B, atA / 2, atB) };
    },
    lines: 'AB BC CD DA',
    says: 'AB = AD; CB = CD',
    wants: '<BCD; reflex BCD; BC; area ABCD',
  },
  'concave quadrilateral': {
    measures: { '<BAD': [50, 75], '<ABC': [15, 30], '<ADC': [15, 30], '?side': [9, 11] },
    place(atA, atB, atD, side) {
      const [B, D] = [polar(10, 0), polar(side, atA)];
      return { A: O, B, D, C: meet(B, turned(O, B, -atB), D, turned(O, D, atD)) };
    },
    lines: 'AB BC CD DA',
    wants: '<BCD; reflex BCD',
  },
  'isosceles trapezoid': {
    measures: { AB: [18, 26], CD: [6, 12], AD: [12, 16] },
    place(b, t, leg) {
      const h = Math.sqrt(leg ** 2 - ((b - t) / 2) ** 2);
      return { A: [-b / 2, 0], B: [b / 2, 0], C: [t / 2, h], D: [-t / 2, h] };
    },
    lines: 'AB BC CD DA AC',
    says: 'Isosceles(Trapezoid(ABCD)); Parallel(AB,CD)',
    wants: 'AC; area ABCD; <DAB',
  },
  'right trapezoid': {
    measures: { AB: [16, 26], CD: [6, 13], AD: [6, 15] },
    place: (b, t, h) => ({ A: O, B: [b, 0], C: [t, h], D: [0, h] }),
    lines: 'AB BC CD DA',
    says: 'Parallel(AB,CD); Perpendicular(AD,AB)',
    wants: 'BC; area ABCD; <ABC; perimeter ABCD',
  },
  'trapezoid by its base angles': {
    measures: { AB: [22, 30], AD: [7, 10], '<DAB': [50, 75], '<ABC': [45, 70] },
    place(b, d, atA, atB) {
      const D = polar(d, atA);
      const C = meet(D, add(D, [1, 0]), [b, 0], turned(O, [b, 0], -atB));
      return { A: O, B: [b, 0], C, D, M: along(O, D), N: along([b, 0], C) };
    },
    lines: 'AB BNC CD DMA MN',
    says: 'Parallel(AB,CD); IsMidpointOf(M,AD); IsMidpointOf(N,BC)',
    wants: 'CD; MN; BC; area ABCD',
  },
  'quadrilateral with a right angle': {
    measures: { AB: [9, 13], AD: [8, 12], BC: [12, 15], CD: [11, 15] },
    place: (b, d, p, q) => ({ A: O, B: [b, 0], D: [0, d], C: byDistances([0, d], [b, 0], q, p) }),
    lines: 'AB BC CD DA',
    says: 'Perpendicular(AB,AD)',
    wants: 'area ABCD; <BCD; <ABC',
  },
  'L-shape': {
    measures: { AB: [14, 22], BC: [3, 7], EF: [4, 9], FA: [11, 18] },
    place: (w, y, x, h) => ({ A: O, B: [w, 0], C: [w, y], D: [x, y], E: [x, h], F: [0, h] }),
    lines: 'AB BC CD DE EF FA',
    says: 'Perpendicular(AB,BC); Perpendicular(BC,CD); Perpendicular(CD,DE); Perpendicular(DE,EF); Perpendicular(EF,FA)',
    wants: 'area ABCDEF; perimeter ABCDEF; DE',
  },
  'regular hexagon': {
    measures: { AB: [4, 30] },
    place: (s) => ({
      A: polar(s, 0),
      B: polar(s, 60),
      C: polar(s, 120),
      D: polar(s, 180),
      E: polar(s, 240),
      F: polar(s, 300),
    }),
    lines: 'AB BC CD DE EF FA AC AD',
    says: 'Regular(Hexagon(ABCDEF))',
    wants: 'AC; AD; area ABCDEF; area ACD',
  },
  'pentagon by four angles': {
    measures: { '<EAB': [100, 115], '<ABC': [100, 115], '<BCD': [100, 115], '<DEA': [100, 115] },
    place(atA, atB, atC, atE) {
      const [B, E] = [polar(10, 0), polar(9, atA)];
      const C = turned(O, B, -atB, 9);
      return { A: O, B, C, D: meet(C, turned(B, C, -atC), E, turned(O, E, atE)), E };
    },
    lines: 'AB BC CD DE EA',
    wants: '<CDE',
  },
};
