// Writes the outlines that diagrams are lettered with. Its argument is a folder with the TrueType files of Liberation 2.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Resvg } from '@resvg/resvg-js';
import { packagePath } from '../src/engine/store/paths.ts';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzαβγδθφλμωπℓ';
const SIGNS = '0123456789.+−·=()°′_';
const UNITS_PER_EM = 1000;
/** A letter that is set after each character, so that its shift gives the character's advance. */
const SPACER = '|';

const [folder = '.'] = process.argv.slice(2);

function outlineOf(text: string, file: string): string {
  const style = `font-size="${UNITS_PER_EM}" font-kerning="none"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><text ${style}>${text}</text></svg>`;
  const font = { loadSystemFonts: false, fontFiles: [join(folder, file)] };
  const [, data = ''] = / d="([^"]*)"/.exec(new Resvg(svg, { font }).toString()) ?? [];
  return data.replace(/-?[\d.]+/g, (number) => String(Math.round(Number(number)))).replace(/ ?([A-Z]) ?/g, '$1');
}

function glyphsOf(characters: string, file: string): [string, string][] {
  const rightOf = (text: string): number =>
    Math.max(...[...outlineOf(text, file).matchAll(/(-?\d+) -?\d+/g)].map(([, x]) => Number(x)));
  return [...characters].map((character) => {
    const advance = rightOf(character + SPACER + SPACER) - rightOf(SPACER + SPACER);
    return [character, `${advance}${outlineOf(character, file)}`];
  });
}

/** Letters are italic, and all else is upright. */
function typeface(family: string): Record<string, string> {
  return Object.fromEntries([
    ...glyphsOf(LETTERS, `Liberation${family}-Italic.ttf`),
    ...glyphsOf(SIGNS, `Liberation${family}-Regular.ttf`),
  ]);
}

const glyphs = { serif: typeface('Serif'), sans: typeface('Sans') };
await writeFile(packagePath('src/core/drawing/glyphs.json'), `${JSON.stringify(glyphs, null, 2)}\n`);
