import { leastBy } from '../../common/lists.ts';
import { centreOf } from '../../geometry/boxes.ts';
import { distance } from '../../geometry/plane.ts';
import type { Formalization } from '../../problem/formalization.ts';
import { type Face, holds } from '../../regions/faces.ts';
import { shapesOf, type Tint } from '../../regions/shapes.ts';
import { writeRegion } from '../../regions/write.ts';
import { rateText } from '../confidence.ts';
import type { Reading, ReadText } from '../reading.ts';

const VALUE = String.raw`\d+(?:\.\d+)?(?:\\pi|\\sqrt\{\d+\})?`;
/** Only a unit may follow the value, or the part would be taken for the whole. */
const AREA = new RegExp(String.raw`^(?:[AS]=(${VALUE}) ?(?:[a-z]{2,}|m)?\.?(?:\^\{2\})?|([\d.]+) unit²)$`);

/** The number in a label such as `A = 25 mm²` or `25 mm²`. A bare number in a region might as well be its perimeter or name. */
export function areaIn({ kind, text }: ReadText): string | undefined {
  const [, named, inUnits] = AREA.exec(text) ?? [];
  return kind === 'area' ? (named ?? inUnits) : undefined;
}

/** Gives `A = 25 mm²` to the nearest shape, and `25 mm²` to the face that it stands in. */
export function readAreas(
  figure: Formalization,
  faces: readonly Face[],
  tints: readonly Tint[],
  texts: readonly ReadText[],
): Reading['literals'] {
  return texts.flatMap((label) => {
    const { text, box } = label;
    const value = areaIn(label);
    const away = (shape: readonly Face[]): number =>
      Math.min(...shape.flatMap(({ inside }) => inside.map((place) => distance(place, centreOf(box)))));
    const around = faces.find((face) => holds(face, centreOf(box)));
    const shape = value && (text.includes('=') ? leastBy(shapesOf(faces, tints), away) : around && [around]);
    const region = shape && writeRegion(figure, shape, 'AreaOf');
    return region && region.figure === figure
      ? [{ text: `Equals(${region.quantity}, ${value})`, ...rateText(label) }]
      : [];
  });
}
