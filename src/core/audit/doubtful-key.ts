import { isMalformed } from '../compare/stated.ts';
import { choiceWith, goldChoice, judgeValue } from '../grading/value.ts';
import { pointsIn } from '../language/rename.ts';
import { choiceLetter } from '../problem/fields.ts';
import type { Literal } from '../problem/formalization.ts';
import { solverInput } from '../solver/input.ts';
import { quoted } from '../solver/reading/entries.ts';
import { solve } from '../solver/solve.ts';
import type { Verdict } from '../solver/verdict.ts';
import { describeKey, restsOnDraft } from './answers.ts';
import type { AuditCase } from './case.ts';
import { type Finding, finding, listed } from './finding.ts';

/**
 * For labels that leave the goal open: the key is in doubt if the `missing` givens, which the page has, would prove
 * another choice. The rest of the proof must be a person's labels, or the parser would be its own witness.
 */
export function doubtfulKey(problem: AuditCase, before: Verdict, missing: readonly Literal[]): Finding | undefined {
  const { formalization, key } = problem;
  const isOpen = before.status === 'unsolved' && !formalization.literals.some(isMalformed);
  if (!isOpen || missing.length === 0 || goldChoice(key) < 0) return undefined;
  const literals = [...formalization.literals, ...missing];
  const after = solve(solverInput({ ...formalization, literals }));
  const choice =
    after.status === 'solved' && after.value !== null && !judgeValue(after.value, key)
      ? choiceWith(after.value, key)
      : -1;
  const needed = after.usedLiterals.flatMap((index) => missing[index - formalization.literals.length]?.text ?? []);
  if (choice < 0 || choice === goldChoice(key) || needed.length === 0 || restsOnDraft(problem, after)) return undefined;
  const message = `The page has ${listed(needed.map(quoted))}, which no literal says. With that, the literals prove ${after.answer?.text}, which is choice ${choiceLetter(choice)}. The key says ${describeKey(key)}.`;
  return finding('doubtful-key', message, { points: [...new Set(needed.flatMap(pointsIn))] });
}
