import {
  type Attempt,
  applyPolicy,
  asFormalization,
  attempt,
  type Method,
  type Minds,
} from '../../core/evaluation/attempt.ts';
import { symbolicFeedback } from '../../core/evolution/feedback.ts';
import { needsReasoner, type Objective, type Rollout } from '../../core/evolution/step.ts';
import { outcomeName } from '../../core/grading/outcome.ts';
import type { GradingMode } from '../../core/grading/reply.ts';
import { expectedAnswer } from '../../core/grading/reply.ts';
import { choiceIndex } from '../../core/grading/value.ts';
import { literalTexts } from '../../core/model/formalization.ts';
import { similarity } from '../../core/similarity/similarity.ts';
import { solverInput } from '../../core/solver/input.ts';
import { score } from '../../core/text/numbers.ts';
import { pose } from '../evaluation/posing.ts';
import { problemAsOf } from '../review/fields.ts';
import { groundTruth, type PinnedTruths } from '../review/ground-truth.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface RolloutSettings {
  objective: Objective;
  reasonerPrompt: string;
  annotate: boolean;
  symbolicFeedback: boolean;
  truths?: PinnedTruths;
  /** The time whose questions and keys count. */
  asOf: string;
}

export function modeOf(objective: Objective): GradingMode {
  return objective === 'choice' ? 'choice' : 'completion';
}

/** Scores a policy on one problem. Without a policy, the reasoner gets no description. */
export async function rollOut(
  workspace: Workspace,
  minds: Minds,
  settings: RolloutSettings,
  policy: string | undefined,
  key: number,
): Promise<Rollout> {
  const { objective, reasonerPrompt, annotate } = settings;
  const problem = problemAsOf(workspace, key, settings.asOf);
  const truth = groundTruth(workspace, key, settings.truths ?? {});
  const posed = pose(problem, truth, annotate);
  const mode = modeOf(objective);
  const withChoice = (answer: string): string =>
    mode === 'choice' ? `${answer} (${problem.choices[choiceIndex(answer)]})` : answer;

  const judge = async (): Promise<
    Pick<Rollout, 'score' | 'description' | 'trace' | 'prediction' | 'gold'> & Pick<Attempt, 'verdict'>
  > => {
    if (objective === 'jaccard') {
      const description = (await applyPolicy(policy ?? '', posed, minds.formalizer)).text;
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
    const tried = await attempt(posed, method, minds);
    const prediction = tried.answer === null ? outcomeName(tried.outcome) : withChoice(tried.answer);
    return {
      ...tried,
      score: Number(tried.outcome === 'right'),
      trace: traceOf(tried),
      prediction,
      gold: withChoice(expectedAnswer(problem, mode) ?? '?'),
    };
  };
  const { score: earned, description, trace, prediction, gold, verdict } = await judge();

  const written = settings.symbolicFeedback && earned < 1 ? asFormalization(description, truth) : undefined;
  const feedback = written?.literals.length
    ? symbolicFeedback(written, verdict ?? (await minds.solve(solverInput(written))), truth)
    : [];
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
