import { type Ask, CallFailed } from '../../chat/chat.ts';
import { drawSample, randomStream } from '../../common/random.ts';
import { mean } from '../../grading/statistics.ts';
import { chooseParent } from './parents.ts';
import { findQuotes } from './quotes.ts';
import { readReflection, reflectionQuestion } from './reflection.ts';
import { bestOf, type Rollout, type SearchSettings, type Step } from './step.ts';

/** Sums of fractions differ in their last bits, which must not break a tie. */
const TIE = 1e-9;

export interface PolicySearch extends SearchSettings {
  initialPolicy: string;
  reflectorPrompt: string;
  training: readonly number[];
  validation: readonly number[];
  rollOut(policy: string, problems: readonly number[]): Promise<Rollout[]>;
  reflector: Ask;
}

const scoresOf = (rollouts: Rollout[]): number[] => rollouts.map(({ score }) => score);
const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/**
 * One iteration of GeoReform's Algorithm 1. It depends only on the steps so far, the seed and the models' replies,
 * so a search can stop and go on anywhere.
 */
export async function nextStep(search: PolicySearch, steps: readonly Step[]): Promise<Step> {
  const iteration = steps.length;
  const best = bestOf(steps);
  if (!best)
    return {
      iteration,
      result: 'initial',
      policy: search.initialPolicy,
      validation: scoresOf(await search.rollOut(search.initialPolicy, search.validation)),
    };

  const random = randomStream(search.seed, iteration);
  const parent = chooseParent(steps, search, random);
  const minibatch = drawSample(search.training, search.minibatch, random);
  // It fills as the iteration goes on, so that a refusal keeps what had been found.
  const step: Omit<Step, 'result'> = { iteration, parent: parent.iteration };
  try {
    const result = await proposeChild(search, step, parent.policy, minibatch, mean(best.validation));
    return { ...step, result };
  } catch (error) {
    if (!(error instanceof CallFailed) || !error.refusal) throw error;
    // Waiting would not help, so the iteration is given up and the search goes on.
    const isReflecting = step.failures !== undefined && step.reflection === undefined;
    const result = error.refusal.kind !== 'too-long' ? 'refused' : isReflecting ? 'too-large' : 'too-long';
    return { ...step, result, refusal: error.message };
  }
}

async function proposeChild(
  search: PolicySearch,
  step: Omit<Step, 'result'>,
  parent: string,
  minibatch: number[],
  bestScore: number,
): Promise<Step['result']> {
  const rollouts = await search.rollOut(parent, minibatch);
  step.parentScore = mean(scoresOf(rollouts));
  step.failures = rollouts.filter(({ score }) => score < 1).slice(0, search.failures);
  if (step.failures.length === 0) return 'no-failures';

  // The same failures in a later iteration deserve a fresh reflection, not the cached one.
  const reply = await search.reflector({
    ...reflectionQuestion(search.reflectorPrompt, parent, step.failures),
    sample: step.iteration,
  });
  const { diagnosis, policy } = readReflection(reply.text, reply.truncated);
  step.reflection = {
    call: reply.call,
    diagnosis: [reply.reasoning, diagnosis].filter(Boolean).join('\n\n'),
    adjustments: reply.adjustments,
  };
  if (policy === undefined) return 'no-policy';
  if (squeezed(policy) === squeezed(parent)) return 'unchanged';

  step.policy = policy;
  step.quotes = findQuotes(policy, parent, step.failures);
  step.childScore = mean(scoresOf(await search.rollOut(policy, minibatch)));
  if (step.childScore <= step.parentScore + TIE) return 'rejected';
  step.validation = scoresOf(await search.rollOut(policy, search.validation));
  return mean(step.validation) >= bestScore - TIE ? 'best' : 'accepted';
}
