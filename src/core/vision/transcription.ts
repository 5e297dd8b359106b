import { parseLiteral } from '../language/parse.ts';
import { likelyLabels } from './beam-search.ts';
import type { ReadText, TextKind } from './reading.ts';
import { type DetectedSymbol, TEXT_KINDS } from './symbols.ts';

const DIGITS = '0123456789';
const SMALL = 'abcdefghijklmnopqrstuvwxyz';
const CAPITALS = SMALL.toUpperCase();
const UNIT = '§';
const SQUARE_UNIT = '¤';
const FOREIGN = '字';
const TURNED = '↻';
/** As in `training/reader/alphabet.py`. The space is CTC's blank. */
export const ALPHABET = ` ${DIGITS}${SMALL}${CAPITALS}+-.,=()°'^_√{/}πθαβ${UNIT}γφ?∠${SQUARE_UNIT}○${FOREIGN}${TURNED}`;
const UPRIGHT = ALPHABET.replace(TURNED, '');
const IN_VALUES = `${DIGITS}${SMALL}+-.,=()^√{/}πθαβγφ`;
/** These characters look alike once they are cut out and scaled to one height. */
const LOOK_ALIKES = ['cC', 'kK', 'oO0', 'pP', 'sS', 'uU', 'vV', 'wW', 'xX', 'yY', 'zZ', 'lI1'];

