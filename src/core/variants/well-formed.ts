import { corrected, lookUp } from '../parsers/text/lexicon.ts';

// The test errs on the strict side, since a question that is written anew loses only its voice.

const SENTENCE_END = /(?<=[.?])\s+(?![a-z]{2})/;
const WHOLE_SENTENCE = /^(?![a-z]{2}).*[^.\s]\s?[.?]$/s;
const ASKS = /\b(?:find|what|how|solve)\b/i;
/** What may stand before a request: a setting, a condition and a means. */
const LEAD =
  /^(?:(?:In|For|According to|Using) [^,=]*, )?(?:(?:If|Given|When) .*, )?(?:(?:use|refer to) [^,]* to )?(?=find|what|how|solve)/is;
const FORMULA = String.raw`(?:[^a-z.?\\]|\.\d|\\[a-z]+|\b[a-z]\b)+`;
const MEASURE =
  '(?:exact |total )?(?:value|length|measure|area|perimeter|circumference|radius|diameter|height|base|distance|ratio|sum|scale factor)';
const QUALIFIER = '(?:if|when|given|so that|in|to the nearest)';
/** It asks for a formula, such as `m∠A`, or for a measure by its name, and not for both at once. */
const WANTED = String.raw`(?:(?!\$?(?:\\angle|∠))${FORMULA}(?:(?<= )${QUALIFIER} |[.?]$)|the ${MEASURE}\b(?! of \$?m ?(?:\\|∠)))`;
const REQUEST = new RegExp(
  String.raw`^(?:(?:[Ff]ind|[Ss]olve for) ${WANTED}|(?=.*\?$)(?:[Ww]hat is ${WANTED}|[Hh]ow ))`,
  's',
);
const INSTRUCTION = /^(?:Round|Assume|Give|Leave|Write|Refer to) /;
/** A sentence that opens so is a fragment unless it goes on to ask. */
const DEPENDENT = /^(?:If|Given|When|Use) /;
/** The verb or the sign that makes words a clause. */
const PREDICATE =
  /\b(?:is|are|has|have|(?:bisect|intersect|meet|lie)s?)\b|[=∥⊥≅∼]|\\(?:parallel|perp|cong|sim)(?![a-z])/;
const PRESENT_TENSE = / [a-z]{3,}s /;

/** What a lost or untranslated symbol leaves behind. */
const BROKEN_NOTATION = [
  // A word stands for a sign, as in "angle A = 70" and "AB parallel CD".
  /(?<![\\a-z])(?:angle|arc) [A-Z\d']+ ?=|\b(?:[A-Z]+|[a-z]) +(?:parallel|perpendicular|congruent|similar) +(?!to\b)/,
  // A name has lost its sign, as in "in DEF", or a noun its name, as in "use parallelogram to find".
  /\b(?:[Ii]n|of|[Ff]or|[Ii]f|[Ff]ind) (?:[A-Z] ?){2}[A-Z](?! ?[A-Z])|\bIn [A-Z],/,
  /\b(?:[Ii]n|of|[Ff]or|[Uu]se) (?:circle|triangle|quadrilateral|parallelogram|rectangle|rhombus|square|trapezoid|kite)\b(?! [A-Z$\\])/,
  // No book prints these.
  /\\parallelogram|\bthe \\(?:triangle|odot|angle)|\d\.0(?!\d)|[a-z]\(|\( ?\)|scribed (?:in)?to\b/,
];

/** Whether a question is in whole English sentences, with its notation intact, and its statements lead up to one request. */
export function isWellFormed(question: string): boolean {
  const sentences = question.trim().split(SENTENCE_END);
  const at = sentences.findIndex((sentence) => ASKS.test(sentence));
  return (
    isRequest(sentences[at] ?? '') &&
    sentences.slice(0, at).every(isStatement) &&
    sentences.slice(at + 1).every((sentence) => INSTRUCTION.test(sentence)) &&
    sentences.every((sentence) => WHOLE_SENTENCE.test(sentence) && !isCommaSplice(sentence)) &&
    !BROKEN_NOTATION.some((fault) => fault.test(question)) &&
    !question.match(/(?<![\\A-Za-z])[a-z]+/g)?.some((word) => !lookUp(word) && corrected(word))
  );
}

const isRequest = (sentence: string): boolean => LEAD.test(sentence) && REQUEST.test(sentence.replace(LEAD, ''));

function isStatement(sentence: string): boolean {
  const hasVerb = PREDICATE.test(sentence) || PRESENT_TENSE.test(sentence);
  return INSTRUCTION.test(sentence) || (hasVerb && !DEPENDENT.test(sentence));
}

/** Several clauses in a row need a conjunction before the last. */
function isCommaSplice(sentence: string): boolean {
  const clauses = sentence.split(/, /).filter((part) => PREDICATE.test(part) && !/^(?:find|what|how) /.test(part));
  const last = clauses.at(-1) ?? '';
  const isJoined = /^(?:and|where|which|so|if) /.test(last) || last.slice(last.search(PREDICATE)).includes(' and ');
  return clauses.length > 1 && !isJoined;
}
