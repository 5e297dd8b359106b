import { lookUp } from './lexicon.ts';
import type { TextToken } from './tokens.ts';

/** Common English words that are no words of its neighbours, as "in", "a" and "triangle" are. */
const ENGLISH =
  /^(?:the|of|is|are|and|find|what|how|if|then|with|that|to|which|has|have|at|shown|given|let|from|each|its|not|solve|compute|calculate|evaluate|prove|when|where|by|through)$/;
/** Greek letters are left out, since mathematics uses them. */
const OTHER_SCRIPT = /^(?![\p{Script=Latin}\p{Script=Greek}\p{Script=Common}])\p{L}/u;
/** Fewer unknown words than this may be the things of a terse story. */
const LEAST_UNKNOWN = 3;
/** English prose has far fewer unknown words than this for each common one. */
const UNKNOWN_PER_COMMON = 6;

/** Whether the text is in another language. Its formulas cannot be read alone, since its words may deny them. */
export function isForeign(tokens: readonly TextToken[]): boolean {
  const words = tokens.filter(({ kind }) => kind === 'word').map(({ written }) => written.toLowerCase());
  const common = words.filter((word) => ENGLISH.test(word)).length;
  const unknown = [...new Set(words)].filter(
    (word) => /^\p{L}+$/u.test(word) && !ENGLISH.test(word) && !lookUp(word),
  ).length;
  return (
    words.filter((word) => OTHER_SCRIPT.test(word)).length > common ||
    (unknown >= LEAST_UNKNOWN && unknown > UNKNOWN_PER_COMMON * common)
  );
}
