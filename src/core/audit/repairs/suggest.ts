import { uniqueBy } from '../../common/lists.ts';
import { count } from '../../common/numbers.ts';
import { choiceWith, goldChoice, hasKey, judgeValue } from '../../grading/value.ts';
import { parseLiteral } from '../../language/parse.ts';
import { hasOpening, walk } from '../../language/term.ts';
import { preformalize } from '../../parsers/text/preformalize.ts';
import { choiceLetter } from '../../problem/fields.ts';
import type { Formalization } from '../../problem/formalization.ts';
import { solverInput } from '../../solver/input.ts';
import { solve } from '../../solver/solve.ts';
import type { Statement, Verdict } from '../../solver/verdict.ts';
import { NOTHING_READ } from '../../vision/reading.ts';
import { diagramFor } from '../../vision/with-question.ts';
import { isTooLarge } from '../audit.ts';
import { type AuditCase, keysAmong, type Stated, statedIn } from '../case.ts';
import { DrawnFigure } from '../drawn-figure.ts';
import { diagramEvidence, numbersIn, type ParserEvidence, questionEvidence } from '../parser-evidence.ts';
import { markCandidates, refitCandidates } from './from-keypoints.ts';
import { namingCandidates, parserCandidates, syntaxCandidates } from './from-parsers.ts';
import { applyRepair, describeRepair, type Repair, type RepairCandidate, STRONG } from './repair.ts';

const MAX_REPAIRS = 3;
const MAX_TRIALS = 60;
const TRIAL_TIMEOUT_MS = 1000;
/** Someone is waiting. Only a figure on which every trial runs long gets here. */
const TOTAL_MS = 8000;

/**
 * The best few edits that the question or the diagram supports and that leave the problem consistent and solved.
 * Candidates are made without the key. It only sorts them, and screens those with weak support.
 */
export function suggestRepairs(problem: AuditCase): Repair[] {
  const { formalization, key } = problem;
  if (isTooLarge(formalization)) return [];
  const before = solve(solverInput(formalization));
  const reaches = ({ value }: Verdict): boolean | null => (value === null ? null : judgeValue(value, key));
  const isSound = before.status === 'solved' && reaches(before) !== false && before.clashingLiterals.length === 0;
  const parserEvidence = [questionEvidence(problem), diagramEvidence(problem)].filter((each) => each !== undefined);
  const candidates = candidatesFor(problem, parserEvidence).filter(({ strength }) => !isSound || strength >= STRONG);

  const repairs: Repair[] = [];
  let spentMs = 0;
  for (const candidate of candidates.slice(0, MAX_TRIALS)) {
    if (spentMs > TOTAL_MS || repairs.filter(({ reachesKey }) => reachesKey).length >= MAX_REPAIRS) break;
    const after = solve(solverInput(applyRepair(formalization, candidate.edit)), { timeoutMs: TRIAL_TIMEOUT_MS });
    spentMs += after.ms;
    const reachesKey = reaches(after);
    if (after.status !== 'solved' || (before.status === 'solved' && after.clashingLiterals.length > 0 && !reachesKey))
      continue;
    const isNews = before.status !== 'solved' || after.value !== before.value;
    const isOffered = isSound
      ? !isNews && after.clashingLiterals.length <= before.clashingLiterals.length
      : reachesKey
        ? reaches(before) !== true || after.clashingLiterals.length === 0
        : isNews && candidate.strength >= STRONG && reaches(before) !== true;
    if (isOffered) repairs.push(proved(candidate, after, reachesKey));
  }
  const confirmed = repairs.filter(({ reachesKey }) => reachesKey !== false);
  const ranked = [...confirmed, ...keyRepair(problem, before, parserEvidence)].sort((a, b) => b.strength - a.strength);
  return (ranked.length > 0 ? ranked : repairs).slice(0, MAX_REPAIRS);
}

