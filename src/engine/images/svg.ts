import { crc32 } from 'node:zlib';
import { Resvg } from '@resvg/resvg-js';
import { parseHTML } from 'linkedom';
import type { PictureFormat } from '../../core/common/chart.ts';

/** Twice the size, so that it is sharp in print. */
const PNG_SCALE = 2;
/** A PNG's signature and its header chunk, which must come first. */
const PNG_HEAD_BYTES = 33;
export const SVG_FONT = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

/** What the file says of itself without showing it. */
export interface PictureMetadata {
  title: string;
  description: string[];
}

/** An SVG picture on white that is being put together. Text goes in through the DOM, so that it stays text. */
export class SvgPicture {
  readonly document: Document = parseHTML('<!doctype html><html></html>').document;
  readonly #root = this.document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  readonly #metadata: PictureMetadata | undefined;

  constructor(metadata?: PictureMetadata) {
    this.#metadata = metadata;
    if (metadata) {
      this.add('title', {}, metadata.title);
      this.add('desc', {}, metadata.description.join('\n'));
    }
    this.add('rect', { width: '100%', height: '100%', fill: 'white' });
  }

  add(tag: string | Element, attributes: Record<string, string | number>, text?: string): Element {
    const element = typeof tag === 'string' ? this.document.createElementNS('http://www.w3.org/2000/svg', tag) : tag;
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    if (text !== undefined) element.textContent = text;
    return this.#root.appendChild(element);
  }

  finish(width: number, height: number, format: PictureFormat): Uint8Array {
    const head = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${SVG_FONT}" color="#1b1f24" fill="#1b1f24">`;
    // The DOM writes HTML, and XML does not know its entity `&nbsp;`.
    const svg = `${head}${forXml(this.#root.innerHTML.replaceAll('&nbsp;', '&#160;'))}</svg>\n`;
    if (format === 'svg') return Buffer.from(svg);
    const png = new Resvg(svg, { fitTo: { mode: 'zoom', value: PNG_SCALE } }).render().asPng();
    if (!this.#metadata) return png;
    const { title, description } = this.#metadata;
    return Buffer.concat([
      png.subarray(0, PNG_HEAD_BYTES),
      textChunk('Title', title),
      textChunk('Description', description.join('\n')),
      png.subarray(PNG_HEAD_BYTES),
    ]);
  }
}

/** XML cannot hold control characters, even escaped. */
function forXml(text: string): string {
  return text.toWellFormed().replace(/(?!\n)[\p{Cc}\uFFFE\uFFFF]/gu, ' ');
}

/** PNG's chunk for text in UTF-8. The five zeros end the keyword, and say that it has no compression and no language. */
function textChunk(keyword: string, text: string): Buffer {
  const body = Buffer.from(`iTXt${keyword}\0\0\0\0\0${forXml(text)}`);
  const chunk = Buffer.alloc(body.length + 8);
  chunk.writeUInt32BE(body.length - 4);
  body.copy(chunk, 4);
  chunk.writeUInt32BE(crc32(body), body.length + 4);
  return chunk;
}

/** In average characters. Chinese and other wide scripts take two. */
export function textWidth(text: string): number {
  return [...text].length + (text.match(/[\u{2E80}-\u{10FFFF}]/gu)?.length ?? 0);
}

/** Breaks into lines of about `most` characters: at spaces, else after a slash or a hyphen, else anywhere. */
export function wrapLines(text: string, most: number): string[] {
  const line = text.replace(/\p{Cc}/gu, ' ');
  const fit = Math.max(2, Math.floor((most * [...line].length) / Math.max(1, textWidth(line))));
  return line.match(new RegExp(`\\S.{0,${fit - 1}}(?=\\s|$)|\\S{1,${fit - 1}}[-/_]|\\S{1,${fit}}`, 'gu')) ?? [];
}
