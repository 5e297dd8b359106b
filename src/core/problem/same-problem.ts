import { asksAlike, differsByTypo, givensOf, sharesMostWords } from './wording.ts';

/** What tells a problem without an id from others. A part that it lacks is empty. */
export interface Content {
  split: string;
  text: string;
  choices: string[];
  /** The right choice's text, or the right number. */
  key: string;
  /** Equal for equal pixels. */
  pixels: string;
  /** As the record names it, even if the file is missing. */
  imageName: string;
  /** Equal for records that are equal in every column. */
  record: string;
}

/** One way to know a row for a stored problem: both have the same `parts`, and pass the `test`. */
export interface MatchRule {
  parts(content: Content): unknown[];
  test?(stored: Content, row: Content): boolean;
  /** Several that agree in all this are copies of each other, and pair off in order. Otherwise each must be the only one. */
  pairsCopies?: true;
  /** A plain import takes such a row for a new problem. */
  isForUpdates?: true;
}

const picture = ({ pixels, imageName }: Content): string => pixels || imageName;

/** One has no picture to compare, and nothing says that it would be another. */
const lacksPicture = (a: Content, b: Content): boolean =>
  !(a.pixels && b.pixels) && (a.imageName === b.imageName || !picture(a) || !picture(b));

/** Unlike "Find x.", such a question says by itself which problem it is. */
const isSelfContained = ({ text }: Content): boolean => givensOf(text).filter((given) => /\d/.test(given)).length > 1;

const hasSameKey = (a: Content, b: Content): boolean => a.key !== '' && a.key === b.key;

function sharesChoices(a: Content, b: Content): boolean {
  const shared = a.choices.filter((choice) => b.choices.includes(choice)).length;
  return shared > 0 && 2 * shared >= Math.max(a.choices.length, b.choices.length);
}

function isReworded(a: Content, b: Content): boolean {
  if (!asksAlike(a.text, b.text)) return false;
  if (differsByTypo(a.text, b.text)) return true;
  if (a.key && b.key && a.key !== b.key) return false;
  return sharesMostWords(a.text, b.text) || (hasSameKey(a, b) && a.pixels !== '' && a.choices.length > 0);
}

/** The surest first. Each sees only what those before it have left. */
export const MATCH_RULES: MatchRule[] = [
  { parts: (each) => [each.record, picture(each)], pairsCopies: true },
  { parts: (each) => [each.text, each.choices, picture(each), each.key], pairsCopies: true },
  // The key was corrected, or left out.
  { parts: (each) => [each.text, each.choices, picture(each)] },
  // The picture was missing then, or is now.
  { parts: (each) => [each.record], test: lacksPicture, pairsCopies: true },
  {
    parts: (each) => [each.text, each.choices, each.key],
    test: (a, b) => lacksPicture(a, b) && (a.key !== '' || a.choices.length > 0 || isSelfContained(a)),
  },
  {
    parts: (each) => [each.text, each.choices],
    test: (a, b) => lacksPicture(a, b) && (a.choices.length > 0 || isSelfContained(a)),
  },
  // The choices were corrected, or left out.
  {
    parts: (each) => [each.text, picture(each)],
    test: (a, b) => a.pixels !== '' || isSelfContained(a) || (sharesChoices(a, b) && givensOf(a.text).length > 1),
  },
  { parts: (each) => [each.text], test: (a, b) => lacksPicture(a, b) && isSelfContained(a) },
  // The wording was corrected.
  { parts: (each) => [givensOf(each.text), each.choices, picture(each), each.key], test: isReworded },
  { parts: (each) => [givensOf(each.text), each.choices, picture(each)], test: isReworded },
  // The picture was drawn again.
  {
    parts: (each) => [each.text, each.choices, each.key],
    test: (a, b) => isSelfContained(a) || (hasSameKey(a, b) && a.imageName !== '' && a.imageName === b.imageName),
    isForUpdates: true,
  },
];

/** The pairs that a rule finds among rows and stored problems that agree in its parts. */
export function pairsBy<Stored extends Content, Row extends Content>(
  { test, pairsCopies }: MatchRule,
  stored: readonly Stored[],
  rows: readonly Row[],
): [Stored, Row][] {
  if (!pairsCopies && (stored.length > 1 || rows.length > 1)) return [];
  return rows.flatMap((row, index): [Stored, Row][] => {
    const problem = stored[index];
    return problem && (test?.(problem, row) ?? true) ? [[problem, row]] : [];
  });
}

/** A row that no rule placed may still be this problem, so adding it could store one problem twice. */
export function mayBeSame(stored: Content, row: Content): boolean {
  return (
    stored.text === row.text &&
    (row.choices.length === 0 || stored.choices.join('\n') === row.choices.join('\n')) &&
    (picture(stored) === picture(row) || !picture(row))
  );
}

/** Too little to move work on, unless something else says so too. */
export function resembles(stored: Content, row: Content): boolean {
  return stored.pixels && row.pixels
    ? stored.pixels === row.pixels
    : sharesMostWords(stored.text, row.text) &&
        (sharesChoices(stored, row) || hasSameKey(stored, row) || asksAlike(stored.text, row.text));
}
