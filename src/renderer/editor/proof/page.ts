import type { ProblemPage } from '../../../core/narration/page.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import type { Problem } from '../../../core/problem/problem.ts';
import type { LiveAccount } from '../../state/account.ts';

/** The account may be a keystroke behind the proof, so its literals are matched to the solved ones by their text. */
export function pageOf({ text, choices }: Problem, solved: Formalization, live: LiveAccount['result']): ProblemPage {
  if (!live) return { text, choices, formalization: solved };
  const { account, figure } = live;
  const indexIn = ({ literals }: Formalization, literal: string | undefined): number =>
    literals.findIndex((each) => each.text === literal);
  const supports = solved.literals.map(
    (literal) => account.supports[indexIn(figure, literal.text)] ?? { kind: 'unchecked' as const, boxes: [] },
  );
  const items = account.items.map((item) => ({
    ...item,
    literals: item.literals.map((index) => indexIn(solved, figure.literals[index]?.text)),
  }));
  return { text, choices, formalization: solved, account: { ...account, supports, items } };
}
