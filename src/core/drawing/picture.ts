import type { Box } from '../geometry/boxes.ts';
import type { Shape } from '../overlay/pen.ts';
import { svgElements } from '../overlay/svg.ts';

/** A drawn diagram. It shows the part of the plane that has its top left corner at `left` and `top`. */
export interface Picture {
  shapes: Shape[];
  /** Every name and measure that it prints. The boxes are counted from its top left corner. */
  texts: { text: string; box: Box }[];
  left: number;
  top: number;
  width: number;
  height: number;
}

/** On white. It has only outlines, so that it looks the same on every machine. */
export function svgOf({ shapes, left, top, width, height }: Picture): string {
  const outlines = svgElements(shapes, undefined).filter(({ text }) => text === undefined);
  const elements = outlines.map(({ tag, attributes }) => {
    const pairs = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
    return `<${tag} ${pairs.join(' ')}/>`;
  });
  const size = `width="${width}" height="${height}"`;
  const paper = `<rect x="${left}" y="${top}" ${size} fill="#fff"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${left} ${top} ${width} ${height}">${paper}${elements.join('')}</svg>`;
}
