import { child, type XmlElement } from './parts.ts';

const pairs = (plain: string, other: string): Map<string, string> =>
  new Map([...plain].map((sign, index) => [sign, [...other][index] ?? sign]));

const RAISED = pairs('0123456789+-−()no°˚º', '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿ°°°°');
const LOWERED = pairs('0123456789+-−()', '₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎');
/** What these characters look like in the font Symbol, with which older sheets type mathematics. */
const SYMBOLS = pairs('abgdqlmprfjwDÐ^Ö´¸£³¹»@', 'αβγδθλμπρφϕωΔ∠⊥√×÷≤≥≠≈≅');
const SYMBOL_AREA = 0xf000;

/** A text in runs, as it looks: a raised 4 after a 3 is not 34. */
export function shownText(text: XmlElement | undefined): string {
  return (text?.children ?? [])
    .map((part) => (part.name === 't' ? unescaped(part.text) : part.name === 'r' ? shownRun(part) : ''))
    .join('');
}

/** A workbook writes a control character as `_x000D_`. */
export function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

export function inFont(text: string, font: string | undefined): string {
  if (font !== 'Symbol') return text;
  const plain = (sign: string): string => String.fromCharCode(sign.charCodeAt(0) % SYMBOL_AREA);
  return text.replace(/./g, (sign) => SYMBOLS.get(plain(sign)) ?? plain(sign));
}

function shownRun(run: XmlElement): string {
  const style = child(run, 'rPr');
  const strike = child(style, 'strike');
  if (strike && !['0', 'false'].includes(strike.attributes.val ?? '')) return '';
  const text = inFont(unescaped(child(run, 't')?.text ?? ''), child(style, 'rFont')?.attributes.val);
  const position = child(style, 'vertAlign')?.attributes.val;
  if (position === 'superscript') return shifted(text, RAISED, '^');
  return position === 'subscript' ? shifted(text, LOWERED, '_') : text;
}

/** In Unicode where it has the characters, and otherwise as in LaTeX. */
function shifted(text: string, signs: Map<string, string>, mark: string): string {
  return text.replace(/\S(?:.*\S)?/s, (word) =>
    [...word].every((sign) => signs.has(sign)) ? [...word].map((sign) => signs.get(sign)).join('') : `${mark}{${word}}`,
  );
}
