// A reply often repeats the question's options: to refuse them all, to hedge, or before it picks one. No item of such a
// list is an answer, whatever is said around it, so the list is taken out before anything is read.

/** Takes the place of a list that was removed. */
export const OPTION_LIST = '⟦…⟧';

/** A capital on its own, with the marks that make it a label, as in `(A)`, `A.` and `option A`. */
const LABEL = /(?:\b(?:[Oo]ption|[Cc]hoice) |[选選][项項] ?)?(?:(\()|(?<![\w∠△\\'^{]))([A-E])(?![\w'])([).:]?)/g;
const JOINING_WORD = String.raw`(?:\b(?:or|and|nor)\b|或者?|和|与|还是)`;
const SEPARATOR = `(?:[,;/\\n]|${JOINING_WORD})`;
/** Spaces, bullets and the markup around an item. */
const PADDING = String.raw`(?:[ *$•}-]|\\[()]|\\text(?:bf)?\{)*`;
const NUMBER_PART = String.raw`(?:\d{1,12}(?:\.\d{1,12})?(?!\d|\.\d)|\\(?:[dt]?frac|sqrt|pi|circ)|[√π°²/^{}])`;
const NUMBER = String.raw`(?:\$|\\\( ?)?-?(?=[\d\\√π])${NUMBER_PART}(?: ?${NUMBER_PART}){0,16}(?:\$| ?\\\))?(?: ?(?:[cmk]?m|ft|in|units|degrees|厘米|米|度)(?![a-z])²?)?`;

const ONLY_SEPARATORS = new RegExp(`^${PADDING}(?:${SEPARATOR}${PADDING}){0,3}$`);
const ENDS_IN_SEPARATOR = new RegExp(`${SEPARATOR}${PADDING}$`);
const BEGINS_WITH_SEPARATOR = new RegExp(`^${PADDING}${SEPARATOR}`);
const JOINED = new RegExp(`${JOINING_WORD}|/`);
const VALUE_AFTER = new RegExp(String.raw`^[ *}]{0,4}(?:\([^()\n]{1,30}\)|(?:[A-Za-z]{1,2} ?= ?)?${NUMBER})\**`);
const VALUE_BEFORE = new RegExp(`${NUMBER} ?$`);
const WORD = /(?<![\\a-z])(?!or\b|and\b|nor\b|units|degrees)[a-z]{3}|(?![或者和与还厘米度])\p{Script=Han}/iu;
/** An item with one of these words judges its option, so it is not part of a list that merely repeats the options. */
const VERDICT = /\b(?:is|are|would|correct|incorrect|wrong|because|so|thus)\b|[✓✔✅✗❌]|正确|错|不|符合/i;
const LONGEST_ITEM = 60;
const VALUES = new RegExp(
  String.raw`(?<![\w.{/^\\√])${NUMBER}(?:, ${NUMBER}){1,4}(?:,? ?${JOINING_WORD} ?|, )${NUMBER}`,
  'g',
);

interface Label {
  letter: string;
  /** What stands on either side of the letter, such as `()` or `.`. It is empty for a bare letter. */
  marks: string;
  from: number;
  to: number;
  /** The text since the label before. */
  gap: string;
}

export function withoutOptionLists(text: string): string {
  let [kept, from] = ['', 0];
  for (const list of runsOfLabels(text).filter(isList)) {
    const [first, second, last] = [list[0], list[1], list.at(-1)] as [Label, Label, Label];
    const hasValues = !ONLY_SEPARATORS.test(second.gap);
    const areValuesFirst = hasValues && BEGINS_WITH_SEPARATOR.test(second.gap) && !ENDS_IN_SEPARATOR.test(second.gap);
    const before =
      areValuesFirst && VALUE_BEFORE.exec(text.slice(Math.max(from, first.from - LONGEST_ITEM), first.from));
    // The full stop after the last of several bare letters ends the sentence.
    const end = last.to - (first.marks === '' && last.marks === '.' ? 1 : 0);
    const after = hasValues && !areValuesFirst && VALUE_AFTER.exec(text.slice(end, end + LONGEST_ITEM));
    kept += `${text.slice(from, first.from - (before ? before[0].length : 0))}${OPTION_LIST}`;
    from = end + (after ? after[0].length : 0);
  }
  return (kept + text.slice(from)).replace(VALUES, OPTION_LIST);
}

/** Labels in the alphabet's order, with no more than an option's text between each and the next. */
function runsOfLabels(text: string): Label[][] {
  const runs: Label[][] = [];
  for (const { 0: written, 1: opening = '', 2: letter = '', 3: closing = '', index } of text.matchAll(LABEL)) {
    const run = runs.at(-1) ?? [];
    const previous = run.at(-1);
    const marks = closing === ')' ? opening + closing : closing;
    const to = index + written.length;
    const label = { letter, marks, from: index, to, gap: text.slice(previous?.to ?? 0, index) };
    if (previous && follows(label, previous)) run.push(label);
    else runs.push([label]);
  }
  return runs;
}

function follows({ letter, marks, gap }: Label, previous: Label): boolean {
  const isInOrder = letter > previous.letter || (letter !== previous.letter && /(?:\bor|或者?) ?$/.test(gap));
  if (!isInOrder || gap.length > LONGEST_ITEM || VERDICT.test(gap.replaceAll('还是', ''))) return false;
  if (previous.marks === '') {
    const between = gap.replace(/^ ?\([^()]*\)/, '');
    return between.trim() !== '' && !between.includes('\n') && ONLY_SEPARATORS.test(between);
  }
  const isEndOfSentence = previous.marks === '.' && ONLY_SEPARATORS.test(gap);
  return (
    marks === previous.marks &&
    !isEndOfSentence &&
    (!WORD.test(gap) || ENDS_IN_SEPARATOR.test(gap) || (marks === '()' && !/[,.;] /.test(gap)))
  );
}

/** Two labels near each other may be a choice and a remark on another option, unless "or" or "and" joins them. */
function isList([, second, ...more]: Label[]): boolean {
  return (
    more.length > 0 ||
    (second !== undefined && JOINED.test(second.gap) && !second.gap.includes(', and') && !WORD.test(second.gap))
  );
}