/** What text of each kind is made of, and what it must look like. */
const FORMS: Record<TextKind, { characters: string; shape: RegExp }> = {
  point: { characters: `${CAPITALS}'_123456789`, shape: /^[A-Z](?:'|_?\d)?$/ },
  length: { characters: IN_VALUES.replace('o', '') + UNIT, shape: /^[^§]*[^§.]§?$/ },
  degree: { characters: `${IN_VALUES.replace('o', '')}°`, shape: /^[^°]+°$|^[θαβγφ]$/ },
  angle: { characters: DIGITS + SMALL.replace('l', ''), shape: /^(?:[1-9]\d?|[a-z])$/ },
  line: { characters: `${SMALL}_${DIGITS}`, shape: /^[a-z](?:_\d)?$/ },
  area: { characters: UPRIGHT, shape: /^[AS]=|^[\d.]+¤?$/ },
  other: { characters: UPRIGHT, shape: /[a-zA-Z]{3}|^(?![ASa-z]=).+=|^\d+\.$|^\(\w\d?\)$|[?∠○字]/ },
};

/** Captions, circled numerals, question marks, words and square units tell their kind, whatever the detector guessed. */
const UNMISTAKABLE: Partial<Record<TextKind, RegExp>> = {
  other: /^(?:[A-Z]{2}|m?∠\w+)=.|^○\d+$|^\?$|[a-z]{4}/,
  area: /\d¤$/,
};
/** The detector's guess at the kind is raised to this power, since it is too sure of itself on a new book's style. */
const SOFTENING = 0.7;
/** The odds that a kind has even where the detector rules it out. */
const ANY_KIND = 0.02;
const RARE_KIND = 0.001;
/** The odds of a text that lacks its kind's shape, of one that is no value, and of a small letter for its capital. */
const MISSHAPEN = 1e-4;
const IMPLAUSIBLE = 0.002;
const LONE_LETTER = 0.3;
/** A length may as well be an angle's number from this share of the odds on. */
const LEAST_SHARE_OF_TWIN = 0.01;
const LEAST_CHANCE_OF_A_NAME = 5e-4;
const LEAST_SCORE = Math.log(1e-4);
const GREEK: Record<string, string> = {
  π: '\\pi ',
  θ: '\\theta ',
  α: '\\alpha ',
  β: '\\beta ',
  γ: '\\gamma ',
  φ: '\\phi ',
};

/** The likeliest kind and text together: the detector's guess at the kind settles `x` or `X`, a `°` settles the kind. */
export function transcribe(
  frames: readonly Float32Array[],
  { box, variants, confidence }: DetectedSymbol,
): ReadText | undefined {
  // Most frames are surely blank, and two of those in a row say as much as twenty.
  const likely = frames
    .map(likelyCharacters)
    .filter((_, index, all) => [0, 1, 2].some((back) => all[index - back]?.length !== 1));
  const guesses = TEXT_KINDS.flatMap((kind, index) => {
    const { characters, shape } = FORMS[kind];
    const guessed =
      (variants[index] as number) ** SOFTENING + (kind === 'area' || kind === 'other' ? RARE_KIND : ANY_KIND);
    return likelyLabels(extendedIntoBlanks(confinedTo(characters, likely)))
      .filter(([label]) => label !== '')
      .map(([label, chance]) => {
        const text = asLatex(label, kind);
        const prior = UNMISTAKABLE[kind]?.test(label) ? 1 : guessed;
        return { kind, text, odds: prior * chance * (shape.test(label) ? plausibility(text, kind) : MISSHAPEN) };
      });
  });
  const [best] = guesses.sort((a, b) => b.odds - a.odds);
  if (!best?.text) return undefined;
  const { kind, text } = best;
  const oddsOf = (chosen: typeof guesses): number => chosen.reduce((sum, { odds }) => sum + odds, 0);
  // A text that fits no kind at all is doubtful, however weak its rivals are.
  const all = oddsOf(guesses) + IMPLAUSIBLE;
  const shareAs = (wanted: TextKind): number =>
    oddsOf(guesses.filter((guess) => guess.text === text && guess.kind === wanted)) / all;
  const twin = kind === 'length' ? 'angle' : kind === 'angle' ? 'length' : undefined;
  const otherwise =
    twin && shareAs(twin) > LEAST_SHARE_OF_TWIN
      ? ({ kind: twin, odds: shareAs(twin) / shareAs(kind) } as const)
      : undefined;
  const names = guesses
    .filter((guess) => guess.kind === 'point' && guess.odds / all > LEAST_CHANCE_OF_A_NAME)
    .map((guess) => [guess.text, guess.odds / all]);
  return {
    text,
    kind,
    box,
    confidence: Math.min(confidence, shareAs(kind) * (1 + (otherwise?.odds ?? 0))),
    otherwise,
    names: Object.fromEntries(names.reverse()),
  };
}

/** The chance that the text is not upright, in which case the reader writes one sign for all of it. */
export function chanceOfTurn(frames: readonly Float32Array[]): number {
  const sign = ALPHABET.indexOf(TURNED);
  return 1 - frames.reduce((none, frame) => none * (1 - Math.exp(frame[sign] as number)), 1);
}

/** A frame has the logarithm of each character's chance. Only two or three have any. */
function likelyCharacters(frame: Float32Array): [character: string, chance: number][] {
  const likely: [string, number][] = [];
  for (let index = 0; index < frame.length; index++) {
    const score = frame[index] as number;
    if (index === 0 || score > LEAST_SCORE) likely.push([ALPHABET[index] as string, Math.exp(score)]);
  }
  return likely;
}

/** Keeps only the allowed characters. The chance of another goes to an allowed one that looks like it, if any. */
function confinedTo(characters: string, frames: readonly [string, number][][]): Map<string, number>[] {
  const meaningOf = (character: string): string | undefined =>
    character === ' ' || characters.includes(character)
      ? character
      : [...(LOOK_ALIKES.find((group) => group.includes(character)) ?? '')].find((twin) => characters.includes(twin));
  return frames.map((frame) => {
    const chances = new Map<string, number>();
    for (const [read, chance] of frame) {
      const character = meaningOf(read);
      if (character) chances.set(character, (chances.get(character) ?? 0) + chance);
    }
    return chances;
  });
}

/**
 * The reader may give one character in two columns running, with a blank frame between. No real pair stands that close, so
 * each character is made to last into a blank that follows it.
 */
function extendedIntoBlanks(frames: readonly Map<string, number>[]): Map<string, number>[] {
  return frames.map((frame, index) => {
    const [character, chance] = [...(frames[index - 1] ?? [])].reduce((a, b) => (b[1] > a[1] ? b : a), [' ', 0]);
    const blank = frame.get(' ') ?? 0;
    if (character === ' ' || chance < 0.5) return frame;
    return new Map(frame).set(' ', 0).set(character, (frame.get(character) ?? 0) + blank);
  });
}

function plausibility(text: string, kind: TextKind): number {
  if (kind !== 'length' && kind !== 'degree') return 1;
  const value = text.replace(/^[a-z]=/, '');
  if (/(?<!\\[a-z]*)[a-z](?:[a-z]|\d)|^0(?!\.)|^[-.]/.test(value) || !parseLiteral(`Equals(x, ${value})`).term)
    return IMPLAUSIBLE;
  if (kind === 'degree' && Number(value) > 360) return IMPLAUSIBLE;
  // A lone letter other than these is more often a capital that names a point.
  return /^[kpsuvw]$/.test(text) ? LONE_LETTER : 1;
}

function asLatex(label: string, kind: TextKind): string {
  if (kind === 'point' || kind === 'line') return label.replace('_', '');
  // Beside a digit, a bare upright stroke is a 1.
  return label
    .replace(/(?<=\d)l|l(?=\d)/g, '1')
    .replace(/^([\d.]+)¤$/, '$1 unit²')
    .replace(/[°§¤]/g, '')
    .replaceAll(FOREIGN, '□')
    .replace(/^\(([^()]*)\)$/, kind === 'other' ? '$&' : '$1')
    .replace(/(\d),(?=\d{3})/g, '$1')
    .replace(/\.$/, '')
    .replace(/\{([^{}/]*)\/([^{}]*)\}?/g, '\\frac{$1}{$2}')
    .replace(/√([^}]*)\}?/g, '\\sqrt{$1}')
    .replace(/\^(\d)/g, '^{$1}')
    .replace(/[πθαβγφ]/g, (letter) => GREEK[letter] as string)
    .trim();
}
