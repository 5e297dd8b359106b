import { outcomeOf } from '../../grading/outcome.ts';
import { type AnswerKey, judgeValue } from '../../grading/value.ts';
import { parseLiteral } from '../../language/parse.ts';
import { parseText } from '../../parsers/text/parse-text.ts';
import { type Formalization, literalTexts } from '../../problem/formalization.ts';
import { solverInput } from '../../solver/input.ts';
import { solve } from '../../solver/solve.ts';
import type { SolverInput, Verdict } from '../../solver/verdict.ts';
import { readLiterals } from '../formalizer/read-literals.ts';
import type { Cause } from './causes.ts';
import { type FalseMeasure, firstFalseMeasure } from './false-measure.ts';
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
  const onFigure = (literals: string[]): SolverInput => ({ ...solverInput(isStored ? description : labels), literals });
  // A policy that did not see the keypoints' names may have given them to other points.
  const bare = (literals: string[]): SolverInput[] =>
    isStored || description.isAnnotated ? [] : [{ literals, points: [], lines: [], circles: [] }];
  const readings = (literals: string[]): SolverInput[] => [onFigure(literals), ...bare(literals)];

  let verdict: Verdict | undefined;
  for (const literals of hasGoal(own) ? [own, [...own, ...asked]] : [[...own, ...asked]]) {
    for (const input of readings(literals)) {
      verdict = solve(input, { isTrial: true });
      // A description that follows an impossible textbook figure is not at fault.
      const isTextbook = verdict.notes.some(({ kind }) => kind === 'impossible-figure');
      const value =
        verdict.value ?? verdict.computed ?? (isTextbook || verdict.status === 'invalid' ? verdict.intended : null);
      if (value !== null && judgeValue(value, key))
        return { cause: 'misused', sound: verdict.status === 'inconsistent' ? undefined : input };
    }
    if (verdict?.status === 'solved' || verdict?.status === 'inconsistent') break;
  }
  // The text parser reads only part of free text, so what it finds wanting is not the description's fault.
  const cause = written.length === 0 && !isStored ? 'unchecked' : causeIn(verdict as Verdict, key);
  return { cause, detail: cause === 'unchecked' ? undefined : verdict?.message };
}

function causeIn({ status, value, computed, determined }: Verdict, key: AnswerKey): Cause {
  const found = value ?? computed;
  if (status === 'inconsistent') return 'contradictory';
  if (found !== null) return judgeValue(found, key) === null ? 'unchecked' : 'other-value';
  return status === 'invalid' || determined === false ? 'incomplete' : 'unchecked';
}
