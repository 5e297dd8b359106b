import { accountOf, isTooLarge } from '../audit/account/account.ts';
import { lacksSupport } from '../audit/account/entries.ts';
import { restsOnDraft } from '../audit/answers.ts';
import type { AuditCase } from '../audit/case.ts';
import { doubtfulKey } from '../audit/doubtful-key.ts';
import { missingGivens } from '../audit/gaps.ts';
import { count } from '../common/numbers.ts';
import { type Stated, statedIn } from '../compare/stated.ts';
import { literalEdit } from '../editing/edits.ts';
import { choiceWith, goldChoice, hasKey, judgeValue } from '../grading/value.ts';
import { hasOpening, numbersIn, walk } from '../language/term.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { choiceLetter } from '../problem/fields.ts';
import type { Formalization } from '../problem/formalization.ts';
import { programFor } from '../programs/from-proof.ts';
import { faultOfProgram } from '../programs/run.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { Verdict } from '../solver/verdict.ts';
import { NOTHING_READ } from '../vision/reading.ts';
import { diagramFor } from '../vision/with-question.ts';
import type { CleaningCase } from './case.ts';
import { type Proposal, proofIn, propose } from './proposal.ts';

/** For one problem that a person is looking at: cleaning's proposal, and another key or program where that is beyond doubt. */
export function suggestRepairs(problem: AuditCase & CleaningCase): Proposal[] {
  const verdict = solve(solverInput(problem.formalization));
  const ofFields = isTooLarge(problem.formalization)
    ? []
    : [givensRepair(problem, verdict), keyRepair(problem, verdict), programRepair(problem, verdict)];
  return [propose(problem, problem.key, verdict), ...ofFields].filter((repair) => repair !== undefined);
}

/** Cleaning withholds marked givens that lead away from the key. A person can add them, and then decide on the key. */
function givensRepair(problem: AuditCase, verdict: Verdict): Proposal | undefined {
  const missing = missingGivens(accountOf(problem).gaps);
  const doubt = doubtfulKey(problem, verdict, missing);
  const edits = missing.map((given) => ({ ...literalEdit(undefined, given), support: 'The diagram shows it.' }));
  return doubt && { edits, outcome: doubt.message, proof: [] };
}

function programRepair({ program, formalization, key }: AuditCase, verdict: Verdict): Proposal | undefined {
  const expression = program && faultOfProgram(program, key) && programFor({ formalization, operands: program });
  if (!program || !expression || faultOfProgram({ ...program, expression }, key)) return undefined;
  return {
    edits: [{ kind: 'program', program: expression, support: 'Its steps are those of the checked proof.' }],
    outcome: 'The program then runs to the key.',
    proof: proofIn(verdict),
  };
}

/**
 * Labels are wrong far more often than keys. A new key is therefore offered only where the parsers read every given and
 * the goal as the labels have them, and where their reading alone, without any label, proves the same value.
 */
function keyRepair(problem: AuditCase, verdict: Verdict): Proposal | undefined {
  const { key, formalization, text, reading } = problem;
  const choice = verdict.value === null || judgeValue(verdict.value, key) ? -1 : choiceWith(verdict.value, key);
  // The parsers would only repeat their own draft.
  if (restsOnDraft(problem, verdict)) return undefined;
  // The parsers write a region out, so only the question shows that one is meant.
  if (parseText(text).some((literal) => /Shaded|Shape/.test(literal))) return undefined;
  if (choice < 0 || choice === goldChoice(key) || !hasKey(key) || !isBeyondDoubt(formalization, verdict))
    return undefined;

  const { supports } = accountOf(problem);
  const used = verdict.usedLiterals;
  if (used.some((index) => lacksSupport(supports[index]))) return undefined;

  const read = preformalize(text, diagramFor(reading ?? NOTHING_READ, text));
  const second = solve(solverInput(read));
  const numbersRead = new Set(statedIn(read.literals).flatMap(({ term }) => numbersIn(term)));
  const hasUnread = (text.match(/\d*\.?\d+/g) ?? []).some((number) => !numbersRead.has(Number(number)));
  if (hasUnread || !isBeyondDoubt(read, second) || choiceWith(second.value as number, key) !== choice) return undefined;

  const support = `A checked proof gives choice ${choiceLetter(choice)}. The question and the picture, read without the labels, have each of its ${count(used.length, 'literal')} and prove the same.`;
  return {
    edits: [{ kind: 'answer', answer: choiceLetter(choice), support }],
    outcome: `The literals prove ${verdict.answer?.text}, which is choice ${choiceLetter(choice)}.`,
    proof: verdict.proof,
  };
}

/** Proved with nothing left open or guessed. Which region is shaded, and on which side a reflex angle lies, are read least surely. */
function isBeyondDoubt({ literals }: Formalization, { status, notes, clashingLiterals }: Verdict): boolean {
  const isOpen = ({ term }: Stated): boolean =>
    hasOpening(term) ||
    [...walk(term)].some(({ name }) => name === 'Shaded' || name === 'Shape') ||
    ([...walk(term)].some(({ name }) => name === 'MeasureOf') && numbersIn(term).some((number) => number > 180));
  return status === 'solved' && notes.length + clashingLiterals.length === 0 && !statedIn(literals).some(isOpen);
}
