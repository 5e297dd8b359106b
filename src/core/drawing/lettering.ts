import { getOrInsert } from '../common/lists.ts';
import { type Box, boundsOf, centreOf, cornersOfBox, heightOf, widthOf } from '../geometry/boxes.ts';
import type { Position } from '../geometry/plane.ts';
import GLYPHS from './glyphs.json' with { type: 'json' };
import type { Style } from './styles.ts';

/** One command of an SVG path. */
interface Step {
  command: string;
  places: Position[];
}

/** Outlines that start at the origin and stand on the line y = 0. Lengths are in ems. */
export interface Lettering {
  steps: Step[];
  advance: number;
}

const UNITS_PER_EM = 1000;
const SPACE = 0.2;
const glyphs = new Map<string, Lettering>();

export function hasGlyphs(text: string, typeface: Style['typeface']): boolean {
  return [...text].every((character) => character === ' ' || Object.hasOwn(GLYPHS[typeface], character));
}

export function letters(text: string, typeface: Style['typeface']): Lettering {
  return row(...[...text].map((each) => getOrInsert(glyphs, typeface + each, () => glyphOf(each, typeface))));
}

/** A glyph is stored as its advance and then its path. */
function glyphOf(character: string, typeface: Style['typeface']): Lettering {
  const stored = (GLYPHS[typeface] as Record<string, string>)[character];
  if (stored === undefined) return { steps: [], advance: SPACE };
  const steps = [...stored.matchAll(/([A-Z])([^A-Z]*)/g)].map(([, command = '', numbers = '']) => ({
    command,
    places: [...numbers.matchAll(/(\S+) (\S+)/g)].map(([, x, y]) => ({
      x: Number(x) / UNITS_PER_EM,
      y: Number(y) / UNITS_PER_EM,
    })),
  }));
  return { steps, advance: Number.parseInt(stored, 10) / UNITS_PER_EM };
}

/** Scaled about the origin, and then moved. */
export function moved({ steps, advance }: Lettering, by: Position, scale = 1): Lettering {
  return {
    steps: steps.map(({ command, places }) => ({
      command,
      places: places.map(({ x, y }) => ({ x: by.x + scale * x, y: by.y + scale * y })),
    })),
    advance: by.x + scale * advance,
  };
}

export function row(...pieces: Lettering[]): Lettering {
  return pieces.reduce((line, piece) => stacked(line, moved(piece, { x: line.advance, y: 0 })), stacked());
}

/** All at the same origin. */
export function stacked(...pieces: Lettering[]): Lettering {
  return { steps: pieces.flatMap(({ steps }) => steps), advance: Math.max(0, ...pieces.map(({ advance }) => advance)) };
}

/** A filled polygon, such as a fraction's bar. */
export function solid(corners: readonly Position[]): Lettering {
  const steps = corners.map((corner, index) => ({ command: index === 0 ? 'M' : 'L', places: [corner] }));
  return { steps: [...steps, { command: 'Z', places: [] }], advance: boundsOf(corners).right };
}

export const bar = (box: Box): Lettering => solid(cornersOfBox(box));

export function inkOf({ steps }: Lettering): Box {
  return boundsOf(steps.flatMap(({ places }) => places));
}

/** Half the width and half the height of the ink, in pixels. */
export function halfSizeOf(lettering: Lettering, em: number): Position {
  const ink = inkOf(lettering);
  return { x: (em * widthOf(ink)) / 2, y: (em * heightOf(ink)) / 2 };
}

/** As path data in pixels, with the middle of the ink at `middle`. */
export function outlineAt(lettering: Lettering, middle: Position, em: number): string {
  const own = centreOf(inkOf(lettering));
  const { steps } = moved(lettering, { x: middle.x - em * own.x, y: middle.y - em * own.y }, em);
  const hundredths = (value: number): number => Math.round(100 * value) / 100;
  return steps
    .map(({ command, places }) => command + places.map(({ x, y }) => `${hundredths(x)} ${hundredths(y)}`).join(' '))
    .join('');
}
