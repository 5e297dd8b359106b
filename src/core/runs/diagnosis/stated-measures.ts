import { only } from '../../common/lists.ts';
import { withoutMarkup } from '../../grading/markup.ts';
import { numericValue } from '../../grading/written-number.ts';
import { constantValue } from '../../language/evaluate.ts';
import { parseLiteral } from '../../language/parse.ts';
import { type Term, walk } from '../../language/term.ts';
import { readQuestion } from '../../parsers/text/parse-text.ts';

const MOST_CHARACTERS = 40_000;
const LONGEST_CLAUSE = 300;

/** A place where a reply says that a quantity has a value. */
export interface StatedMeasure {
  from: number;
  to: number;
  /** As an argument of `Find`. */
  quantity: Term;
  value: number;
  /** How far the truth may be from the value as it is written. */
  rounding: number;
}

const SENTENCE = /(?:\\;|[^.\n;]|\.(?=\d))+/g;
/** What such a sentence states need not be meant as true. */
const UNASSERTED =
  /\b(?:if|suppose|supposing|assume|assuming|or|not|cannot|would|whether|try|option|choice|check)\b|n't|[?±≠]|\\(?:pm|ne)\b/i;
/** Names that the reply makes up mean something else in the figure. */
const NAMING = /\b(?:let|call|label|denote|name|draw|drop)\b/i;
const OPENER =
  /(?<!\\),(?!\d{3})|:\s|[⇒→∴∵]|\\(?:Rightarrow|implies|therefore|because|quad)\b|\b(?:since|because|so|thus|then|hence|therefore|from|together|given|gives?|giving|yields?|means|that|we (?:get|have|find|obtain|know))\b|\s\((?=[A-Za-z]{3,}[ )])|\s(?=(?:by|which|as)\b)/gi;
const SIGN = /[=≈]|\\approx\b|\b(?:is(?: equal to)?(?: about| approximately)?|equals|measures)\b/g;

/** In the order of the reply. What cannot be read for certain is passed over. */
export function statedMeasures(reply: string): StatedMeasure[] {
  const ownNames = new Set<string>();
  return [...reply.slice(0, MOST_CHARACTERS).matchAll(SENTENCE)].flatMap(({ 0: sentence, index }) => {
    if (NAMING.test(sentence))
      for (const [name] of sentence.matchAll(/(?<![A-Za-z\\])(?:[A-Z]+|[b-z])(?![A-Za-z])/g))
        if (name.length === 1 || /\b(?:label|call|name)\b/i.test(sentence))
          for (const letter of name) ownNames.add(letter);
    if (UNASSERTED.test(sentence)) return [];
    return clausesOf(sentence, index)
      .flatMap(({ text, from }) => readClause(text, from) ?? [])
      .filter(({ quantity }) => ![...walk(quantity)].some(({ name }) => ownNames.has(name)));
  });
}

function clausesOf(sentence: string, offset: number): { text: string; from: number }[] {
  const clauses: { text: string; from: number }[] = [];
  let from = 0;
  const cuts = [...sentence.matchAll(OPENER), ...sentence.matchAll(/\band\b/g)].sort((a, b) => a.index - b.index);
  for (const { 0: word, index } of cuts) {
    const text = sentence.slice(from, index);
    // In "the sum of AB and CD is 5" and "the distance from A to BC is 5", the end only looks like a clause.
    const isInside =
      /^(?:and|from|,)$/i.test(word) && /\b(?:of|between|distance|angles|sides)\b/i.test(text) && text.search(SIGN) < 0;
    if (isInside || index < from) continue;
    clauses.push({ text, from: offset + from });
    from = index + word.length;
  }
  return [...clauses, { text: sentence.slice(from), from: offset + from }];
}

/** Of a chain such as `AC = √(9 + 16) = 5`, the two ends count. */
function readClause(clause: string, offset: number): StatedMeasure | undefined {
  const sides =
    clause.length > LONGEST_CLAUSE ? [] : withoutMarkup(clause.replace(/^\s*(?:[-*•]\s|step \d+\W*)/i, '')).split(SIGN);
  const [first, last] = [sides[0], sides.at(-1)?.trim() ?? ''];
  const value = sides.length > 1 ? numericValue(last) : null;
  const said = value === null ? undefined : readQuestion(`${first} = 7919`);
  const equations = said?.unread.length === 0 ? said.literals.filter((literal) => literal.includes('7919')) : [];
  const [quantity, mark] = parseLiteral(only(equations) ?? '').term?.args ?? [];
  if (value === null || !quantity || mark?.name !== '7919' || constantValue(quantity) !== null) return undefined;
  const decimals = /\.(\d+)/.exec(last)?.[1]?.length ?? 0;
  const isRounded = decimals > 0 || /≈|approx|about/.test(clause);
  const from = offset + clause.length - clause.trimStart().length;
  return { from, to: offset + clause.trimEnd().length, quantity, value, rounding: isRounded ? 10 ** -decimals : 0 };
}
