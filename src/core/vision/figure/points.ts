import { pairsOf } from '../../common/lists.ts';
import { centreOf, distanceToBox } from '../../geometry/boxes.ts';
import {
  along,
  crossings,
  distance,
  distanceTo,
  nearest,
  nearestOn,
  type Position,
  type Ring,
  shareAlong,
} from '../../geometry/plane.ts';
import { type Heatmap, peaksOf } from '../heatmap.ts';
import type { Observation } from '../observe.ts';
import type { ReadPoint, ReadText } from '../reading.ts';
import { spanOf, type TracedLine } from './traced.ts';

const FAINT_HEAT = 0.08;
const SURE_HEAT = 0.35;
const CERTAIN_HEAT = 0.6;
const MOST_POINTS = 80;
/** Distances are in cells of the maps. */
const LEAST_APART = 2.5;
export const ON_CIRCLE = 1.6;
export const AT_CENTRE = 3;
const DUPLICATE_WITHIN = 5;
const TOUCHING = 0.8;
/** Lines that end so little short of each other still cross. */
const SHORT_OF_CROSSING = 0.1;
/** In heights of a line of text: how much nearer to a name a faint point must be than a certain one, to have it. */
const HANDICAP_OF_FAINT = 0.4;
/** In the same unit: a name is without a point if none is within `point`, and then stands by a stroke within `stroke`. */
const NAME_REACH = { point: 1.3, stroke: 0.6 };
/** In the same unit: how far an arrow's tail is from its name, and from the way between the name and the tip. */
const TAIL = { gap: 0.6, aside: 0.3 };
const IN_HEAD = 0.3;
/** The detector's scores from which a line vouches for its faint end, a crossing is a point, and a name needs one. */
const ENOUGH = { line: 0.9, crossing: 0.3, name: 0.7 };
/** These stand in for the detector's score where a point is inferred. */
const INFERRED = { contact: 0.7, crossing: 0.6, byName: 0.6 };

export function isSure(point: ReadPoint): boolean {
  return point.confidence >= SURE_HEAT / CERTAIN_HEAT;
}

/** Every peak of the map, however faint. */
export function candidatePoints(heatmap: Heatmap): ReadPoint[] {
  const kept: ReadPoint[] = [];
  for (const { x, y, heat } of peaksOf(heatmap, FAINT_HEAT).slice(0, MOST_POINTS)) {
    const apart = (heat < SURE_HEAT ? 2 : 1) * LEAST_APART * heatmap.cell;
    if (kept.every((other) => distance(other, { x, y }) > apart))
      kept.push({ name: '', x, y, confidence: Math.min(1, heat / CERTAIN_HEAT) });
  }
  return kept;
}

/** The detector may take a name's arrow for a line, and its tail or its head for the point that is named. */
export function withoutArrows(candidates: readonly ReadPoint[], { texts, marks, em }: Observation): ReadPoint[] {
  const isTail = (point: ReadPoint, { box, tip }: ReadText): boolean =>
    tip !== undefined &&
    distanceToBox(box, point) < TAIL.gap * em &&
    distanceTo({ from: centreOf(box), to: tip }, point) < TAIL.aside * em &&
    distance(point, tip) > em;
  const tips = texts.flatMap(({ tip }) => tip ?? []);
  const heads = marks.filter(
    ({ family, box }) => family === 'head' && tips.some((tip) => distanceToBox(box, tip) === 0),
  );
  // The point that is meant lies beyond the head, so another one inside it is only the head's ink.
  const isInHead = (point: ReadPoint): boolean =>
    heads.some(({ box }) => distance(centreOf(box), point) < IN_HEAD * em) &&
    candidates.some((other) => other.confidence >= point.confidence && other !== point && distance(other, point) < em);
  return candidates.filter((point) => !texts.some((text) => isTail(point, text)) && !isInHead(point));
}

