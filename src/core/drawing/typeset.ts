import { printMath } from '../language/math.ts';
import { INFIX, precedenceOf } from '../language/print.ts';
import { type Call, isCall, type Term } from '../language/term.ts';
import type { Text } from './diagram.ts';
import { bar, hasGlyphs, inkOf, type Lettering, letters, moved, row, solid, stacked } from './lettering.ts';
import type { Style } from './styles.ts';

type Typeface = Style['typeface'];

// Lengths are in ems, and y grows downwards.
const SMALL = 0.68;
const SUPERSCRIPT = { x: 0.03, y: -0.36 };
const SUBSCRIPT = { x: 0, y: 0.17 };
const FRACTION = { scale: 0.85, axis: -0.3, gap: 0.12, margin: 0.06 };
const RULE = 0.055;
const ROOT = { width: 0.55, gap: 0.12 };
/** Books print an angle's number a little smaller than a measure. */
const ANGLE_NUMBER = 0.88;

/** A point's or a line's name, with its index lowered. Undefined if the typeface lacks one of its characters. */
export function typesetName(name: string, typeface: Typeface): Lettering | undefined {
  const [, stem = '', index = '', primes = ''] = /^(.+?)(?:_?(\d+))?('*)$/.exec(name) ?? [];
  if (stem === '' || !hasGlyphs(stem, typeface)) return undefined;
  return row(
    letters(stem, typeface),
    moved(letters(index, typeface), SUBSCRIPT, SMALL),
    moved(letters('′'.repeat(primes.length), typeface), { x: 0.08, y: 0 }),
  );
}

/** Whether it is arithmetic on numbers and letters, which is all that a diagram prints. */
export function canTypeset(term: Term): boolean {
  if (term.kind === 'call') return INFIX.includes(term.name) && term.args.every(canTypeset);
  return term.kind === 'number' || hasGlyphs(printMath(term).text, 'serif');
}

export function typesetText({ value, role }: Text, typeface: Typeface): Lettering {
  const math = typeset(value, typeface);
  if (role === 'name') return moved(math, { x: 0, y: 0 }, /^\d/.test(value.name) ? ANGLE_NUMBER : 1);
  if (role === 'area') return row(letters('A = ', typeface), math);
  // A Greek letter stands for the whole measure, with its unit.
  if (role === 'length' || (value.kind === 'variable' && /^\p{Script=Greek}$/u.test(printMath(value).text)))
    return math;
  return row(
    isCall(value, 'Add', 'Sub', 'Neg', 'Div', 'Pow') ? bracketed(math, typeface) : math,
    letters('°', typeface),
  );
}

function typeset(term: Term, typeface: Typeface): Lettering {
  if (term.kind === 'call') return typesetCall(term, typeface);
  const { text } = printMath(term);
  return (/^\D/.test(text) && typesetName(text, typeface)) || letters(text, typeface);
}

function typesetCall(call: Call, typeface: Typeface): Lettering {
  const [first, second] = call.args as [Term, Term];
  const plain = (term: Term): Lettering => typeset(term, typeface);
  const sign = (text: string): Lettering => letters(text, typeface);
  const within = (term: Term, least: number): Lettering =>
    precedenceOf(term) < least ? bracketed(plain(term), typeface) : plain(term);
  const own = precedenceOf(call);
  switch (call.name) {
    case 'Add':
      if (isMixedNumber(call)) return row(plain(first), plain(second));
      return call.args.map(plain).reduce((sum, term) => row(sum, sign(' + '), term));
    case 'Sub':
      return row(plain(first), sign(' − '), within(second, own + 1));
    case 'Neg':
      return row(sign('−'), within(first, own + 1));
    case 'Mul':
      return row(
        ...call.args.flatMap((factor, at) => [
          sign(at > 0 && startsWithDigit(factor) ? ' · ' : ''),
          within(factor, own),
        ]),
      );
    case 'Div':
      return fraction(plain(first), plain(second));
    case 'Pow':
      return row(within(first, own + 1), moved(plain(second), SUPERSCRIPT, SMALL));
    default:
      return root(plain(first));
  }
}

/** The literals write 12⅗ as a sum. */
function isMixedNumber({ args: [whole, part, more] }: Call): boolean {
  if (more || !whole || !isCall(part, 'Div')) return false;
  const [above, below] = part.args as [Term, Term];
  return [whole, above, below].every(({ name }) => /^\d+$/.test(name)) && Number(above.name) < Number(below.name);
}

function startsWithDigit(term: Term): boolean {
  return isCall(term, 'Mul', 'Div', 'Pow') ? startsWithDigit(term.args[0] as Term) : term.kind === 'number';
}

function bracketed(inner: Lettering, typeface: Typeface): Lettering {
  return row(letters('(', typeface), inner, letters(')', typeface));
}

function fraction(above: Lettering, below: Lettering): Lettering {
  const { scale, axis, gap, margin } = FRACTION;
  const width = scale * Math.max(above.advance, below.advance) + 4 * margin;
  const centred = (part: Lettering, y: number): Lettering =>
    moved(part, { x: (width - scale * part.advance) / 2, y }, scale);
  const line = bar({ left: margin, right: width - margin, top: axis - RULE / 2, bottom: axis + RULE / 2 });
  const parts = [
    centred(above, axis - gap - scale * inkOf(above).bottom),
    centred(below, axis + gap - scale * inkOf(below).top),
  ];
  return { ...stacked(line, ...parts), advance: width };
}

function root(radicand: Lettering): Lettering {
  const ink = inkOf(radicand);
  const [top, bottom, right] = [ink.top - ROOT.gap, ink.bottom + RULE, ROOT.width + radicand.advance + RULE];
  const hook = bottom - 0.45;
  const outline = [
    [0.04, hook + 0.07],
    [0.17, hook],
    [0.31, bottom - 0.15],
    [0.48, top - RULE],
    [right, top - RULE],
    [right, top],
    [0.52, top],
    [0.32, bottom],
    [0.28, bottom],
    [0.11, hook + 0.08],
    [0.05, hook + 0.11],
  ] as const;
  return stacked(solid(outline.map(([x, y]) => ({ x, y }))), moved(radicand, { x: ROOT.width, y: 0 }));
}
