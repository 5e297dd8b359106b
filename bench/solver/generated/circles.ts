import { type Family, O } from './family.ts';
import {
  along,
  bisectorFoot,
  byDistances,
  circumcentre,
  DEGREE,
  foot,
  meet,
  polar,
  tangentsMeet,
  turned,
} from './plane.ts';

export const CIRCLES: Record<string, Family> = {
  'central and inscribed angle': {
    measures: { '<AOB': [50, 160], '?place': [215, 265] },
    place: (atO, place) => ({ O, A: [5, 0], B: polar(5, atO), C: polar(5, place) }),
    lines: 'OA OB CA CB',
    circles: 'OABC',
    wants: '<ACB; arc ACB; <OAB',
  },
  'arcs near a half circle': {
    measures: { 'arc AB': [25, 80], 'arc AC': [170, 179] },
    place: (first, second) => ({ O, A: [5, 0], B: polar(5, first), C: polar(5, second) }),
    lines: 'OA OB OC',
    circles: 'OABC',
    wants: 'arc BC; <BOC; major BC',
  },
  'major arc': {
    measures: { 'arc ACB': [190, 290], 'radius O': [4, 20] },
    place: (arc, r) => ({ O, A: [r, 0], B: polar(r, arc), C: polar(r, arc / 2) }),
    lines: 'OA OB',
    circles: 'OABC',
    wants: 'arclength ACB; <AOB; sector AB; AB',
  },
  sector: {
    measures: { OA: [3, 25], '<AOB': [25, 165] },
    place: (r, atO) => ({ O, A: [r, 0], B: polar(r, atO) }),
    lines: 'OA OB AB',
    circles: 'OAB',
    wants: 'arclength AB; sector AB; AB; area AOB',
  },
  'chord and its distance': {
    measures: { AB: [10, 22], OM: [4, 12] },
    place: (c, d) => ({ O, A: [-c / 2, d], B: [c / 2, d], M: [0, d], C: [0, Math.hypot(c / 2, d)] }),
    lines: 'AMB OMC',
    circles: 'OABC',
    says: 'Perpendicular(OM,AB)',
    wants: 'radius O; MC; arc AB',
  },
  'angle in a semicircle': {
    measures: { AB: [10, 30], '<BAC': [20, 65] },
    place: (d, atA) => ({ O, A: [-d / 2, 0], B: [d / 2, 0], C: polar(d / 2, 2 * atA) }),
    lines: 'AOB AC BC',
    circles: 'OABC',
    wants: 'BC; <ABC; arc AC; area ABC',
  },
  'crossing chords by arcs': {
    measures: { 'arc AB': [40, 100], 'arc CD': [50, 110], '?gap': [60, 90] },
    place(first, second, gap) {
      const [A, B, C, D] = [polar(5, 0), polar(5, first), polar(5, first + gap), polar(5, first + gap + second)];
      return { O, A, B, C, D, P: meet(A, C, B, D) };
    },
    lines: 'APC BPD',
    circles: 'OABCD',
    wants: '<APB; <BPC',
  },
  'crossing chords by lengths': {
    measures: { AP: [4, 7], PC: [10, 15], BP: [4, 6], '?angle': [60, 80] },
    place(a, c, b, atP) {
      const [A, C, B] = [polar(a, 0), polar(c, 180), polar(b, atP)];
      return { P: O, A, B, C, D: polar((a * c) / b, 180 + atP), Q: circumcentre(A, B, C) };
    },
    lines: 'APC BPD',
    circles: 'QABCD',
    wants: 'PD; BD',
  },
  'cyclic quadrilateral': {
    measures: { '<DAB': [65, 85], '<ABC': [95, 115], '?place': [50, 70] },
    place: (atA, atB, place) => ({
      O,
      A: [5, 0],
      B: polar(5, place),
      C: polar(5, 360 - 2 * atB),
      D: polar(5, place + 2 * atA),
    }),
    lines: 'AB BC CD DA',
    circles: 'OABCD',
    wants: '<BCD; <CDA; arc BCD',
  },
  'tangent and radius': {
    measures: { OT: [4, 15], PT: [8, 30] },
    place: (r, t) => ({ O, T: [r, 0], P: [r, t], A: turned([r, t], O, 0, r) }),
    lines: 'OT PT OAP',
    circles: 'OTA',
    says: 'Tangent(PT,Circle(O))',
    wants: 'OP; AP; <OPT; arc AT',
  },
  'two tangents': {
    measures: { '<SPT': [30, 100], PS: [8, 25] },
    place(atP, t) {
      const r = t * Math.tan((atP / 2) * DEGREE);
      const [S, T] = [polar(r, 90 - atP / 2), polar(r, atP / 2 - 90)];
      return { O, S, T, P: tangentsMeet(S, T), C: polar(r, 170) };
    },
    lines: 'PS PT SC TC',
    circles: 'OSTC',
    says: 'Tangent(PS,Circle(O)); Tangent(PT,Circle(O))',
    wants: '<SCT; radius O; ST; arc SCT',
  },
  'tangent and secant': {
    measures: { PA: [4, 9], AB: [8, 16], '?angle': [35, 55] },
    place(a, chord, atP) {
      const [A, B, T] = [polar(a, 0), polar(a + chord, 0), polar(Math.sqrt(a * (a + chord)), atP)];
      return { P: O, A, B, T, Q: circumcentre(A, B, T) };
    },
    lines: 'PAB PT',
    circles: 'QABT',
    says: 'Tangent(PT,Circle(Q))',
    wants: 'PT; PB',
  },
  'two secants': {
    measures: { 'arc AC': [25, 50], 'arc BD': [100, 150], '?gap': [70, 90] },
    place(near, far, gap) {
      const [A, B, C, D] = [polar(5, 0), polar(5, gap), polar(5, -near), polar(5, gap + far)];
      return { O, A, B, C, D, P: meet(A, B, C, D) };
    },
    lines: 'PAB PCD AD',
    circles: 'OABCD',
    wants: '<BPD; <BAD; <ADC',
  },
  'tangent and chord': {
    measures: { '<PTA': [30, 80], '?place': [215, 270] },
    place: (atT, place) => ({ O, T: [5, 0], P: [5, 7], Q: [5, -6], A: polar(5, 2 * atT), B: polar(5, place) }),
    lines: 'PTQ TA AB BT',
    circles: 'OTAB',
    says: 'Tangent(PQ,Circle(O))',
    wants: '<TBA; arc TA; arc TBA',
  },
  incircle: {
    measures: { AB: [19, 22], AC: [14, 16], BC: [17, 19] },
    place(c, b, a) {
      const B = polar(c, 0);
      const C = byDistances(O, B, b, a);
      const I = meet(O, bisectorFoot(B, O, C), C, bisectorFoot(O, C, B));
      return { A: O, B, C, I, D: foot(I, O, B), E: foot(I, B, C), F: foot(I, O, C) };
    },
    lines: 'ADB BEC CFA',
    circles: 'IDEF',
    says: 'Tangent(AB,Circle(I)); Tangent(BC,Circle(I)); Tangent(CA,Circle(I))',
    wants: 'AD; CE; radius I',
  },
  'circles that touch': {
    measures: { 'radius P': [8, 14], 'radius Q': [3, 6] },
    place(r, s) {
      const t = 2 * Math.sqrt(r * s);
      return { A: O, B: [t, 0], P: [0, r], Q: [t, s], T: along([0, r], [t, s], r / (r + s)) };
    },
    lines: 'AB PA QB PTQ',
    circles: 'PAT QBT',
    says: 'Tangent(Circle(P),Circle(Q)); Tangent(AB,Circle(P)); Tangent(AB,Circle(Q))',
    wants: 'AB; PQ; <APQ',
  },
  'circle within a circle': {
    measures: { 'radius P': [12, 20], 'radius Q': [3, 5] },
    place: (r, s) => ({ P: O, Q: [r - s, 0], T: [r, 0], A: [0, r] }),
    lines: 'PQ PA AQ',
    circles: 'PTA QT',
    says: 'Tangent(Circle(P),Circle(Q)); Perpendicular(PA,PQ)',
    wants: 'PQ; AQ',
  },
  'four concyclic points': {
    measures: { '<CAD': [25, 45], '<BAC': [25, 40], '<ABD': [35, 55] },
    place(cad, bac, abd) {
      const [B, C, D] = [polar(5, 0), polar(5, 2 * bac), polar(5, 2 * (bac + cad))];
      const A = polar(5, 2 * (bac + cad + abd));
      return { A, B, C, D, E: meet(A, C, B, D) };
    },
    lines: 'AB BC CD DA AEC BED',
    says: 'angle CAD = angle CBD',
    wants: '<ACD; <BDC; <BCD',
  },
};
