import { type Box, boundsOf, centreOf, distanceToBox, heightOf, widthOf } from '../../geometry/boxes.ts';
import { along, bearing, distance, distanceTo, polar, shareAlong } from '../../geometry/plane.ts';
import { type Cost, cheapest, weigh } from '../costs.ts';
import { spanOf, type TracedLine } from '../figure/traced.ts';
import { type AnglePart, type ArcPart, offMiddle, type SegmentPart } from './parts.ts';

/** An arc's radius over the distance of its box's centre from the vertex. The wider the angle, the larger it is. */
const ARC_RADII = [1, 1.2, 1.5, 2, 3];
const SHARES_OF_ARC = [0, 0.25, 0.5, 0.75, 1];
/** In heights of a line of text: how much larger than its arc a detected box is. */
const BOX_MARGIN = 0.25;

/** A right-angle mark sits at the vertex of an angle that is drawn about square. */
export function cornerCost(box: Box, angle: AnglePart, em: number): Cost {
  return weigh('rightAngleMark', {
    gap: distanceToBox(box, angle.vertex) / em,
    offMiddle: offMiddle(angle, bearing(angle.vertex, centreOf(box))),
    offSquare: Math.abs(angle.sweep - Math.PI / 2),
  });
}

/** The arc's box is compared with the box of an arc drawn across the angle. */
export function arcCost(box: Box, angle: AnglePart, em: number): Cost {
  const centre = centreOf(box);
  const away = distance(angle.vertex, centre);
  return cheapest(
    ARC_RADII.map((factor) => {
      const arc = boundsOf(
        SHARES_OF_ARC.map((share) => polar(angle.vertex, factor * away, angle.start + share * angle.sweep)),
      );
      const offIn = (sizeOf: (box: Box) => number): number => Math.abs((sizeOf(box) - sizeOf(arc)) / em - BOX_MARGIN);
      return weigh('angleArc', {
        offCentre: distance(centreOf(arc), centre) / em,
        offSize: offIn(widthOf) + offIn(heightOf),
        fromVertex: away / em,
        innerRays: angle.inner,
      });
    }),
  );
}

/** A tick crosses the middle of its segment or arc. */
export function tickCost(box: Box, part: SegmentPart | ArcPart, em: number): Cost {
  const centre = centreOf(box);
  if (part.kind === 'arc')
    return weigh('tick', {
      gap: distanceTo(part.circle, centre) / em,
      offMiddle: offMiddle(part, bearing(part.circle.center, centre)) / part.sweep,
      isOnArc: true,
      innerPointsOfArc: part.inner,
    });
  const share = shareAlong(part, centre);
  return weigh('tick', {
    gap: distance(along(part, share), centre) / em,
    offMiddle: Math.abs(share - 0.5),
    isBeyondEnds: share < 0 || share > 1,
    innerPoints: part.inner,
  });
}

/** A parallel arrow may be anywhere on its line. */
export function arrowCost(box: Box, line: TracedLine, em: number): Cost {
  return weigh('parallelArrow', { gap: distanceTo(spanOf(line), centreOf(box)) / em });
}
