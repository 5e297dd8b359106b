import { decimal } from '../common/numbers.ts';
import { statedIn } from '../compare/stated.ts';
import {
  type AnswerKey,
  choiceNumbers,
  choiceWith,
  goldChoice,
  goldValue,
  judgeValue,
  saysTheSame,
} from '../grading/value.ts';
import { numericValue } from '../grading/written-number.ts';
import { hasOpening, isGoal } from '../language/term.ts';
import { choiceIndex, choiceLetter } from '../problem/fields.ts';
import type { Verdict } from '../solver/verdict.ts';
import { doubtsOf, withDoubts } from './account/doubts.ts';
import type { Account } from './account/entries.ts';
import { provesKey } from './account/standing.ts';
import type { AuditCase } from './case.ts';
import { type Finding, finding, listed } from './finding.ts';

/** A key that was worked out from rounded steps is off by about this share at most. */
const ROUNDING = 0.03;
const EXACTNESS = 0.002;

/** The key against the choices, and against what the literals prove. */
export function answerFindings(problem: AuditCase, verdict: Verdict): Finding[] {
  const disagreements = againstKey(problem, verdict).map((each) =>
    each.kind !== 'near-miss' && restsOnDraft(problem, verdict) ? againstDraft(each) : each,
  );
  return [...disagreements, ...unsolved(problem, verdict)];
}

export function restsOnDraft({ formalization, drafted = [] }: AuditCase, { usedLiterals }: Verdict): boolean {
  return usedLiterals.some((index) => drafted.includes(formalization.literals[index]?.text ?? ''));
}

function againstDraft({ message, literals, evidence }: Finding): Finding {
  const doubt = 'A machine wrote literals that the proof uses, and nobody has approved them, so check those first.';
  return finding('doubtful-draft', `${message} ${doubt}`, { literals, evidence });
}

/** A reached key bears out the literals of its proof, but not that the rest of the page was read. */
export function doubtFindings(problem: AuditCase, verdict: Verdict, account: Account): Finding[] {
  const { formalization, drafted = [], key } = problem;
  const { literals } = formalization;
  const isBorneOut = provesKey(verdict, key);
  if (verdict.status !== 'solved' || (isBorneOut && account.gaps.length === 0)) return [];
  const { doubts } = withDoubts(verdict, doubtsOf(account, literals, drafted), literals);
  const message = `The answer comes from a draft that may be misread. ${doubts.join(' ')}`;
  return doubts.length > 0 ? [finding('doubted', message, { severity: isBorneOut ? 'note' : undefined })] : [];
}

export function keyFindings(key: AnswerKey): Finding[] {
  return [...brokenKey(key), ...misvaluedKey(key), ...equalChoices(key)];
}

export function describeKey(key: AnswerKey): string {
  const value = decimal(goldValue(key));
  return key.answer === null ? value : `${key.answer} (${value})`;
}

function againstKey({ text, key, formalization }: AuditCase, verdict: Verdict): Finding[] {
  const { value, usedLiterals, notes } = verdict;
  const gold = goldValue(key);
  if (value === null || gold === null) return [];
  const mayRound = /\b(?:round|nearest|approximate|about|estimate)/i.test(text);
  const isAccepted = judgeValue(value, key);
  if (isAccepted && (mayRound || !missesExactKey(value, key))) return [];
  const more: Partial<Finding> = {
    literals: usedLiterals.flatMap((index) => formalization.literals[index]?.text ?? []),
    evidence: `${decimal(value)} ${describeKey(key)}`,
    severity: notes.some(({ kind }) => kind === 'assumed-layout') ? 'warning' : undefined,
  };
  const proved = `The literals prove ${decimal(value)}`;
  const against = `The key says ${describeKey(key)}.`;
  if (isAccepted) return [finding('near-miss', `${proved}. ${against}`, more)];
  const choice = choiceWith(value, key);
  if (choice >= 0 && choice !== goldChoice(key)) {
    return [finding('other-choice', `${proved}, which is choice ${choiceLetter(choice)}. ${against}`, more)];
  }
  if (mayRound && Math.round(value) === gold) return [];
  const isNear = Math.abs(value - gold) <= ROUNDING * Math.abs(gold) || Math.round(value) === gold;
  if (isNear && !Number.isInteger(value)) return [finding('near-miss', `${proved}. ${against}`, more)];
  return key.choices.length > 0 && choice < 0
    ? [finding('no-choice', `${proved}, which is none of the choices. ${against}`, more)]
    : [finding('wrong-value', `${proved}. ${against}`, more)];
}

