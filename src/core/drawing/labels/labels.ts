import { boxAround, distanceToBox } from '../../geometry/boxes.ts';
import { type Position, polar } from '../../geometry/plane.ts';
import { printMath } from '../../language/math.ts';
import type { Part } from '../diagram.ts';
import { raysAt } from '../figure.ts';
import { halfSizeOf, type Lettering } from '../lettering.ts';
import type { Style } from '../styles.ts';
import { typesetName, typesetText } from '../typeset.ts';
import { placesOfAngle } from './angles.ts';
import { placesOfArc } from './arcs.ts';
import { arrange } from './arrange.ts';
import { placesOfDiameter } from './dimensions.ts';
import { placesOfLength } from './lengths.ts';
import { placesOfLineName, placesOfName } from './names.ts';
import type { Page, Place } from './page.ts';
import { placesOfArea } from './regions.ts';

export interface Label extends Place {
  /** In plain Unicode, without a degree sign. */
  text: string;
  /** A name in a script that the typeface lacks stays text. */
  lettering: Lettering | string;
}

/** In ems: half the size of a character that the typeface lacks. */
const UNKNOWN_CHARACTER = 0.45;
/** In ems. A dot on no line that stood nearer to a text would read as its degree sign or decimal point. */
const CLEAR_OF_DOT = 0.8;

/** Every name and text that has a place. If they are not `isClear`, some touch or are left out. */
export function placeLabels(page: Page, { typeface, em }: Style): { labels: Label[]; isClear: boolean } {
  const { points, namedLines, texts } = page.diagram;
  const labelOf = (
    text: string,
    lettering: Label['lettering'],
    placesFor: (half: Position) => Place[],
    point?: Position,
  ) => {
    const half =
      typeof lettering === 'string'
        ? { x: UNKNOWN_CHARACTER * em * lettering.length, y: UNKNOWN_CHARACTER * em }
        : halfSizeOf(lettering, em);
    // Even in a crowded figure a point keeps its name, though the picture is then not clear.
    const lastResort = point && { box: boxAround(polar(point, em, -Math.PI / 4), half.x, half.y), cost: 0, guides: [] };
    return { text, lettering, options: placesFor(half), lastResort };
  };
  const nameOf = (name: string): Label['lettering'] => typesetName(name, typeface) ?? name;
  const loneDots = points.filter((point) => point.hasDot && raysAt(page.diagram, point).length === 0);
  const isClearOfDots = ({ box }: Place): boolean =>
    loneDots.every((dot) => distanceToBox(box, dot) >= CLEAR_OF_DOT * em);
  const wanted = [
    ...texts.map((text) =>
      labelOf(printMath(text.value).text, typesetText(text, typeface), (half) =>
        placesOfText(page, text.part, half).filter(isClearOfDots),
      ),
    ),
    ...points
      .filter(({ isNamed }) => isNamed)
      .map((point) => labelOf(point.name, nameOf(point.name), (half) => placesOfName(page, point, half), point)),
    ...namedLines.map((line) => labelOf(line.name, nameOf(line.name), (half) => placesOfLineName(page, line, half))),
  ];
  const { places, isClear } = arrange(
    wanted.map(({ options }) => options),
    em,
  );
  const labels = wanted.flatMap(({ text, lettering, lastResort }, index) => {
    const place = places[index] ?? lastResort;
    return place ? { ...place, text, lettering } : [];
  });
  return { labels, isClear: isClear && labels.every(({ lettering }) => typeof lettering !== 'string') };
}

function placesOfText(page: Page, part: Part, half: Position): Place[] {
  switch (part.kind) {
    case 'segment':
      return placesOfLength(page, part, half);
    case 'angle':
      return placesOfAngle(page, part, half);
    case 'arc':
      return placesOfArc(page, part, half);
    case 'diameter':
      return placesOfDiameter(page, part, half);
    case 'region':
      return placesOfArea(page, part.corners, half);
  }
}
