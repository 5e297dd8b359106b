import { centreOf, distanceToBox, heightOf, widthOf } from '../../geometry/boxes.ts';
import { along, bearing, type Position, polar } from '../../geometry/plane.ts';
import { type Cost, cheapest, total, weigh } from '../costs.ts';
import type { ReadText } from '../reading.ts';
import type { DetectedSymbol } from '../symbols.ts';
import { assign } from './assign.ts';

/** An arrowhead that costs more than this with every text belongs to none, as at the end of a ray. */
const COST_OF_NO_TEXT = 6;
/** How far the tip is from the middle of a head's box, as a share of its width and height together. */
const TIP_AHEAD = 0.1;

/** Where arrows lead from the texts that have one. */
export function pointedPlaces(
  texts: readonly ReadText[],
  marks: readonly DetectedSymbol[],
  em: number,
): Map<ReadText, Position> {
  const heads = marks.filter(({ family }) => family === 'head');
  const shafts = marks.filter(({ family }) => family === 'arrow');
  const options = heads.map((head) => texts.map((text) => ({ target: text, ...arrowCost(text, head, shafts, em) })));
  const places = new Map<ReadText, Position>();
  assign(options, COST_OF_NO_TEXT).forEach((choice, index) => {
    if (!choice) return;
    const { box } = heads[index] as DetectedSymbol;
    const heading = bearing(centreOf(choice.target.box), centreOf(box));
    places.set(choice.target, polar(centreOf(box), TIP_AHEAD * (widthOf(box) + heightOf(box)), heading));
  });
  return places;
}

/** The texts, with the place that its arrow leads to on each name that has one. */
export function withTipsOfNames(texts: readonly ReadText[], marks: readonly DetectedSymbol[], em: number): ReadText[] {
  const tips = pointedPlaces(texts, marks, em);
  return texts.map((text) => (text.kind === 'point' && tips.has(text) ? { ...text, tip: tips.get(text) } : text));
}

/** An arrow's tail is at its text: in the far corner of the shaft's box, or in the middle of a far side if it is bent. */
function arrowCost(text: ReadText, head: DetectedSymbol, shafts: readonly DetectedSymbol[], em: number): Cost {
  const tip = centreOf(head.box);
  const byShaft = shafts.flatMap(({ box }) => {
    const middle = centreOf(box);
    const corner = along({ from: tip, to: middle }, 2);
    return [corner, { x: corner.x, y: middle.y }, { x: middle.x, y: corner.y }].map((tail) =>
      weigh('arrow', {
        tailGap: distanceToBox(text.box, tail) / em,
        isBent: tail !== corner,
        headOffShaft: distanceToBox(box, tip) / em,
      }),
    );
  });
  const bare = weigh('arrow', { hasNoShaft: true, headGap: distanceToBox(text.box, tip) / em });
  // A name often stands by an arrowhead that is not its own, as at the end of a ray.
  return total(
    cheapest(text.kind === 'point' ? byShaft : [bare, ...byShaft]),
    weigh('arrow', { faintness: 1 - head.confidence }),
  );
}