/** Keeps the candidates that strokes or names support, and adds missed crossings, tangency points and named points. */
export function settlePoints(
  candidates: readonly ReadPoint[],
  lines: readonly TracedLine[],
  rings: readonly Ring[],
  seen: Observation,
): ReadPoint[] {
  const {
    texts,
    em,
    points: { cell },
  } = seen;
  const named = texts
    .filter(({ kind }) => kind === 'point')
    .map(({ box, tip }) =>
      nearest(
        candidates,
        (point) =>
          (tip ? distance(tip, point) : distanceToBox(box, point)) + (1 - point.confidence) * HANDICAP_OF_FAINT * em,
        em,
      ),
    );
  const isEnd = (point: ReadPoint, line: TracedLine): boolean => Object.values(spanOf(line)).includes(point);
  let points = candidates.filter((point) => {
    const through = lines.filter((line) => line.points.includes(point));
    const strokes = through.length + rings.filter((ring) => distanceTo(ring, point) < ON_CIRCLE * cell).length;
    if (through.some((line) => isEnd(point, line) && (isSure(point) || line.confidence > ENOUGH.line))) return true;
    if (named.includes(point)) return strokes > 0 || isSure(point);
    if (rings.some(({ center }) => distance(center, point) < AT_CENTRE * cell)) return isSure(point) || strokes > 0;
    return strokes > 1 ? point.confidence > ENOUGH.crossing : point.confidence >= 1;
  });
  // Where lines meet at a sharp angle, or at a thick corner, the detector may see one point twice.
  const isDuplicateOf = (point: ReadPoint, other: ReadPoint): boolean =>
    !named.includes(point) &&
    (named.includes(other) || other.confidence > point.confidence) &&
    distance(point, other) < DUPLICATE_WITHIN * cell &&
    lines.some((line) => line.points.includes(point) && line.points.includes(other)) &&
    point.confidence < 1;
  points = points.filter((point, _, all) => !all.some((other) => other !== point && isDuplicateOf(point, other)));
  for (const { at, slack, line } of contacts(lines, rings, cell)) {
    // Along a tangent the detector cannot tell where the contact is, and may see several.
    const near = points.filter((point) => line.points.includes(point) && distance(point, at) < slack);
    const loose = near.filter(
      (point) =>
        !named.includes(point) &&
        !lines.some((other) => other.points.includes(point) && (other !== line || isEnd(point, line))),
    );
    if (loose.length === 1 && near.length === 1) continue;
    points = points.filter((point) => !loose.includes(point));
    if (loose.length === near.length) points.push({ name: '', ...at, confidence: INFERRED.contact });
  }
  for (const at of crossingsOf(lines, cell))
    if (points.every((point) => distance(point, at) > 2 * LEAST_APART * cell))
      points.push({ name: '', ...at, confidence: INFERRED.crossing });
  for (const { box, kind, confidence, tip } of texts) {
    if (
      kind !== 'point' ||
      tip ||
      confidence < ENOUGH.name ||
      points.some((point) => distanceToBox(box, point) < NAME_REACH.point * em)
    )
      continue;
    // A name with no point near it stands beside a stroke, where a dot was missed.
    const feet = [...lines.map(spanOf), ...rings].map((stroke) => nearestOn(stroke, centreOf(box)));
    const foot = nearest(feet, (place) => distanceToBox(box, place), NAME_REACH.stroke * em);
    if (foot) points.push({ name: '', ...foot, confidence: INFERRED.byName });
  }
  return points;
}

/** Where lines touch circles, and for how far on either side the two run together. */
function contacts(
  lines: readonly TracedLine[],
  rings: readonly Ring[],
  cell: number,
): { at: Position; slack: number; line: TracedLine }[] {
  return lines.flatMap((line) =>
    rings.flatMap((ring) => {
      const share = shareAlong(spanOf(line), ring.center);
      const at = along(spanOf(line), share);
      const slack = Math.sqrt(2 * ring.radius * ON_CIRCLE * cell);
      return share > 0 && share < 1 && distanceTo(ring, at) < TOUCHING * cell ? [{ at, slack, line }] : [];
    }),
  );
}

function crossingsOf(lines: readonly TracedLine[], cell: number): Position[] {
  return pairsOf(lines)
    .filter(([a, b]) => !a.points.some((point) => b.points.includes(point) && isSure(point)))
    .map((pair) => pair.map(spanOf))
    .flatMap(([a, b]) =>
      a && b ? crossings(a, b).filter((at) => distanceTo(a, at) + distanceTo(b, at) < SHORT_OF_CROSSING * cell) : [],
    );
}
