import { boundsOf, centreOf, distanceToBox } from '../../geometry/boxes.ts';
import { distance, distanceTo, type Position } from '../../geometry/plane.ts';
import { heatAt } from '../heatmap.ts';
import type { Observation } from '../observe.ts';
import type { DetectedSymbol } from '../symbols.ts';
import { findLines } from './lines.ts';
import { candidatePoints } from './points.ts';
import { spanOf } from './traced.ts';

/** In heights of a line of text: how far a head is from its shaft and from what it points at, and a name from its place. */
const NEAR = { shaft: 0.3, target: 1, name: 0.6 };
const ON_CIRCLE_HEAT = 0.3;

/**
 * The arrows that the detector took for lines with an arrowhead. One runs from a name, where nothing else is drawn, to a
 * meeting of strokes that has no name beside it.
 */
export function shaftsAmongLines(seen: Observation): DetectedSymbol[] {
  const { marks, texts, em } = seen;
  const heads = marks.filter(({ family }) => family === 'head');
  if (heads.length === 0) return [];
  const lines = findLines(seen.lines, candidatePoints(seen.points));
  const isNamed = (place: Position): boolean =>
    texts.some(({ kind, box }) => kind === 'point' && distanceToBox(box, place) < NEAR.name * em);
  return lines.flatMap((line) => {
    const { from, to } = spanOf(line);
    const isMeeting = (place: Position): boolean =>
      heatAt(seen.circles, place) > ON_CIRCLE_HEAT ||
      lines.some((other) => other !== line && distanceTo(spanOf(other), place) < NEAR.shaft * em);
    const [tail, target] = isMeeting(from) ? [to, from] : [from, to];
    const head = heads.find(
      ({ box }) =>
        distanceTo({ from, to }, centreOf(box)) < NEAR.shaft * em && distance(centreOf(box), target) < NEAR.target * em,
    );
    return head && isNamed(tail) && !isMeeting(tail) && isMeeting(target) && !isNamed(target)
      ? { ...head, family: 'arrow' as const, box: boundsOf([tail, target]) }
      : [];
  });
}
