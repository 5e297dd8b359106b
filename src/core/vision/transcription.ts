import type { ReadText, TextKind } from './reading.ts';
import { indexOfLargest, type Sign, TEXT_KINDS } from './symbols.ts';

const DIGITS = '0123456789';
const SMALL = 'abcdefghijklmnopqrstuvwxyz';
const CAPITALS = SMALL.toUpperCase();
const UNIT = '§';
/** As in `training/reader/alphabet.py`. The space is CTC's blank. */
export const ALPHABET = ` ${DIGITS}${SMALL}${CAPITALS}+-.,=()°'^_√{/}πθαβ${UNIT}`;
const IN_VALUES = `${DIGITS}${SMALL}+-.,=()^√{/}πθαβ`;
/** Cut out and scaled to one height, these look alike. */
const LOOK_ALIKES = ['cC', 'kK', 'oO0', 'pP', 'sS', 'uU', 'vV', 'wW', 'xX', 'yY', 'zZ', 'lI'];

/** What text of each kind is made of, and what it must look like. */
const FORMS: Record<TextKind, { signs: string; shape: RegExp }> = {
  point: { signs: `${CAPITALS}'_123456789`, shape: /^[A-Z](?:'|_?\d)?$/ },
  length: { signs: IN_VALUES.replace('o', '') + UNIT, shape: /^[^§]+§?$/ },
  degree: { signs: `${IN_VALUES.replace('o', '')}°`, shape: /^[^°]+°$|^[θαβ]$/ },
  angle: { signs: DIGITS + SMALL, shape: /^(?:[1-9]\d?|[a-z])$/ },
  line: { signs: `${SMALL}_${DIGITS}`, shape: /^[a-z](?:_\d)?$/ },
  area: { signs: ALPHABET, shape: /^[A-Z]=/ },
  other: { signs: ALPHABET, shape: /[a-z]{3}|=/i },
};

const GREEK: Record<string, string> = { π: '\\pi ', θ: '\\theta ', α: '\\alpha ', β: '\\beta ' };

/** The likeliest kind and text together: the detector's guess at the kind settles `x` or `X`, a `°` settles the kind. */
export function transcribe(frames: readonly Float32Array[], { box, variants, confidence }: Sign): ReadText | undefined {
  const guesses = TEXT_KINDS.map((kind, index) => {
    const { label, likelihood, weakest } = bestPath(frames, FORMS[kind].signs);
    const prior = (variants[index] as number) + (kind === 'degree' || kind === 'length' ? 0.02 : 0.001);
    return { kind, label, weakest, odds: prior * likelihood * (FORMS[kind].shape.test(label) ? 1 : 1e-4) };
  });
  const { kind, label, weakest, odds } = guesses[
    indexOfLargest(guesses.map((guess) => guess.odds))
  ] as (typeof guesses)[0];
  const text = asLatex(label, kind);
  const share = odds / guesses.reduce((sum, guess) => sum + guess.odds, Number.MIN_VALUE);
  return text === '' ? undefined : { text, kind, box, confidence: Math.min(confidence, weakest, share) };
}

function bestPath(
  frames: readonly Float32Array[],
  signs: string,
): { label: string; likelihood: number; weakest: number } {
  const allowed = [...` ${signs}`].map((sign) => {
    const twins = [...(LOOK_ALIKES.find((group) => group.includes(sign)) ?? '')].filter(
      (twin) => !signs.includes(twin),
    );
    return { sign, indexes: [sign, ...twins].map((each) => ALPHABET.indexOf(each)) };
  });
  const written: { sign: string; chance: number }[] = [];
  let likelihood = 1;
  let previous = ' ';
  for (const frame of frames) {
    const chances = allowed.map(({ indexes }) => indexes.reduce((sum, index) => sum + (frame[index] as number), 0));
    const best = indexOfLargest(chances);
    const [sign, chance] = [(allowed[best] as { sign: string }).sign, chances[best] as number];
    likelihood *= chance;
    // A sign may come a frame early or late, so only other signs count against it.
    const amongSigns = chance / Math.max(1 - (chances[0] as number), chance);
    if (sign !== ' ' && sign !== previous) written.push({ sign, chance: amongSigns });
    previous = sign;
  }
  return {
    label: written.map(({ sign }) => sign).join(''),
    likelihood,
    weakest: Math.min(1, ...written.map(({ chance }) => chance)),
  };
}

function asLatex(label: string, kind: TextKind): string {
  if (kind === 'point' || kind === 'line') return label.replace('_', '');
  return label
    .replace(/[°§]/g, '')
    .replace(/^\(([^()]*)\)$/, '$1')
    .replace(/(\d),(?=\d{3})/g, '$1')
    .replace(/\.$/, '')
    .replace(/\{([^{}/]*)\/([^{}]*)\}?/g, '\\frac{$1}{$2}')
    .replace(/√([^}]*)\}?/g, '\\sqrt{$1}')
    .replace(/\^(\d)/g, '^{$1}')
    .replace(/[πθαβ]/g, (letter) => GREEK[letter] as string)
    .trim();
}
