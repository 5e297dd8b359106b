import { outcomeOf } from '../../grading/outcome.ts';
import { type AnswerKey, judgeValue } from '../../grading/value.ts';
import { parseLiteral } from '../../language/parse.ts';
import { parseText } from '../../parsers/text/parse-text.ts';
import { type Formalization, literalTexts } from '../../problem/formalization.ts';
import { solverInput } from '../../solver/input.ts';
import { solve } from '../../solver/solve.ts';
import type { SolverInput, Verdict } from '../../solver/verdict.ts';
import { isMalformed, readLiterals } from '../formalizer/read-literals.ts';
import type { Cause } from './causes.ts';
import { type FalseMeasure, firstFalseMeasure } from './false-measure.ts';
import { inOwnNames } from './own-names.ts';
export interface WrongAnswer {
  key: AnswerKey;
  question: string;
  /** The problem's labels, which also lend their figure to a policy's description. */
  labels: Formalization;
  /** A stored formalization, or a policy's output. `isAnnotated` says that the policy saw the keypoints' names. */
  description: Formalization | { text: string; isAnnotated: boolean } | undefined;
  reply: string;
  /** Whether the labels prove the key, where that is known already. */
  isProved?: boolean;
}

export interface Explanation {
  cause: Cause;
  /** The solver's words on a faulty description. */
  detail?: string;
  falseMeasure?: FalseMeasure;
}

export function provesKey({ key, labels }: Pick<WrongAnswer, 'key' | 'labels'>): boolean {
  return outcomeOf(solve(solverInput(labels)), key) === 'right';
}

/** The key only judges what the solver found. Measures are checked on the description's figure if that is sound, else on the labels'. */
export function explainWrongAnswer(wrong: WrongAnswer): Explanation {
  const { sound, ...explanation } = judgeDescription(wrong);
  const figure = sound ?? ((wrong.isProved ?? provesKey(wrong)) ? solverInput(wrong.labels) : undefined);
  return { ...explanation, falseMeasure: figure && firstFalseMeasure(wrong.reply, figure) };
}

function judgeDescription({ key, question, labels, description }: WrongAnswer): Explanation & { sound?: SolverInput } {
  if (!description) return { cause: 'unaided' };
  const isStored = 'literals' in description;
  const written = isStored ? literalTexts(description) : readLiterals(description.text);
  const own = written.length > 0 || isStored ? written : parseText(description.text);
  // The reasoner has the question too, so a description need not repeat it.
  const hasGoal = (literals: string[]): boolean =>
    literals.some((literal) => /^(?:Find|Prove)$/.test(parseLiteral(literal).term?.name ?? ''));
  const asked = parseText(question).filter(
    (literal) => !hasGoal(own) || !(hasGoal([literal]) || literal.includes('$')),
  );
  // A policy that did not see the keypoints' names may have given them to other points, so it is also tried bare.
  const knowsNames = isStored || description.isAnnotated;
  const lent = knowsNames ? labels : (inOwnNames({ truth: labels, literals: own, question }) ?? labels);
  const figure = solverInput(isStored ? description : lent);
  const readings = (literals: string[]): SolverInput[] => [
    { ...figure, literals },
    ...(knowsNames ? [] : [{ literals, points: [], lines: [], circles: [] }]),
  ];

  let verdict: Verdict | undefined;
  for (const literals of hasGoal(own) ? [own, [...own, ...asked]] : [[...own, ...asked]]) {
    verdict = undefined;
    for (const input of readings(literals)) {
      const tried = solve(input, { isTrial: true });
      // The bare literals say less, so their verdict counts only if the figure contradicts them, or they prove more.
      if (!verdict || verdict.status === 'inconsistent' || tried.status === 'solved') verdict = tried;
      // A description that follows an impossible textbook figure is not at fault.
      const isTextbook = tried.notes.some(({ kind }) => kind === 'impossible-figure');
      const value = tried.value ?? tried.computed ?? (isTextbook || tried.status === 'invalid' ? tried.intended : null);
      if (value !== null && judgeValue(value, key))
        return { cause: 'misused', sound: tried.status === 'inconsistent' ? undefined : input };
    }
    if (verdict?.status === 'solved' || verdict?.status === 'inconsistent') break;
  }
  // The text parser reads only part of free text, so what it finds wanting is not the description's fault.
  const cause = written.length === 0 && !isStored ? 'unchecked' : causeIn(verdict as Verdict, key, own);
  return { cause, detail: cause === 'unchecked' ? undefined : verdict?.message };
}

function causeIn({ status, value, computed, determined }: Verdict, key: AnswerKey, literals: string[]): Cause {
  const found = value ?? computed;
  if (status === 'inconsistent') return 'contradictory';
  if (found !== null) return judgeValue(found, key) === null ? 'unchecked' : 'other-value';
  if (literals.some(isMalformed)) return 'malformed';
  return status === 'invalid' || determined === false ? 'incomplete' : 'unchecked';
}
