import { drawSample, randomStream } from '../evaluation/sampling.ts';
import { mean } from '../grading/statistics.ts';
import { type Ask, CallFailed } from '../models/chat.ts';
import { chooseParent } from './parents.ts';
import { findQuotes } from './quotes.ts';
import { readReflection, reflectionQuestion } from './reflection.ts';
import { bestOf, type Rollout, type SearchSettings, type Step } from './step.ts';

/** Sums of fractions differ in their last bits, which must not break a tie. */
const TIE = 1e-9;

export interface Search extends SearchSettings {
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
export async function nextStep(search: Search, steps: readonly Step[]): Promise<Step> {
  const iteration = steps.length;
  const best = bestOf(steps);
  const validate = async (policy: string): Promise<number[]> =>
    scoresOf(await search.rollOut(policy, search.validation));
  if (!best)
    return {
      iteration,
      result: 'initial',
      policy: search.initialPolicy,
      validation: await validate(search.initialPolicy),
    };

  const random = randomStream(search.seed, iteration);
  const parent = chooseParent(steps, search, random);
  const minibatch = drawSample(search.training, search.minibatch, random);
  const rollouts = await search.rollOut(parent.policy, minibatch);
  const failures = rollouts.filter(({ score }) => score < 1).slice(0, search.failures);
  const parentScore = mean(scoresOf(rollouts));
  const tried = { iteration, parent: parent.iteration, parentScore, failures };
  if (failures.length === 0) return { ...tried, result: 'no-failures' };

  // The same failures in a later iteration deserve a fresh reflection, not the cached one.
  const reply = await unlessTooLong(
    search.reflector({ ...reflectionQuestion(search.reflectorPrompt, parent.policy, failures), sample: iteration }),
  );
  if (!reply) return { ...tried, result: 'too-large' };
  const { diagnosis, policy } = readReflection(reply.text);
  const reflection = {
    call: reply.call,
    diagnosis: [reply.reasoning, diagnosis].filter(Boolean).join('\n\n'),
    adjustments: reply.adjustments,
  };
  if (policy === undefined || (reply.truncated && !reply.text.includes('</policy>')))
    return { ...tried, reflection, result: 'no-policy' };
  if (squeezed(policy) === squeezed(parent.policy)) return { ...tried, reflection, result: 'unchanged' };

  const child = { ...tried, reflection, policy, quotes: findQuotes(policy, parent.policy, failures) };
  const childRollouts = await unlessTooLong(search.rollOut(policy, minibatch));
  if (!childRollouts) return { ...child, result: 'too-long' };
  const childScore = mean(scoresOf(childRollouts));
  if (childScore <= parentScore + TIE) return { ...child, childScore, result: 'rejected' };
  const validation = await unlessTooLong(validate(policy));
  if (!validation) return { ...child, childScore, result: 'too-long' };
  return {
    ...child,
    childScore,
    validation,
    result: mean(validation) >= mean(best.validation) - TIE ? 'best' : 'accepted',
  };
}

async function unlessTooLong<Result>(work: Promise<Result>): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof CallFailed && error.refusal?.kind === 'too-long') return undefined;
    throw error;
  }
}
