import { type Ask, type Picture, type Reply, userMessage } from '../../chat/chat.ts';
import { type Outcome, outcomeOf } from '../../grading/outcome.ts';
import { gradeValue } from '../../grading/reply.ts';
import type { AnswerKey } from '../../grading/value.ts';
import { letteredChoices } from '../../problem/fields.ts';
import { type Formalization, literalTexts } from '../../problem/formalization.ts';
import { solverInput } from '../../solver/input.ts';
import type { SolverInput, Verdict } from '../../solver/verdict.ts';
import type { Explanation, WrongAnswer } from '../diagnosis/diagnose.ts';
import type { OwnNames } from '../diagnosis/own-names.ts';
import { readLiterals } from '../formalizer/read-literals.ts';
import type { ScoredMethod } from './scoring.ts';
import { decidingSample, type GradedSample, type Grading, gradeSample } from './vote.ts';

/** A problem as it is put. Only grading reads its key, and only the reasoner in Choice sees its choices. */
export interface Posed {
  text: string;
  picture: Picture | undefined;
  key: AnswerKey;
  /** The figure for the solver, and the literals to give unless a policy writes its own. */
  formalization: Formalization;
}

export interface Method extends ScoredMethod {
  given: { policy: string } | 'formalization' | 'nothing';
  reasonerPrompt: string;
}

export interface Answerers {
  formalizer: Ask;
  reasoner: Ask;
  solve(input: SolverInput): Promise<Verdict>;
  explain(wrong: WrongAnswer): Promise<Explanation>;
  inOwnNames(request: OwnNames): Promise<Formalization | undefined>;
}

export interface Attempt {
  outcome: Outcome;
  answer: string | null;
  value: number | null;
  /** What the reasoner or the solver was given. */
  description: string;
  generation?: Reply;
  verdict?: Verdict;
  replies: Reply[];
  samples: GradedSample[];
}

export function applyPolicy(
  policy: string,
  { text, picture }: Pick<Posed, 'text' | 'picture'>,
  formalizer: Ask,
): Promise<Reply> {
  return formalizer({ messages: [userMessage(policy, picture, `Question: ${text}`)] });
}

/** The literals in a policy's output, on the problem's own figure. */
export function asFormalization(description: string, figure: Formalization): Formalization {
  return { ...figure, literals: readLiterals(description).map((text) => ({ text, origin: 'diagram' })) };
}

export function gradeVerdict(
  verdict: Pick<Verdict, 'status' | 'value' | 'exact'>,
  { mode, rule }: Grading,
  key: AnswerKey,
): Pick<Attempt, 'outcome' | 'answer' | 'value'> {
  const { status, value, exact } = verdict;
  if (value === null || status !== 'solved')
    return { outcome: status === 'solved' ? 'unanswered' : outcomeOf(verdict, key), answer: null, value: null };
  const { answer, correct } = gradeValue({ mode, rule, key, value });
  return {
    outcome: answer === null ? 'unanswered' : correct ? 'right' : 'wrong',
    answer: mode === 'choice' ? answer : (exact ?? answer),
    value,
  };
}

/** The whole pipeline on one problem: describe it, prove or reason, and grade. */
export async function attempt(posed: Posed, method: Method, answerers: Answerers): Promise<Attempt> {
  const { given, answerer } = method;
  const generation =
    typeof given === 'string' ? undefined : await applyPolicy(given.policy, posed, answerers.formalizer);
  const description =
    generation?.text.trim() ?? (given === 'nothing' ? '' : literalTexts(posed.formalization).join('\n'));

  const formalization =
    generation && answerer !== 'model' ? asFormalization(description, posed.formalization) : posed.formalization;
  const verdict = answerer === 'model' ? undefined : await answerers.solve(solverInput(formalization));
  const proved = verdict && gradeVerdict(verdict, method, posed.key);
  if (proved && (answerer === 'solver' || proved.answer !== null))
    return { ...proved, description, generation, verdict, replies: [], samples: [] };

  const options = letteredChoices(posed.key.choices);
  const message = userMessage(
    method.reasonerPrompt,
    posed.picture,
    description && `Facts of the problem:\n${description}`,
    `Question: ${posed.text}`,
    method.mode === 'choice' ? `Options:\n${options.join('\n')}` : '',
  );
  const replies = await allFinished(
    Array.from({ length: method.samples }, (_, sample) => answerers.reasoner({ messages: [message], sample })),
  );
  const samples = replies.map((reply) => gradeSample(reply, method, posed.key));
  const { outcome, answer, value } = decidingSample(samples, method.measure);
  return { outcome, answer, value, description, generation, verdict, replies, samples };
}

/** Like Promise.all, but a failure waits for the rest, so that no paid call is left behind unrecorded. */
export async function allFinished<Result>(work: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
