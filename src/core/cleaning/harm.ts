import type { Gap, GapKind } from '../audit/account/entries.ts';
import { withProof } from '../audit/account/standing.ts';
import { findingsOf } from '../audit/audit.ts';
import type { FindingKind } from '../audit/kinds.ts';
import type { AnswerKey } from '../grading/value.ts';
import { hasDiagram } from '../problem/formalization.ts';
import type { Verdict } from '../solver/verdict.ts';
import { spoilsIncidence } from './incidences.ts';
import type { Mending } from './mending.ts';

export interface Solved {
  mending: Mending;
  verdict: Verdict;
}

/** What the page has and the labels lack, or have in the wrong place. */
const COUNTED: GapKind[] = ['clause', 'text', 'mark', 'name', 'keypoint', 'undrawn'];
/** These are about the book's own measures. They show once the labels give a value, however faithful those are. */
const OF_THE_BOOK: FindingKind[] = ['impossible-figure', 'rounded-whole-numbers', 'near-miss'];

/** Whether the labels would be worse in any respect: by a new warning, a new gap, a new assumption or a lost incidence. */
export function doesHarm(before: Solved, after: Solved, key: AnswerKey): boolean {
  if (spoilsIncidence(after.mending)) return true;
  const [was, is] = [gapsOf(before), gapsOf(after)];
  const rises = (kind: GapKind): boolean => amount(is, kind) > amount(was, kind);
  const wasOpen = before.verdict.status !== 'solved';
  const leavesOut = is.some(({ kind, edits }) => (kind === 'clause' || kind === 'mark') && edits[0]?.kind === 'add');
  if (rises('assumption') && (leavesOut || !wasOpen)) return true;
  // Where there were no labels, all of the page was one gap.
  const hadLabels = hasDiagram(before.mending.figure);
  if (hadLabels && (COUNTED.some(rises) || unfoundedIn(after) > unfoundedIn(before))) return true;

  const warnings = warningsOf(after, is, key).filter(({ kind }) => !(wasOpen && OF_THE_BOOK.includes(kind)));
  const earlier = warnings.length > 0 ? warningsOf(before, was, key) : [];
  return warnings.some(({ kind }) => amount(warnings, kind) > amount(earlier, kind));
}

function gapsOf({ mending, verdict }: Solved): Gap[] {
  return withProof(mending.account, verdict).gaps;
}

function amount<Kind>(items: readonly { kind: Kind }[], wanted: Kind): number {
  return items.filter(({ kind }) => kind === wanted).length;
}

/** The literals without support. Those of the question do not count if they may come from words that no parser reads. */
function unfoundedIn({ mending: { account, figure } }: Solved): number {
  const hasUnread = account.gaps.some(({ kind }) => kind === 'unread-clause' || kind === 'unchecked');
  const isUnread = account.gaps.some(({ kind }) => kind === 'unchecked');
  return figure.literals.filter(
    ({ origin }, index) =>
      account.supports[index]?.kind === 'unsupported' && !(origin === 'text' ? hasUnread : isUnread),
  ).length;
}

function warningsOf({ mending, verdict }: Solved, gaps: readonly Gap[], key: AnswerKey): { kind: FindingKind }[] {
  const { text, reading } = mending.problem;
  return findingsOf({ text, key, reading, formalization: mending.figure }, verdict, gaps).filter(
    ({ severity }) => severity !== 'note',
  );
}
