/**
 * Capitals and digits as SVG strokes on a grid 4 wide and 6 high. sharp's WebAssembly build cannot set text, and a
 * server may have no fonts.
 */
const GLYPHS: Record<string, string> = {
  A: 'M0 6 2 0 4 6M.7 4H3.3',
  B: 'M0 3H2C5 3 5 6 2 6H0V0H2C4.4 0 4.4 3 2 3',
  C: 'M4 1C3-1 0 0 0 3S3 7 4 5',
  D: 'M0 0V6H1C5 6 5 0 1 0Z',
  E: 'M4 0H0V6H4M0 3H3',
  F: 'M4 0H0V6M0 3H3',
  G: 'M4 1C3-1 0 0 0 3S3 7 4 5V3.3H2.3',
  H: 'M0 0V6M4 0V6M0 3H4',
  I: 'M1 0H3M2 0V6M1 6H3',
  J: 'M3.5 0V4C3.5 6.7 .5 6.7 .5 4.3',
  K: 'M0 0V6M4 0 0 3.7M1.3 2.6 4 6',
  L: 'M0 0V6H4',
  M: 'M0 6V0L2 4 4 0V6',
  N: 'M0 6V0L4 6V0',
  O: 'M2 0A2 3 0 0 0 2 6 2 3 0 0 0 2 0',
  P: 'M0 6V0H2C4.7 0 4.7 3.3 2 3.3H0',
  Q: 'M2 0A2 3 0 0 0 2 6 2 3 0 0 0 2 0M2.4 4.4 4.2 6.4',
  R: 'M0 6V0H2C4.7 0 4.7 3.2 2 3.2H0M2 3.2 4 6',
  S: 'M3.8 1C2.5-1-2 1 2 3S1.5 7 .2 5',
  T: 'M0 0H4M2 0V6',
  U: 'M0 0V4C0 6.7 4 6.7 4 4V0',
  V: 'M0 0 2 6 4 0',
  W: 'M-.3 0 .9 6 2 1.5 3.1 6 4.3 0',
  X: 'M0 0 4 6M4 0 0 6',
  Y: 'M0 0 2 3 4 0M2 3V6',
  Z: 'M0 0H4L0 6H4',
  0: 'M2 0A1.5 3 0 0 0 2 6 1.5 3 0 0 0 2 0',
  1: 'M1 1 2.3 0V6',
  2: 'M.4 1.3C1-1 6 .3 2 4L.3 6H3.8',
  3: 'M.4 .7C4-1.6 5 3 1.7 3 5.4 3 4 7.6 .3 5.3',
  4: 'M3 6V0L0 4.2H4',
  5: 'M3.6 0H.8L.5 2.7C5 1 4.8 7.8 .3 5.4',
  6: 'M3.2 0C-1 1-.4 6 2 6 5 6 4.2 .6 .4 3.4',
  7: 'M.2 0H3.8L1.5 6',
  8: 'M2 2.8C-1 2 0 0 2 0S5 2 2 2.8 0 6 2 6 5 3.6 2 2.8',
  9: 'M.8 6C5 5 4.4 0 2 0-1 0-.2 5.4 3.6 2.6',
  "'": 'M1.2 0 .6 2',
  _: 'M0 6.4H4',
};
const UNKNOWN = 'M0 0H4V6H0Z';

export const GLYPH_HEIGHT = 6;
export const GLYPH_ADVANCE = 5.5;

/** SVG paths for a name, from the origin rightwards and downwards. Lower case comes out as small capitals. */
export function lettering(name: string): string {
  return [...name]
    .map((character, index) => {
      const capital = character.toUpperCase();
      const small = capital === character ? '' : ' translate(0 1.8) scale(.7)';
      return `<path transform="translate(${index * GLYPH_ADVANCE})${small}" d="${GLYPHS[capital] ?? UNKNOWN}"/>`;
    })
    .join('');
}
