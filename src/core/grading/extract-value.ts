import { FRACTION_SIGN, fractionAsLatex } from '../language/typeset.ts';
import type { AnswerPassage } from './extract-statements.ts';
import { withoutMarkup } from './markup.ts';
import { numericValue, UNIT, withDecimalDegrees } from './written-number.ts';

export interface StatedValue {
  text: string;
  value: number;
}

/** A piece of mathematics between words or relation signs. */
interface Formula {
  text: string;
  /** Null if it has an unknown in it. */
  value: number | null;
  /** The words and signs since the formula before. */
  lead: string;
}

const IRRATIONAL = String.raw`(?:\\sqrt ?\{ ?\d+ ?\}|√ ?\d+|\\pi\b|π)`;
const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
/** One side of a ratio, such as `3`, `\pi` or `2\sqrt{3}`. */
const PRODUCT = String.raw`(?<![\w.])(?:\d{1,12}(?:\.\d{1,12})?(?: ?${IRRATIONAL})?|${IRRATIONAL})`;
/** The letter in `(B) 18` and `D) 12`. */
const OPTION_LABEL = /^(?:(?:option|choice) )?\(?[A-E] ?[).:] ?(?=[-\d\\√π(])/i;
/** The same within a sentence, as in "is B (12)", "为B. 12" and "12 (B)". A comma would make it a point's place. */
const INNER_LABEL =
  /(?<=(?:\b(?:is|be|to|as)|[:是为為于於は는]) ?)(?:[A-E] ?\(([^(),]+)\)|\(?[A-E][).:,] ?(?=[-\d\\√π]))|(?<=[\d°}π] ?)\([A-E]\)/g;
const SPELLINGS: [RegExp, (found: string, ...parts: string[]) => string][] = [
  [/°|\\?%/g, () => ' '],
  [new RegExp(String.raw`(?<=[\d})π]|pi) *${UNIT}`, 'g'), () => ' units '],
  [/[−–]/g, () => '-'],
  [/(?<=(?<![\d.])\d{1,3}) (?=\d{3}(?![\d/]))/g, () => ''],
  [/\\(?:approx|simeq|sim)(?![a-z])|[≅≃]/g, () => '≈'],
  [/(?<=\d)\{,\}(?=\d)/g, () => ','],
  [/(?<![\d,.])(0|\d+(?=,(?:\d{1,2}|\d{4,})(?!\d))),(\d+)(?!\d|,\d)/g, (_, whole, part) => `${whole}.${part}`],
  [FRACTION_SIGN, fractionAsLatex],
  [/(?<=\d) (\d+)\/(\d+)/g, (_, top, bottom) => `\\frac{${top}}{${bottom}}`],
  [/\\[dt]?frac ?(\d) ?(\d)/g, (_, top, bottom) => `\\frac{${top}}{${bottom}}`],
  [/(?:the )?(?:square )?\broot (?:of )?(?=\d)|(?<![\\a-z])sqrt|根号/gi, () => '√'],
  [new RegExp(`(${PRODUCT}) ?: ?(${PRODUCT})`, 'g'), (_, top, bottom) => asQuotient(top, bottom)],
  [/(?<=\d) times (?=[\d√π\\])/g, () => '*'],
  [/(?<=\d) over (?=\d)/g, () => '/'],
  [
    new RegExp(String.raw`(?<=^|\bis )(?:${NUMBER_WORDS.join('|')})(?=\W*$| (?:degrees|${UNIT})\b)`, 'gi'),
    (word) => String(NUMBER_WORDS.indexOf(word.toLowerCase())),
  ],
];

/** `angle 1` and `b_2` are names, not numbers. */
const NAME = String.raw`(?:\\angle|∠|\b(?:[Aa]ngle|[Ss]tep|[Ff]igure|[Ee]quation|[Tt]heorem|[Pp]roblem|[Qq]uestion|[Pp]age)) ?\d+|\\[a-zA-Z]+|[A-Z]+(?![A-Z]?[a-z])|(?<![a-zA-Z'])(?:pi|sin|cos|tan|[b-z]|a(?! [a-z\d]))(?![a-zA-Z])|[α-ω]`;
const FORMULA = new RegExp(String.raw`(?:(?:${NAME}|\d{1,3}(?:,\d{3})+(?!\d)|\.?\d|[-+*/×·÷^_²√(){}[\]]) ?)+`, 'g');
/** Reasons and remarks, whose numbers are not the answer. */
const ASIDE =
  /\((?:[^()]*[a-z]{2} [^()]*|≈[^()]*)\)|(?<=\d[^=]*)\b(?:which|because|since|where|when|as(?! [^a-z]+(?:units|degrees)?\W*$)|(?<!be |is )given|rounded|to the nearest|to \w+ decimal)\b[^=≈]*?(?:$|(?=:)|(?=\bis\b(?<!which is)))|(?<=\d[^=]*)\b(?:because|since|where|when)\b.*/g;