/** Grading allows 1%, but a choice that is written without decimals is meant exactly. */
function missesExactKey(value: number, key: AnswerKey): boolean {
  const written = key.choices[goldChoice(key)] ?? '';
  const exact = written.includes('.') ? null : numericValue(written);
  return exact !== null && Math.abs(value - exact) > EXACTNESS * Math.abs(exact) + 1e-9;
}

function unsolved(
  { formalization, key }: AuditCase,
  { status, message, notes, openQuantities, determined, computed }: Verdict,
): Finding[] {
  const goals = statedIn(formalization.literals).filter(({ term }) => isGoal(term));
  const hasOtherFinding = notes.some(({ kind }) => kind === 'goal') || goals.some(({ term }) => hasOpening(term));
  if (status === 'solved' || status === 'inconsistent' || hasOtherFinding) return [];
  const literals = goals.map(({ text }) => text);
  const evidence = [...literals, ...openQuantities.map(({ text }) => text).sort()].join('\n');
  // The malformed literal has a finding of its own.
  if (status === 'invalid' && notes.some(({ kind }) => kind === 'malformed')) return [];
  const ofKey =
    computed === null || goldValue(key) === null
      ? ''
      : judgeValue(computed, key)
        ? ' That is the key.'
        : ` The key says ${describeKey(key)}.`;
  return [
    finding(determined === false && computed === null ? 'undetermined' : 'unsolved', message + ofKey, {
      literals,
      evidence,
    }),
  ];
}

function brokenKey(key: AnswerKey): Finding[] {
  const { answer, value, choices } = key;
  const choiceValues = choiceNumbers(key);
  if (choices.length === 0) return [];
  const index = choiceIndex(answer);
  if (answer !== null && choices[index] === undefined) {
    return [finding('broken-key', `The key is ${answer}, but the last choice is ${choiceLetter(choices.length - 1)}.`)];
  }
  const chosen = choiceValues[goldChoice(key)] ?? null;
  if (value === null || chosen === null || (answer === null && choiceValues.includes(null))) return [];
  if (judgeValue(value, { ...key, answer: choiceLetter(goldChoice(key)), value: null })) return [];
  const other = answer === null ? 'which is none of the choices' : `but its choice ${answer} is ${decimal(chosen)}`;
  const severity = Math.abs(value - chosen) <= ROUNDING * Math.abs(chosen) ? 'warning' : 'error';
  return [finding('broken-key', `The key's number is ${decimal(value)}, ${other}.`, { severity })];
}

/** Some sources store a number beside each choice, which the tools that read an export go by. */
function misvaluedKey(key: AnswerKey): Finding[] {
  const index = choiceIndex(key.answer);
  const [written, stored] = [numericValue(key.choices[index] ?? ''), key.choiceValues[index] ?? null];
  if (written === null || stored === null || Math.abs(written - stored) <= ROUNDING * Math.abs(written) + 0.005)
    return [];
  const message = `Choice ${key.answer}, the key, reads ${decimal(written)}, but the number stored for it is ${decimal(stored)}. Saving the question corrects it.`;
  return [finding('broken-key', message)];
}

function equalChoices(key: AnswerKey): Finding[] {
  const firstLike = (index: number): number =>
    key.choices.findIndex((choice, other) => other === index || saysTheSame(choice, key.choices[index] ?? ''));
  return [...Map.groupBy(key.choices.keys(), firstLike).values()]
    .filter((group) => group.length > 1)
    .map((group) => {
      const holdsKey = group.includes(goldChoice(key));
      const texts = [...new Set(group.map((index) => key.choices[index]))].join(' = ');
      const message = `Choices ${listed(group.map(choiceLetter))} are equal (${texts})${holdsKey ? ', and one is the key' : ''}.`;
      return finding('equal-choices', message, { severity: holdsKey ? 'warning' : 'note' });
    });
}
