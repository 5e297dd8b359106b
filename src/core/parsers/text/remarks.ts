import { type TextToken, type Unit, wordingOf } from './tokens.ts';
import { isRadian } from './units.ts';

// Remarks that are known to say nothing of the figure. They may stand anywhere, so they go before the grammar reads.
// The patterns are in the lexicon's words: "figure" is also "diagram", "is" also "be", and "a" also "an".

const SIDE = '(?:below|above|(?:on|at|to) (?:the )?(?:right|left)|at right|alongside|beside|here|opposite)';
const PICTURE = `(?:(?:the|this) )?(?:(?:given|following|adjoining|adjacent|accompanying|attached) )?(?:figure|sketch|illustration|image|draw)(?: \\d(?= ,))?(?: shown)?(?: ${SIDE})?`;
const SHOWN = '(?:shown|pictured|illustrated|depicted)';
const PLACES = '(?:\\d+|one|two|three|four) (?:decimal places?|significant (?:figure|digits))';
const NEAREST = `(?:to the nearest (?:(?:tenth|hundredth|thousandth)(?: of a)?(?: UNIT)?|whole (?:number|UNIT)|integer|UNIT)|(?:correct |accurate )?to ${PLACES}|accurate to [\\d.]+(?: UNIT)?)`;
const ANSWER = '(?:(?:your|the) )?(?:answers?|results?)';
const FORM =
  '(?:in (?:simplest|simplified|lowest|exact) (?:radical )?(?:form|terms)|in terms of (?:pi|[a-z](?: and [a-z])?)|as a (?:decimal|mixed number|(?:common |simplified )?fraction)|in UNIT)';

const REMARKS = [
  `(?:as )?(?:is )?(?:${SHOWN}|seen|indicated) (?:in|on|by) ${PICTURE}`,
  `(?:as )?in ${PICTURE}(?! of| [A-Z]{4,} [,.]| [A-Z\\d] (?:[,.]|is|and))`,
  `(?:see|refer to|according to|use) ${PICTURE}(?= [.,)]|$| to find)`,
  `as (?:${SHOWN}|indicated)(?: ${SIDE})?`,
  `(?<!is )${SHOWN}(?: ${SIDE})?`,
  '(?<=(?:value of|find) [a-z] )(?:below|above)(?= [.,?]|$| to the nearest)',
  `(?:note (?:that|:) )?(?:(?:the |this )?figure |which )?(?:is )?not (?:necessarily )?(?:draw )?to scale`,
  '(?:the |this )?figure is draw to scale',
  `(?:(?:round|rounded|rounding|give(?= your| the answer)|find(?= your))(?: off)? (?:${ANSWER} |(?:the )?(?:side |angle )?measure )?)?${NEAREST}(?: ,)?(?: if necessary)?`,
  `(?:find|give|write|leave) ${ANSWER} ${FORM}`,
  `${FORM}(?! of)`,
  // "The shaded part on the left" is not all that is shaded.
  '(?<!(?:region|part|section|portion|area) )(?:on|at) the (?:right|left)(?= [.,?]|$)',
  `${ANSWER} (?:retains?|keeps?|reserves?) (?:pi|the (?:root|radical)(?: sign)?|${PLACES})`,
  '(?<=\\( )(?:[a-z]+ ){0,6}(?:seams?|joints?)(?: [a-z]+){0,6}(?= \\))',
  'on the (?:figure|plane)|in the plane',
  ', in UNIT(?= ,)',
  'in UNIT',
  '(?:use|using) (?:a calculator|a proportion|the given (?:area|information|measure))(?: to(?= find))?',
  'to find the problem|for the given information|at this time|holds true|unless otherwise stated',
];
const REMARK = new RegExp(`(?<=^| )(?:${REMARKS.join('|')})(?= |$)`, 'g');
/** Commas around a remark go with it where the phrase goes on after them. */
const GOES_ON = /^(?:of|to|so|is|by|into|has)$/;
const ASKS = /(?:^| )(?:find|what|how|which|give|round|rounded|answer|\?|\( \)|_+)(?: |$)/;

/** The tokens without remarks, and the unit that the answer is asked in. */
export function withoutRemarks(tokens: readonly TextToken[]): { tokens: TextToken[]; asked: Unit | undefined } {
  const isRemark = remarksAmong(tokens);
  const asked = askedUnit(tokens);
  // "All angles are in radians" changes every given, and so does "in metres" if the answer is in another unit.
  const changesGivens = (unit: Unit | undefined): boolean =>
    unit?.size !== asked?.size &&
    (unit?.of === 'angle' ? isRadian(unit) : !!unit?.size && asked?.of !== 'angle' && !!asked?.size);
  const kept = tokens.filter(({ unit }, at) => !isRemark[at] || changesGivens(unit));
  return { tokens: kept, asked };
}

function remarksAmong(tokens: readonly TextToken[]): boolean[] {
  const isRemark = tokens.map(() => false);
  let offset = 0;
  const tokenAt = new Map(
    tokens.map(({ text }, at) => {
      offset += text.length + 1;
      return [offset - text.length - 1, at];
    }),
  );
  for (const { 0: words, index } of wordingOf(tokens).matchAll(REMARK)) {
    const from = tokenAt.get(index) ?? 0;
    const to = from + words.split(' ').length;
    const [before, after] = [tokens[from - 1]?.text, tokens[to]?.text];
    const goesOn = after === ',' && GOES_ON.test(tokens[to + 1]?.text ?? '');
    const isEnclosed = before === '(' && after === ')';
    isRemark.fill(true, from - Number(isEnclosed || (goesOn && before === ',')), to + Number(isEnclosed || goesOn));
  }
  return isRemark;
}

/** The last unit without a number in a sentence that asks, or in the last sentence. */
function askedUnit(tokens: readonly TextToken[]): Unit | undefined {
  const last = tokens.findLastIndex(
    ({ unit }, at) =>
      unit &&
      (/^(?:in|many|nearest|of|a|whole|_+)$/.test(tokens[at - 1]?.text ?? '') ||
        (tokens[at - 2]?.text === '(' && tokens[at - 1]?.text === ')')),
  );
  if (last < 0) return undefined;
  const start = tokens.findLastIndex(({ text }, at) => at < last && text === '.');
  const end = tokens.findIndex(({ text }, at) => at > last && text === '.');
  const isLast = end < 0 || end === tokens.length - 1;
  return isLast || ASKS.test(wordingOf(tokens.slice(start + 1, end))) ? tokens[last]?.unit : undefined;
}
