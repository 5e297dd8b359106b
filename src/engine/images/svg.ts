import { Resvg } from '@resvg/resvg-js';
import { parseHTML } from 'linkedom';
import type { PictureFormat } from '../../core/common/chart.ts';

/** Twice the size, so that it is sharp in print. */
const PNG_SCALE = 2;
export const SVG_FONT = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

/** An SVG picture on white that is being put together. Text goes in through the DOM, so that it stays text. */
export class SvgPicture {
  readonly document: Document = parseHTML('<!doctype html><html></html>').document;
  readonly #root = this.document.createElementNS('http://www.w3.org/2000/svg', 'svg');

  constructor() {
    this.add('rect', { width: '100%', height: '100%', fill: 'white' });
  }

  add(tag: string | Element, attributes: Record<string, string | number>, text?: string): Element {
    const element = typeof tag === 'string' ? this.document.createElementNS('http://www.w3.org/2000/svg', tag) : tag;
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    if (text !== undefined) element.textContent = text.replace(/\p{Cc}/gu, ' ');
    return this.#root.appendChild(element);
  }

  finish(width: number, height: number, format: PictureFormat): Uint8Array {
    const head = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${SVG_FONT}" color="#1b1f24" fill="#1b1f24">`;
    // The DOM writes HTML, whose name for a space that does not break XML lacks.
    const svg = `${head}${this.#root.innerHTML.replaceAll('&nbsp;', '&#160;')}</svg>\n`;
    return format === 'svg'
      ? Buffer.from(svg)
      : new Resvg(svg, { fitTo: { mode: 'zoom', value: PNG_SCALE } }).render().asPng();
  }
}

/** Breaks at spaces, into lines of about `most` characters. */
export function wrapLines(text: string, most: number): string[] {
  return (
    text.match(
      new RegExp(`\\S.{0,${Math.max(1, Math.floor(most) - 1)}}(?=\\s|$)|\\S{1,${Math.max(1, Math.floor(most))}}`, 'g'),
    ) ?? []
  );
}
