import { leastBy } from '../../common/lists.ts';
import { centreOf } from '../../geometry/boxes.ts';
import { distance } from '../../geometry/plane.ts';
import type { Formalization } from '../../problem/formalization.ts';
import type { Face } from '../../regions/faces.ts';
import { writeRegion } from '../../regions/write.ts';
import { rateText } from '../confidence.ts';
import type { Reading, ReadText } from '../reading.ts';

/** Gives each label such as `A = 25 mm²` to the nearest shape. */
export function readAreas(
  figure: Formalization,
  shapes: readonly Face[][],
  texts: readonly ReadText[],
): Reading['literals'] {
  return texts.flatMap((label) => {
    const { kind, text, box } = label;
    const value = kind === 'area' && /^A?=?(\d+(?:\.\d+)?)/.exec(text)?.[1];
    const away = (shape: readonly Face[]): number =>
      Math.min(...shape.flatMap(({ inside }) => inside.map((place) => distance(place, centreOf(box)))));
    const shape = value && leastBy(shapes, away);
    const region = shape && writeRegion(figure, shape, 'AreaOf');
    return region && region.figure === figure
      ? [{ text: `Equals(${region.quantity}, ${value})`, ...rateText(label) }]
      : [];
  });
}
