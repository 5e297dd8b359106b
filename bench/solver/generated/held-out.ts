import { type Family, O } from './family.ts';
import { add, along, bisectorFoot, byAngles, byDistances, DEGREE, foot, meet, polar } from './plane.ts';

/** Families that the solver was not tuned on. One that is used for tuning moves to another file. */
export const HELD_OUT: Record<string, Family> = {
  'folded rectangle': {
    measures: { AB: [10, 16], BC: [6, 9] },
    place(b, h) {
      const F = polar(b, Math.asin(h / b) / DEGREE);
      return { A: O, B: [b, 0], C: [b, h], D: [0, h], F, E: meet(O, along([b, 0], F), [b, 0], [b, h]) };
    },
    lines: 'AB BEC CFD DA AF AE EF',
    says: 'Rectangle(ABCD); AF = AB; EF = EB',
    wants: 'EC; DF; AE; area AEF',
  },
  'square in a right triangle': {
    measures: { AB: [8, 24], AC: [6, 18] },
    place(c, b) {
      const s = (b * c) / (b + c);
      return { A: O, B: [c, 0], C: [0, b], D: [s, 0], E: [s, s], F: [0, s] };
    },
    lines: 'ADB BEC CFA DE EF',
    says: 'Square(ADEF)',
    wants: 'DE; BE; area ADEF',
  },
  'diagonals of a trapezoid': {
    measures: { AB: [16, 24], CD: [6, 12], AD: [8, 12], '<DAB': [55, 80] },
    place(b, t, d, atA) {
      const D = polar(d, atA);
      const C = add(D, [t, 0]);
      return { A: O, B: [b, 0], C, D, E: meet(O, C, [b, 0], D) };
    },
    lines: 'AB BC CD DA AEC BED',
    says: 'Parallel(AB,CD)',
    wants: 'AE; BD; BC; area ABE',
  },
  'bisector and altitude': {
    measures: { '<BAC': [60, 80], '<ABC': [25, 45], AB: [10, 20] },
    place(atA, atB, c) {
      const B = polar(c, 0);
      const C = byAngles(O, B, atA, atB);
      return { A: O, B, C, D: foot(C, O, B), E: bisectorFoot(O, C, B) };
    },
    lines: 'ADEB BC CA CD CE',
    says: 'Perpendicular(CD,AB); BisectsAngle(CE,Angle(ACB))',
    wants: '<DCE; <CEB; DE',
  },
  'point on a side': {
    measures: { AB: [19, 22], AC: [14, 16], BC: [17, 19], AD: [4, 9] },
    place(c, b, a, d) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      return { A: O, B, C, D: [d, 0] };
    },
    lines: 'ADB BC CA CD',
    wants: 'CD; area BCD; <ADC',
  },
  'equilateral triangle in a square': {
    measures: { AB: [4, 20] },
    place: (s) => ({ A: O, B: [s, 0], C: [s, s], D: [0, s], E: polar(s, 60) }),
    lines: 'AB BC CD DA AE BE CE DE',
    says: 'Square(ABCD); Equilateral(Triangle(ABE))',
    wants: '<DEC; <ADE; CE; area CDE',
  },
  'parallel chords': {
    measures: { 'radius O': [13, 17], AB: [20, 24], CD: [8, 16] },
    place(r, p, q) {
      const [u, v] = [Math.sqrt(r * r - (p * p) / 4), Math.sqrt(r * r - (q * q) / 4)];
      return { O, A: [-p / 2, -u], B: [p / 2, -u], C: [q / 2, v], D: [-q / 2, v], M: [0, -u], N: [0, v] };
    },
    lines: 'AMB CND MON BC',
    circles: 'OABCD',
    says: 'Parallel(AB,CD); Perpendicular(MN,AB)',
    wants: 'MN; BC; arc BC',
  },
  'tangent beyond a diameter': {
    measures: { '<APT': [15, 45], OT: [4, 15] },
    place(atP, r) {
      const T = polar(r, 90 - atP);
      return { O, A: [-r, 0], B: [r, 0], T, P: [r / Math.sin(atP * DEGREE), 0] };
    },
    lines: 'AOBP PT AT OT',
    circles: 'OABT',
    says: 'Tangent(PT,Circle(O))',
    wants: '<TAP; BP; AT; arclength BT',
  },
  'crossing circles': {
    measures: { 'radius P': [11, 15], 'radius Q': [8, 11], PQ: [14, 18] },
    place(r, s, d) {
      const A = byDistances(O, [d, 0], r, s);
      return { P: O, Q: [d, 0], A, B: [A[0], -A[1]], M: [A[0], 0] };
    },
    lines: 'PMQ AMB',
    circles: 'PAB QAB',
    wants: 'AB; PM; <PAQ',
  },
  'angle on a major arc': {
    measures: { 'major AB': [200, 290], '?share': [30, 70] },
    place: (arc, share) => ({ O, A: [5, 0], B: polar(5, 360 - arc), C: polar(5, ((360 - arc) * share) / 100) }),
    lines: 'OA OB AC CB',
    circles: 'OABC',
    wants: '<ACB; <AOB; reflex AOB',
  },
  'notched rectangle': {
    measures: { AB: [14, 22], BC: [18, 24], '<CED': [70, 130] },
    place: (b, h, atE) => ({
      A: O,
      B: [b, 0],
      C: [b, h],
      D: [0, h],
      E: [b / 2, h - b / 2 / Math.tan((atE / 2) * DEGREE)],
    }),
    lines: 'AB BC CE ED DA',
    says: 'Perpendicular(AB,BC); Perpendicular(AB,AD); AD = BC; CE = ED',
    wants: '<BCE; CE; reflex CED',
  },
  'midpoints of a quadrilateral': {
    measures: { AC: [14, 24], BD: [10, 20], '<AEB': [50, 85], '?first': [30, 45], '?second': [35, 60] },
    place(p, q, atE, first, second) {
      const [A, B] = [polar((p * first) / 100, 0), polar((q * second) / 100, atE)];
      const [C, D] = [add(A, polar(p, 180)), add(B, polar(q, 180 + atE))];
      return { A, B, C, D, E: O, K: along(A, B), L: along(B, C), M: along(C, D), N: along(D, A) };
    },
    lines: 'AKB BLC CMD DNA AEC BED KL LM MN NK',
    says: 'IsMidpointOf(K,AB); IsMidpointOf(L,BC); IsMidpointOf(M,CD); IsMidpointOf(N,DA)',
    wants: 'perimeter KLMN; KL; <KLM',
  },
};
