import { isTooLarge } from '../audit/audit.ts';
import { type AuditCase, type Stated, statedIn } from '../audit/case.ts';
import { diagramEvidence, numbersIn, type ParserEvidence, questionEvidence } from '../audit/parser-evidence.ts';
import { count } from '../common/numbers.ts';
import { applyEdits, describeEdits } from '../editing/edits.ts';
import { choiceWith, goldChoice, hasKey, judgeValue } from '../grading/value.ts';
import { hasOpening, walk } from '../language/term.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { choiceLetter } from '../problem/fields.ts';
import type { Formalization } from '../problem/formalization.ts';
import { programFor } from '../programs/from-proof.ts';
import { faultOfProgram } from '../programs/run.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { ProofStep, Verdict } from '../solver/verdict.ts';
import { NOTHING_READ } from '../vision/reading.ts';
import { diagramFor } from '../vision/with-question.ts';
import type { CleaningCase, SupportedEdit } from './case.ts';
import { propose } from './proposal.ts';
/** Whatever is on offer for one problem that a person is looking at. */
export interface Repair {
  edits: SupportedEdit[];
  label: string;
  outcome: string;
  proof: ProofStep[];
}

/** Cleaning's proposal, and another key where the evidence for that is beyond doubt. */
export function suggestRepairs(problem: AuditCase & CleaningCase): Repair[] {
  const { key, formalization, text, reading, others } = problem;
  const proposal = propose({ text, formalization, reading, others }, key);
  const offers = [
    ...(proposal ? [proposal] : []),
    ...(isTooLarge(formalization) ? [] : [...keyRepair(problem), ...programRepair(problem)]),
  ];
  return offers.map(({ edits, outcome }) => {
    const { status, proof } = solve(solverInput(applyEdits(formalization, edits)));
    return { edits, label: describeEdits(edits), outcome, proof: status === 'solved' ? proof : [] };
  });
}

function programRepair({ program, formalization, key }: AuditCase): Pick<Repair, 'edits' | 'outcome'>[] {
  const expression = program && faultOfProgram(program, key) && programFor({ formalization, operands: program });
  if (!program || !expression || faultOfProgram({ ...program, expression }, key)) return [];
  return [
    {
      edits: [{ program: expression, support: 'Its steps are those of the checked proof.' }],
      outcome: 'The program then runs to the key.',
    },
  ];
}

/**
 * Labels are wrong far more often than keys. A new key is therefore offered only where the parsers read every given and
 * the goal as the labels have them, and where their reading alone, without any label, proves the same value.
 */
function keyRepair(problem: AuditCase): Pick<Repair, 'edits' | 'outcome'>[] {
  const { key, formalization, text, reading } = problem;
  const verdict = solve(solverInput(formalization));
  const choice = verdict.value === null || judgeValue(verdict.value, key) ? -1 : choiceWith(verdict.value, key);
  // The parsers write a region out, so only the question shows that one is meant.
  if (parseText(text).some((literal) => /Shaded|Shape/.test(literal))) return [];
  if (choice < 0 || choice === goldChoice(key) || !hasKey(key) || !isBeyondDoubt(formalization, verdict)) return [];

  const parserEvidence = [questionEvidence(problem), diagramEvidence(problem)].filter((each) => each !== undefined);
  const used = statedIn(verdict.usedLiterals.flatMap((index) => formalization.literals[index] ?? []));
  const isBorneOut = (literal: Stated): boolean =>
    literal.term.name.startsWith('PointLiesOn') || isConfirmed(literal, parserEvidence);
  if (!used.every(isBorneOut)) return [];

  const read = preformalize(text, diagramFor(reading ?? NOTHING_READ, text));
  const second = solve(solverInput(read));
  const numbersRead = new Set(statedIn(read.literals).flatMap(({ term }) => numbersIn(term)));
  const hasUnread = (text.match(/\d*\.?\d+/g) ?? []).some((number) => !numbersRead.has(Number(number)));
  if (hasUnread || !isBeyondDoubt(read, second) || choiceWith(second.value as number, key) !== choice) return [];

  const support = `A checked proof gives choice ${choiceLetter(choice)}. The question and the picture, read without the labels, have each of its ${count(used.length, 'literal')} and prove the same.`;
  return [
    {
      edits: [{ answer: choiceLetter(choice), support }],
      outcome: `The literals prove ${verdict.answer?.text}, which is choice ${choiceLetter(choice)}.`,
    },
  ];
}

/** Proved with nothing left open or guessed. Which region is shaded, and on which side a reflex angle lies, are read least surely. */
function isBeyondDoubt({ literals }: Formalization, { status, notes, clashingLiterals }: Verdict): boolean {
  const isOpen = ({ term }: Stated): boolean =>
    hasOpening(term) ||
    [...walk(term)].some(({ name }) => name === 'Shaded' || name === 'Shape') ||
    ([...walk(term)].some(({ name }) => name === 'MeasureOf') && numbersIn(term).some((number) => number > 180));
  return status === 'solved' && notes.length + clashingLiterals.length === 0 && !statedIn(literals).some(isOpen);
}

function isConfirmed({ text, origin, term }: Stated, parserEvidence: ParserEvidence[]): boolean {
  const evidence = parserEvidence.find((each) => each.origin === origin);
  return !!evidence && !term.name.startsWith('PointLiesOn') && !evidence.unconfirmed.some((each) => each.text === text);
}
