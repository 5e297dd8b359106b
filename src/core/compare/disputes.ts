import { type LiteralDifference, literalDifference } from './differences.ts';
import type { Fact } from './facts.ts';

/**
 * From this confidence on, the diagram parser is usually right where it contradicts a label. Below it, the label is
 * right at least as often. docs/benchmarks.md has the counts.
 */
export const OVERRULES_FROM = 0.9;

/**
 * Leaves out the parser's side of each dispute that it is unsure of. Values are shared out among the parts together, so
 * one unsure owner puts every difference about those values in doubt. The labels' side stays, as merely not seen.
 */
export function withoutWeakDisputes(
  differences: readonly LiteralDifference[],
  confidenceIn: (read: Fact) => number,
): LiteralDifference[] {
  const disputed = new Set(differences.flatMap(({ ours }) => (ours?.origin === 'diagram' && ours.value) || []));
  const valuesIn = ({ ours, theirs }: LiteralDifference): string[] => [ours?.value ?? [], theirs?.value ?? []].flat();
  const isWeak = ({ ours, theirs }: LiteralDifference): boolean =>
    theirs?.origin === 'diagram' &&
    theirs.value !== undefined &&
    (ours !== undefined || disputed.has(theirs.value)) &&
    confidenceIn(theirs) < OVERRULES_FROM;
  const doubted = new Set(differences.filter(isWeak).flatMap(valuesIn));
  return differences.flatMap((each) => {
    if (each.theirs?.origin !== 'diagram' || !valuesIn(each).some((value) => doubted.has(value))) return each;
    return each.ours ? literalDifference(each.ours, undefined) : [];
  });
}
