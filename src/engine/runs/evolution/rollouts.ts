import { score } from '../../../core/common/numbers.ts';
import { outcomeName } from '../../../core/grading/outcome.ts';
import type { GradingMode } from '../../../core/grading/reply.ts';
import { expectedAnswer } from '../../../core/grading/reply.ts';
import { choiceIndex } from '../../../core/problem/fields.ts';
import { emptyFormalization, literalTexts } from '../../../core/problem/formalization.ts';
import { describeExplanation } from '../../../core/runs/diagnosis/causes.ts';
import {
  type Answerers,
  type Attempt,
  applyPolicy,
  asFormalization,
  attempt,
  type Method,
} from '../../../core/runs/evaluation/attempt.ts';
import { symbolicFeedback } from '../../../core/runs/evolution/feedback.ts';
import { needsReasoner, type Objective, type Rollout } from '../../../core/runs/evolution/step.ts';
import { readLiterals } from '../../../core/runs/formalizer/read-literals.ts';
import { similarity } from '../../../core/similarity/similarity.ts';
import { solverInput } from '../../../core/solver/input.ts';
import { groundTruth, problemAsOf } from '../../problems/as-of.ts';
import type { Workspace } from '../../store/workspace.ts';
import { pose } from '../evaluation/posing.ts';

export interface RolloutSettings {
  objective: Objective;
  reasonerPrompt: string;
  annotate: boolean;
  symbolicFeedback: boolean;
  /** The revision whose questions, keys and ground truth count. */
  asOf: number;
}

type Judged = Pick<Rollout, 'score' | 'description' | 'trace' | 'prediction' | 'gold'> & Partial<Attempt>;

export function modeOf(objective: Objective): GradingMode {
  return objective === 'choice' ? 'choice' : 'completion';
}

/** Scores a policy on one problem. Without a policy, the reasoner gets no description. */
export async function rollOut(
  workspace: Workspace,
  answerers: Answerers,
  settings: RolloutSettings,
  policy: string | undefined,
  key: number,
): Promise<Rollout> {
  const { objective, reasonerPrompt, annotate } = settings;
  const problem = problemAsOf(workspace, key, settings.asOf);
  const truth = groundTruth(workspace, key, settings.asOf);
  const posed = pose(problem, truth, annotate);
  const mode = modeOf(objective);
  const withChoice = (answer: string): string =>
    mode === 'choice' ? `${answer} (${problem.choices[choiceIndex(answer)]})` : answer;

  const judge = async (): Promise<Judged> => {
    if (objective === 'jaccard') {
      const description = (await applyPolicy(policy ?? '', posed, answerers.formalizer)).text;
      const { jaccard } = similarity(asFormalization(description, truth), truth, 'canonical');
      return {
        score: jaccard,
        description,
        trace: '',
        prediction: `Jaccard similarity ${score(jaccard)}`,
        gold: literalTexts(truth).join('; '),
      };
    }
    const answerer = needsReasoner(objective) ? 'model' : 'solver';
    const method: Method = {
      mode,
      rule: 'standard',
      samples: 1,
      reasonerPrompt,
      answerer,
      given: policy === undefined ? 'nothing' : { policy },
    };
    const tried = await attempt(posed, method, answerers);
    const prediction = tried.answer === null ? outcomeName(tried.outcome) : withChoice(tried.answer);
    return {
      ...tried,
      score: Number(tried.outcome === 'right'),
      trace: traceOf(tried),
      prediction,
      gold: withChoice(expectedAnswer(problem, mode) ?? '?'),
    };
  };
  const { score: earned, description, trace, prediction, gold, verdict, replies: [reply] = [] } = await judge();

  const written = settings.symbolicFeedback && earned < 1 ? readLiterals(description) : undefined;
  const check = async (literals: string[]): Promise<string[]> => {
    // Where its points cannot be matched with the ground truth's, it is checked by itself.
    const named = annotate
      ? truth
      : ((await answerers.inOwnNames({ truth, literals, question: problem.text })) ?? emptyFormalization());
    const placed = asFormalization(description, named);
    const solved = (annotate && verdict) || (await answerers.solve(solverInput(placed)));
    return symbolicFeedback(placed, solved, named, annotate);
  };
  const feedback = written?.length ? await check(written) : [];
  if (written && reply) {
    const wrong = {
      key: problem,
      question: problem.text,
      labels: truth,
      description: { text: description, isAnnotated: annotate },
      reply: reply.text,
    };
    // The solver's own words are among the lines above.
    feedback.unshift(...describeExplanation({ ...(await answerers.explain(wrong)), detail: undefined }));
  }
  const shown = {
    problem: key,
    id: problem.id,
    text: problem.text,
    picture: posed.picture,
    choices: mode === 'choice' ? problem.choices : [],
  };
  return { ...shown, score: earned, description, trace, prediction, gold, feedback };
}

function traceOf({ replies: [reply], verdict }: Attempt): string {
  const proof =
    verdict?.proof.map(({ number, theorem, conclusion }) => `${number}. ${theorem}: ${conclusion.text}`) ?? [];
  return [reply?.reasoning, reply?.text, ...proof, verdict?.message].filter(Boolean).join('\n');
}
