import { type Family, O } from './family.ts';
import { add, along, bisectorFoot, byAngles, byDistances, circumcentre, foot, meet, polar, scaled } from './plane.ts';

export const TRIANGLES: Record<string, Family> = {
  'right triangle by its legs': {
    measures: { AB: [5, 40], AC: [8, 30] },
    place: (c, b) => ({ A: O, B: [c, 0], C: [0, b] }),
    lines: 'AB BC CA',
    says: 'Perpendicular(AB,AC)',
    wants: 'BC; <ABC; area ABC; perimeter ABC',
  },
  'right triangle by a leg and an angle': {
    measures: { AB: [4, 30], '<ABC': [12, 75] },
    place: (c, atB) => ({ A: O, B: [c, 0], C: byAngles(O, [c, 0], 90, atB) }),
    lines: 'AB BC CA',
    says: 'Perpendicular(AB,AC)',
    wants: 'BC; AC; <ACB; area ABC',
  },
  'right triangle by its hypotenuse': {
    measures: { BC: [26, 40], AB: [8, 24] },
    place: (a, c) => ({ A: O, B: [c, 0], C: [0, Math.sqrt(a * a - c * c)] }),
    lines: 'AB BC CA',
    says: 'Perpendicular(AB,AC)',
    wants: 'AC; <ABC; <ACB',
  },
  'three sides': {
    measures: { AB: [15, 22], AC: [12, 18], BC: [11, 20] },
    place(c, b, a) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      return { A: O, B, C };
    },
    lines: 'AB BC CA',
    wants: '<BAC; <ABC; area ABC',
  },
  'nearly flat triangle': {
    measures: { AB: [10, 20], AC: [10, 20], '<BAC': [150, 174] },
    place: (c, b, atA) => ({ A: O, B: [c, 0], C: polar(b, atA) }),
    lines: 'AB BC CA',
    wants: 'BC; <ABC; area ABC',
  },
  'two sides and their angle': {
    measures: { AB: [8, 20], AC: [6, 20], '<BAC': [25, 135] },
    place: (c, b, atA) => ({ A: O, B: [c, 0], C: polar(b, atA) }),
    lines: 'AB BC CA',
    wants: 'BC; <ABC; <ACB; area ABC',
  },
  'two angles and a side': {
    measures: { AB: [8, 30], '<BAC': [25, 110], '<ABC': [20, 50] },
    place(c, atA, atB) {
      const B = polar(c, 0);
      const C = byAngles(O, B, atA, atB);
      return { A: O, B, C };
    },
    lines: 'AB BC CA',
    wants: 'BC; AC; <ACB; perimeter ABC',
  },
  'exterior angle': {
    measures: { '<BAC': [30, 80], '<ABC': [30, 70] },
    place(atA, atB) {
      const C = byAngles(O, [10, 0], atA, atB);
      return { A: O, B: [10, 0], C, D: along([10, 0], C, 1.5) };
    },
    lines: 'AB BCD CA',
    wants: '<ACD; <ACB',
  },
  'isosceles triangle with its altitude': {
    measures: { AC: [14, 30], AB: [8, 22] },
    place: (leg, c) => ({ A: O, B: [c, 0], C: byDistances(O, [c, 0], leg, leg), M: [c / 2, 0] }),
    lines: 'AMB BC CA CM',
    says: 'AC = BC; Perpendicular(CM,AB)',
    wants: 'CM; <ACB; area ABC; <CAB',
  },
  'altitude to the hypotenuse': {
    measures: { AD: [3, 12], DB: [6, 20] },
    place: (p, q) => ({ A: [-p, 0], D: O, B: [q, 0], C: [0, Math.sqrt(p * q)] }),
    lines: 'ADB BC CA CD',
    says: 'Perpendicular(AC,BC); Perpendicular(CD,AB)',
    wants: 'CD; AC; BC; <CAB',
  },
  'altitude inside': {
    measures: { AB: [19, 22], AC: [14, 16], BC: [17, 19] },
    place(c, b, a) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      return { A: O, B, C, D: foot(C, O, B) };
    },
    lines: 'ADB BC CA CD',
    says: 'Perpendicular(CD,AB)',
    wants: 'CD; AD; <ACD',
  },
  'altitude outside': {
    measures: { AB: [8, 14], AC: [8, 16], '<BAC': [110, 145] },
    place(c, b, atA) {
      const C = polar(b, atA);
      return { A: O, B: [c, 0], C, D: [C[0], 0] };
    },
    lines: 'DAB BC CA CD',
    says: 'Perpendicular(CD,DB)',
    wants: 'CD; DB; BC; area ABC',
  },
  median: {
    measures: { AB: [19, 22], AC: [14, 16], BC: [17, 19] },
    place(c, b, a) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      return { A: O, B, C, M: along(O, B) };
    },
    lines: 'AMB BC CA CM',
    says: 'IsMidpointOf(M,AB)',
    wants: 'CM; area AMC; <AMC',
  },
  'angle bisector': {
    measures: { AB: [19, 22], AC: [14, 16], BC: [17, 19] },
    place(c, b, a) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      return { A: O, B, C, D: bisectorFoot(O, C, B) };
    },
    lines: 'ADB BC CA CD',
    says: 'BisectsAngle(CD,Angle(ACB))',
    wants: 'AD; DB; CD',
  },
  centroid: {
    measures: { AB: [19, 22], AC: [14, 16], BC: [17, 19] },
    place(c, b, a) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      const D = along(B, C);
      return { A: O, B, C, D, E: along(O, C), G: along(O, D, 2 / 3) };
    },
    lines: 'AB BDC CEA AGD BGE',
    says: 'IsCentroidOf(G,Triangle(ABC))',
    wants: 'AG; GE; area ABG',
  },
  incentre: {
    measures: { AB: [10, 30], '<BAC': [55, 75], '<ABC': [40, 52] },
    place(c, atA, atB) {
      const B = polar(c, 0);
      const C = byAngles(O, B, atA, atB);
      return { A: O, B, C, I: byAngles(O, B, atA / 2, atB / 2) };
    },
    lines: 'AB BC CA AI BI CI',
    says: 'IsIncenterOf(I,Triangle(ABC))',
    wants: '<BIC; <ACI; AI; CI',
  },
  circumcentre: {
    measures: { AB: [10, 30], '<BAC': [55, 75], '<ABC': [40, 52] },
    place(c, atA, atB) {
      const B = polar(c, 0);
      const C = byAngles(O, B, atA, atB);
      return { A: O, B, C, P: circumcentre(O, B, C) };
    },
    lines: 'AB BC CA AP BP CP',
    says: 'IsCircumcenterOf(P,Triangle(ABC))',
    wants: '<BPC; <PAB; PC',
  },
  orthocentre: {
    measures: { AB: [10, 30], '<BAC': [55, 75], '<ABC': [40, 52] },
    place(c, atA, atB) {
      const B = polar(c, 0);
      const C = byAngles(O, B, atA, atB);
      return { A: O, B, C, H: byAngles(O, B, 90 - atB, 90 - atA) };
    },
    lines: 'AB BC CA AH BH CH',
    says: 'IsOrthocenterOf(H,Triangle(ABC))',
    wants: '<BHC; <HCA; AH; CH',
  },
  'feet of two altitudes': {
    measures: { AB: [10, 30], '<BAC': [55, 75], '<ABC': [40, 52] },
    place(c, atA, atB) {
      const B = polar(c, 0);
      const C = byAngles(O, B, atA, atB);
      const [D, E] = [foot(O, B, C), foot(B, O, C)];
      return { A: O, B, C, D, E, H: meet(O, D, B, E) };
    },
    lines: 'AB BDC CEA AHD BHE DE',
    says: 'Perpendicular(AD,BC); Perpendicular(BE,AC)',
    wants: '<ADE; <CDE; <AHB; DE',
  },
  'parallel to a side': {
    measures: { AD: [4, 10], DB: [3, 12], DE: [5, 12], '?angle': [50, 80] },
    place(p, q, e, atD) {
      const [D, B] = [polar(p, 0), polar(p + q, 0)];
      const E = polar(e, 180 - atD, D);
      return { A: O, D, B, E, C: scaled(E, (p + q) / p) };
    },
    lines: 'ADB AEC DE BC',
    says: 'Parallel(DE,BC)',
    wants: 'BC; AB',
  },
  midsegment: {
    measures: { AB: [19, 22], AC: [14, 16], BC: [17, 19] },
    place(c, b, a) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      return { A: O, B, C, M: along(O, C), N: along(B, C) };
    },
    lines: 'AB BNC CMA MN',
    says: 'IsMidpointOf(M,AC); IsMidpointOf(N,BC)',
    wants: 'MN; perimeter ABNM; area CMN',
  },
  'crossed similar triangles': {
    measures: { AE: [4, 10], ED: [6, 15], EB: [5, 11], '<AEB': [40, 100] },
    place: (p, q, r, atE) => ({ A: [-p, 0], E: O, D: [q, 0], B: polar(r, 180 + atE), C: polar((r * q) / p, atE) }),
    lines: 'AED BEC AB CD',
    says: 'Parallel(AB,CD)',
    wants: 'EC; CD; <CED',
  },
  'similar triangles apart': {
    measures: { AB: [19, 22], AC: [14, 16], BC: [17, 19], PQ: [8, 14] },
    place(c, b, a, r) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      const P = polar(30, 0);
      return { A: O, B, C, P, Q: add(P, [r, 0]), R: add(P, scaled(C, r / c)) };
    },
    lines: 'AB BC CA PQ QR RP',
    says: 'Similar(Triangle(ABC),Triangle(PQR))',
    wants: 'QR; perimeter PQR; area PQR',
  },
  'two angles of elevation': {
    measures: { AB: [10, 40], '<CAD': [20, 35], '<CBD': [45, 70] },
    place(c, atA, atB) {
      const D = byAngles(O, [c, 0], atA, 180 - atB);
      return { A: O, B: [c, 0], C: [D[0], 0], D };
    },
    lines: 'ABC CD AD BD',
    says: 'Perpendicular(AC,CD)',
    wants: 'CD; BC; AD',
  },
  'two isosceles triangles': {
    measures: { '<BAC': [20, 50] },
    place(atA) {
      const [B, C] = [polar(10, 0), polar(10, atA)];
      return { A: O, B, C, D: add(scaled(foot(B, O, C), 2), scaled(C, -1)) };
    },
    lines: 'AB BC ADC BD',
    says: 'AB = AC; BD = BC',
    wants: '<ABD; <ADB; <DBC',
  },
};