const LINK =
  /(?:[=≈:是为為はー]|等[于於]|\b(?:is|are|be|equals?|equal to|measures|has|rounds to|get|gives(?: us)?|yields|obtain|leaves(?: us)?(?: with)?|(?:comes?|works?|turns?) out (?:to|as|at)|comes to|ha(?:s|ve)(?: an?)? (?:length|measure|area|perimeter|radius|value)|of|es|est|ist|é|è))(?: (?:approximately|about|roughly|around|exactly|also|indeed|therefore|thus|just|closest to))* ?$/i;
const HEDGE = /^(?:units |degrees )?,? ?or(?: approximately| about)?$/i;
const DENIAL = /\b(?:not|cannot|can't|none|no|neither|impossible)\b(?: \S+){0,2}$|不(?:是|为|等于)$/i;
/** A sentence with one of these denies, supposes, asks or repeats a given, so a number in it is not a result unless it is linked. */
const UNASSERTED =
  /\b(?:not|no|none|never|cannot|neither|unable|impossible|without|unclear|if|whether|unless|could|might|(?:would|I) need|I can|please|sorry|error|start|begin|recall|given that|know|shows?|try)\b|n['’]t\b|[<>≤≥≠]|\\[lgn]eq?\b|不[是能会會等为為]|[没沒若]|[无無]法|如果|是否/i;
/** What stands before a number that is worked with, that is a bound, or that the figure gives. */
const OPERAND =
  /\b(?:than|between|least|most|by|from|plus|minus|times|and|or|add|subtract|use|using|substitute|marked|labell?ed|the|an?|(?<!up |left )with|for|(?<!results? |resulting )in|on|(?<!turns )into)$|[大小][于於]$|[乘除加减]以?$/i;
/** How far an approximation may be from the exact form that it follows. */
const ROUNDING = 0.05;

export function valueIn({ text, kind }: AnswerPassage): StatedValue | null {
  // A dash before a formula that has its own delimiters, or before words, opens an item of a list.
  const stated = withDecimalDegrees(
    withoutMarkup(text.replace(/^- (?=[$*\p{L}]|\\[(a-z]|.*=)(?!\\(?:[dt]?frac|sqrt|pi)|π)/u, '')),
  );
  const unlabelled = stated.replace(OPTION_LABEL, '').replace(INNER_LABEL, ' $1 ');
  const plain = SPELLINGS.reduce((written, [form, usual]) => written.replace(form, usual), unlabelled);
  const sentence = plain.replace(/ +/g, ' ').replace(ASIDE, ' ');
  const formulas = formulasIn(sentence);
  const chains = chainsOf(formulas).filter((chain) => chain.some(({ text }) => /[\dπ]|pi/.test(text)));
  const isBare = (chain: Formula[]): boolean => chain[0] === formulas[0] && !/\p{L}{2}/u.test(chain[0]?.lead ?? '');
  const linked = chains.filter((chain) => chain.length > 1 || LINK.test(chain[0]?.lead ?? ''));
  const numeric = chains.filter((chain) => resultOf(chain) !== null);
  const opening = numeric.find(isBare);
  const isNearStart = (numeric[0]?.[0]?.lead ?? '').split(' ').length <= 2;
  const chain =
    kind === 'closing'
      ? closingChain(sentence, chains, linked, opening)
      : (opening ??
        linked.at(-1) ??
        (numeric.length === 1 && (kind === 'marked' || isNearStart) ? numeric[0] : undefined));
  const result = chain && resultOf(chain);
  if (!chain || !result || DENIAL.test(chain[0]?.lead ?? '')) return null;
  return isHedged(result, chains) ? null : result;
}

/**
 * No list holds every verb that leads to a result. So a closing sentence that asserts something also gives its only
 * number, or the one that it ends with, where no word such as "is" points to another.
 */
function closingChain(
  sentence: string,
  chains: Formula[][],
  linked: Formula[][],
  opening: Formula[] | undefined,
): Formula[] | undefined {
  if (chains.length === 1 && opening) return opening;
  const numeric = chains.filter((chain) => resultOf(chain) !== null);
  const [last, pointedTo] = [numeric.at(-1), linked.at(-1)];
  // "The sine of 30° comes out as 0.5" speaks of 30°, and does not give it.
  const isSpokenOf = pointedTo?.length === 1 && /\bof$/i.test(pointedTo[0]?.lead ?? '');
  const lead = last?.[0]?.lead ?? '';
  if (!last || (pointedTo && !isSpokenOf) || UNASSERTED.test(sentence) || OPERAND.test(lead)) return pointedTo;
  const rest = sentence.slice(sentence.lastIndexOf(last.at(-1)?.text ?? '') + (last.at(-1)?.text.length ?? 0));
  const isAtEnd = /^(?: ?units)?\W*$/.test(rest) && (!pointedTo || /\b(?:as|to|at|[a-z]+s)$/.test(lead));
  return numeric.length === 1 || isAtEnd ? last : pointedTo;
}

function formulasIn(text: string): Formula[] {
  const formulas: Formula[] = [];
  let from = 0;
  for (const match of text.matchAll(FORMULA)) {
    const written = withoutRestatement(balanced(match[0].trim()));
    if (!/[\p{L}\d]/u.test(written)) continue;
    formulas.push({ text: written, value: numericValue(written), lead: text.slice(from, match.index).trim() });
    from = match.index + match[0].length;
  }
  return formulas;
}

/** `4.24 (3√2)` is one number said twice, not a product. */
function withoutRestatement(formula: string): string {
  const [, first = '', second = ''] = /^([^()]+) \((.+)\)$/.exec(formula) ?? [];
  const [a, b] = [first, second].map(numericValue);
  return Math.abs((a ?? Number.NaN) - (b ?? Number.NaN)) <= ROUNDING ? first : formula;
}

function asQuotient(top: string, bottom: string): string {
  return /^[\d.]+$/.test(bottom) ? `${top}/${bottom}` : `${top}/(${bottom})`;
}

/** Drops the brackets that belong to the sentence. */
function balanced(formula: string): string {
  const text = formula.replace(/[ ([{]+$/, '');
  const surplus = text.split(/[([{]/).length - text.split(/[)\]}]/).length;
  const stray = surplus > 0 ? `^(?:[([{] ?){${surplus}}` : `(?: ?[)\\]}]){${-surplus}}$`;
  return text.replace(new RegExp(stray), '');
}

/** `x = 48/5 = 9.6` is one chain. */
function chainsOf(formulas: Formula[]): Formula[][] {
  const chains: Formula[][] = [];
  for (const formula of formulas) {
    const current = /^(?:units |degrees )?[=≈]$/.test(formula.lead) ? chains.at(-1) : undefined;
    if (current) current.push(formula);
    else chains.push([formula]);
  }
  return chains;
}

/** The end of the chain, but `8√3` rather than the `≈ 13.9` after it, which has lost digits. */
function resultOf(chain: Formula[]): StatedValue | null {
  const [before, last] = [chain.at(-2), chain.at(-1)];
  if (!last) return null;
  const isRounding =
    last.lead.endsWith('≈') &&
    last.text.includes('.') &&
    /sqrt|√|pi|π|frac|\//.test(before?.text ?? '') &&
    Math.abs((before?.value ?? Number.NaN) - (last.value ?? Number.NaN)) <= ROUNDING;
  const isTurnedRound = chain.length === 2 && /^(?:[a-z]|[A-Z]{2})$/.test(last.text);
  const { text, value } = before && (isRounding || isTurnedRound) ? before : last;
  return value === null ? null : { text, value };
}

/** "5 or 6" is no answer; "48/5 or 9.6" is one. */
function isHedged({ value }: StatedValue, chains: Formula[][]): boolean {
  return chains.some((chain, index) => {
    const pair = HEDGE.test(chain[0]?.lead ?? '') ? [chains[index - 1] ?? [], chain].map(resultOf) : [];
    const [first, second] = pair.map((each) => each?.value);
    if (first === undefined || second === undefined || (value !== first && value !== second)) return false;
    return Math.abs(first - second) > ROUNDING;
  });
}
