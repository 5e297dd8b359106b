import { getOrInsert } from '../common/lists.ts';
import { escapeLatex } from '../common/table.ts';
import { PREDICATES } from './predicates.ts';
import { precedenceOf } from './print.ts';
import { type Atom, type Call, isCall, type Term } from './term.ts';

const LATEX_SIGNS: Record<string, string> = {
  '∠': '\\angle ',
  '△': '\\triangle ',
  '⊙': '\\odot ',
  '▱': '\\text{parallelogram }',
  '∥': '\\parallel ',
  '⊥': '\\perp ',
  '≅': '\\cong ',
  '∼': '\\sim ',
  '−': '-',
  '½': '\\tfrac{1}{2}',
};
const GREEK: Record<string, string> = {
  alpha: 'α',
  beta: 'β',
  gamma: 'γ',
  delta: 'δ',
  theta: 'θ',
  phi: 'φ',
  lambda: 'λ',
  mu: 'μ',
  omega: 'ω',
  ell: 'ℓ',
};

/** As an exponent, it is a degree sign. */
export const DEGREES: Atom = { kind: 'label', name: '°', span: { from: 0, to: 0 } };

const isInDegrees = (term: Term): boolean => isCall(term, 'Pow') && term.args[1] === DEGREES;

/** Readable mathematics, such as `AB ⊥ CD`, as Unicode and as LaTeX without delimiters. */
export function printMath(term: Term): { text: string; latex: string } {
  return { text: show(term, false), latex: show(term, true) };
}

/** A point's or variable's name in LaTeX. */
function latexName(name: string): string {
  if (/^[A-Za-z]$/.test(name)) return name;
  if (Object.hasOwn(GREEK, name)) return `\\${name} `;
  const [, letter, index, primes] = /^([A-Za-z])_?(\d*)('*)$/.exec(name) ?? [];
  if (letter) return `${letter}${index ? `_{${index}}` : ''}${primes}`;
  return /^[\d.]+$/.test(name) ? name : `\\text{${escapeLatex(name)}}`;
}

function show(term: Term, latex: boolean): string {
  if (term.kind !== 'call') return showAtom(term, latex);
  return showNotation(term, latex) ?? fill(PREDICATES[term.name].reads, term.args, latex);
}

function showAtom({ kind, name }: Atom, latex: boolean): string {
  if (kind === 'pi') return latex ? '\\pi ' : 'π';
  if (kind === 'unresolved') return '?';
  if (latex) return latexName(name);
  return kind === 'variable' && Object.hasOwn(GREEK, name) ? (GREEK[name] as string) : name;
}

/** What a template cannot say: brackets, fractions, roots and marks over letters. */
function showNotation(call: Call, latex: boolean): string | undefined {
  const [first, second] = call.args as [Term, Term];
  const plain = (term: Term): string => show(term, latex);
  const tighterThan = (term: Term): string =>
    precedenceOf(term) > precedenceOf(call) ? plain(term) : `(${plain(term)})`;
  const asTightAs = (term: Term): string =>
    precedenceOf(term) >= precedenceOf(call) ? plain(term) : `(${plain(term)})`;
  const minus = latex ? '-' : '−';
  switch (call.name) {
    case 'Add':
      return call.args
        .map((arg, index) => (index > 0 && isCall(arg, 'Neg') ? `(${plain(arg)})` : plain(arg)))
        .join(' + ');
    case 'Sub':
      return `${plain(first)} ${minus} ${tighterThan(second)}`;
    case 'Neg':
      return minus + tighterThan(first);
    case 'Mul':
      return call.args.map(asTightAs).reduce((product, factor) => {
        const isLetter = /^[a-z](?![a-z∠ \\])/.test(factor);
        const canTouch = /^[\d.]+$/.test(product)
          ? isLetter || /^(?:[π√(]|\\(?:pi|sqrt))/.test(factor)
          : (isLetter && /^[\d.]*(?:π|\\pi )$/.test(product)) || (product.endsWith(')') && factor.startsWith('('));
        return product + (canTouch ? '' : latex ? ' \\cdot ' : ' · ') + factor;
      });
    case 'Div':
      return latex ? `\\frac{${plain(first)}}{${plain(second)}}` : `${asTightAs(first)}/${tighterThan(second)}`;
    case 'RatioOf':
      return `${tighterThan(first)} : ${tighterThan(second)}`;
    case 'HalfOf':
      return `${latex ? LATEX_SIGNS['½'] : '½'} ${tighterThan(first)}`;
    case 'Pow':
      return showPower(first, second, latex);
    case 'SqrtOf':
      return latex ? `\\sqrt{${plain(first)}}` : isCall(first) ? `√(${plain(first)})` : `√${plain(first)}`;
    case 'SinOf':
    case 'CosOf':
    case 'TanOf':
    case 'CotOf': {
      const angle = isCall(first, 'MeasureOf') ? (first.args[0] as Term) : first;
      const name = (latex ? '\\' : '') + call.name.slice(0, 3).toLowerCase();
      const isCompound = precedenceOf(angle) < precedenceOf(call) && !isInDegrees(angle);
      return isCompound ? `${name}(${plain(angle)})` : `${name} ${plain(angle)}`;
    }
    case 'IntersectAt':
      return call.args.length === 4 ? fill('{0} and {1} meet {2} at {3}', call.args, latex) : undefined;
    case 'Angle':
      return call.args.length === 2 ? fill('∠({,})', call.args, latex) : undefined;
    case 'Arc':
      return latex ? `\\overset{\\frown}{${fill('{*}', call.args, true)}}` : undefined;
    case 'MeasureOf':
      return isCall(first, 'Angle') ? undefined : `m${latex ? '\\,' : ' '}${plain(first)}`;
    case 'LengthOf':
      return isCall(first, 'Line') ? undefined : fill('length of {0}', call.args, latex);
    default:
      return undefined;
  }
}

function showPower(base: Term, exponent: Term, latex: boolean): string {
  const isBare = !isCall(base) || (isCall(base, 'LengthOf') && isCall(base.args[0], 'Line'));
  const below = isBare ? show(base, latex) : `(${show(base, latex)})`;
  if (exponent === DEGREES) return below + (latex ? '^\\circ' : '°');
  const above = show(exponent, latex);
  if (latex) return `${below}^{${above}}`;
  return below + (above === '2' ? '²' : isCall(exponent) ? `^(${above})` : `^${above}`);
}

/** Each template as its places, such as `{0}`, its runs of words, and its single signs. */
const PIECES = new Map<string, string[]>();

function fill(template: string, args: Term[], latex: boolean): string {
  let filled = '';
  for (const piece of getOrInsert(
    PIECES,
    template,
    () => template.match(/\{[\d*,]\}|[ a-z-]*[a-z]{2}[ a-z-]*|./g) ?? [],
  )) {
    if (piece === '{,}') filled += args.map((arg) => show(arg, latex)).join(', ');
    else if (piece === '{*}') {
      const isShort = args.every(
        (arg) => arg.kind === 'call' || arg.name.length === 1 || /^.(?:_?\d*)'*$/.test(arg.name),
      );
      filled += args.map((arg) => show(arg, latex)).join(isShort ? '' : latex ? '\\,' : ' ');
    } else if (piece.length === 3 && piece[0] === '{') {
      const arg = args[Number(piece[1])];
      filled += arg ? show(arg, latex) : '?';
    } else if (!latex) filled += piece;
    else filled += piece.length > 1 ? `\\text{${piece}}` : (LATEX_SIGNS[piece] ?? piece);
  }
  return filled;
}