/** The best supported first, one of each that says the same. */
function candidatesFor(problem: AuditCase, parserEvidence: ParserEvidence[]): RepairCandidate[] {
  const { formalization } = problem;
  const drawnFigure = new DrawnFigure(problem);
  const keyOf = keysAmong(drawnFigure.stated);
  const suspects = drawnFigure.stated.filter((literal) => !isConfirmed(literal, parserEvidence));
  const all = [
    ...syntaxCandidates(formalization),
    ...parserEvidence.flatMap((evidence) => parserCandidates(problem, evidence)),
    ...namingCandidates(problem),
    ...(formalization.points.length > 0 ? refitCandidates(formalization, drawnFigure, suspects) : []),
    ...markCandidates(drawnFigure),
  ].sort((a, b) => b.strength - a.strength);
  return uniqueBy(all, ({ edit: { remove, add, place, rename } }) => {
    const term = add && parseLiteral(add.text).term;
    return JSON.stringify([remove?.text, term ? keyOf(term) : add?.text, place?.name, rename]);
  });
}

/** A parser reads the literal just as it stands. No parser speaks of incidences. */
function isConfirmed({ text, origin, term }: Stated, parserEvidence: ParserEvidence[]): boolean {
  const evidence = parserEvidence.find((each) => each.origin === origin);
  return !!evidence && !term.name.startsWith('PointLiesOn') && !evidence.unconfirmed.some((each) => each.text === text);
}

/**
 * Labels are wrong far more often than keys. A new key is therefore offered only where the parsers read every given and
 * the goal as the labels have them, and where their reading alone, without any label, proves the same value.
 */
function keyRepair(problem: AuditCase, verdict: Verdict, parserEvidence: ParserEvidence[]): Repair[] {
  const { key, formalization, text, reading } = problem;
  const choice = verdict.value === null || judgeValue(verdict.value, key) ? -1 : choiceWith(verdict.value, key);
  if (choice < 0 || choice === goldChoice(key) || !hasKey(key) || !isBeyondDoubt(formalization, verdict)) return [];

  const used = statedIn(verdict.usedLiterals.flatMap((index) => formalization.literals[index] ?? []));
  const isBorneOut = (literal: Stated): boolean =>
    literal.term.name.startsWith('PointLiesOn') || isConfirmed(literal, parserEvidence);
  if (!used.every(isBorneOut)) return [];

  const read = preformalize(text, diagramFor(reading ?? NOTHING_READ, text));
  const second = solve(solverInput(read), { timeoutMs: TRIAL_TIMEOUT_MS });
  const numbersRead = new Set(statedIn(read.literals).flatMap(({ term }) => numbersIn(term)));
  const hasUnread = (text.match(/\d*\.?\d+/g) ?? []).some((number) => !numbersRead.has(Number(number)));
  if (hasUnread || !isBeyondDoubt(read, second) || choiceWith(second.value as number, key) !== choice) return [];

  const support = `A checked proof gives choice ${choiceLetter(choice)}. The question and the picture, read without the labels, have each of its ${count(used.length, 'literal')} and prove the same.`;
  return [proved({ edit: { answer: choiceLetter(choice) }, source: 'proof', support, strength: 0.9 }, verdict, false)];
}

/** Proved with nothing left open or guessed. No parser sees which region is shaded, or on which side a reflex angle lies. */
function isBeyondDoubt({ literals }: Formalization, { status, notes, clashingLiterals }: Verdict): boolean {
  const isOpen = ({ term }: Stated): boolean =>
    hasOpening(term) ||
    [...walk(term)].some(({ name }) => name === 'Shaded' || name === 'Shape') ||
    ([...walk(term)].some(({ name }) => name === 'MeasureOf') && numbersIn(term).some((number) => number > 180));
  return status === 'solved' && notes.length + clashingLiterals.length === 0 && !statedIn(literals).some(isOpen);
}

function proved(candidate: RepairCandidate, { answer, proof }: Verdict, reachesKey: boolean | null): Repair {
  return { ...candidate, label: describeRepair(candidate.edit), answer: answer as Statement, proof, reachesKey };
}
