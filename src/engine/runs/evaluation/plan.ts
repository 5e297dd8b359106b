import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import type { PinnedModel } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { count } from '../../../core/common/numbers.ts';
import { expectedAnswer, GRADING_MODES, GRADING_RULES, type GradingMode } from '../../../core/grading/reply.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import type { Method } from '../../../core/runs/evaluation/attempt.ts';
import {
  ANSWERERS,
  NOTHING,
  PRESET_NAMES,
  PRESETS,
  type Preset,
  policyOf,
} from '../../../core/runs/evaluation/settings.ts';
import { pinModel, samplingFields } from '../../models/profiles.ts';
import { readPrompt } from '../../models/prompt-files.ts';
import { problemKeys, readProblem, requireDataset } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { readEvolution } from '../evolution/lineage.ts';
import { evolvedOn, requirePolicy } from '../policies/library.ts';
import type { LeftOut } from '../rows.ts';
import { sampleOf, selectionFields, withLiterals } from '../rows.ts';
import { formalizedKeys, requireLiterals } from '../solve-run.ts';

/** A configuration file may give one value where a list is allowed. */
function oneOrMore<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[], z.input<Item> | z.input<Item>[]> {
  return z.preprocess((value) => [...new Set([value].flat())], z.array(item).min(1)) as never;
}

/** The lists make a grid: one run for each reasoner, given and mode. */
export const evaluationSchema = z.strictObject({
  ...selectionFields,
  /** An evolution, whose test problems take the place of a split. */
  testOf: z.int().optional(),
  reasoner: oneOrMore(z.string()).optional(),
  given: oneOrMore(z.string()).default([NOTHING]),
  mode: oneOrMore(z.enum(GRADING_MODES)).default(['choice']),
  answerer: z.enum(ANSWERERS).default('model'),
  formalizer: z.string().optional(),
  preset: z.enum(PRESET_NAMES).default('georeform'),
  samples: z.int().min(1).max(256).optional(),
  rule: z.enum(GRADING_RULES).optional(),
  ...samplingFields,
  annotate: z.boolean().optional(),
  cache: z.boolean().default(true),
});
export type EvaluationRequest = z.infer<typeof evaluationSchema>;

/** All that is needed to repeat one run. */
export interface EvaluateConfig
  extends Pick<EvaluationRequest, 'dataset' | 'split' | 'testOf' | 'sample' | 'seed' | 'cache'> {
  /** Shared by the runs of one grid. */
  grid?: string;
  given: string;
  /** The formalization that is given or, for a policy and for nothing, that lends its figure. */
  forms: string;
  method: Method;
  annotate: boolean;
  reasoner?: PinnedModel;
  formalizer?: PinnedModel;
  /** The file that the replies came from, if they were made elsewhere. */
  imported?: string;
  problems: number[];
  leftOut?: LeftOut;
}

export interface Estimate {
  problems: number;
  /** At most: the cache and the solver may answer some. */
  calls: number;
  warnings: string[];
}

export interface EvaluationPlan extends Estimate {
  runs: EvaluateConfig[];
}

/** Every run of a grid gets the same problems, as far as its mode can grade them, so that the cells compare. */
export function planEvaluation(workspace: Workspace, request: EvaluationRequest): EvaluationPlan {
  const { dataset, split, testOf, sample, seed, cache, answerer } = request;
  const preset: Preset = PRESETS[request.preset];
  const {
    rule = preset.rule,
    temperature = preset.temperature,
    topP = preset.topP,
    maxTokens = preset.maxTokens,
  } = request;
  const samples = answerer === 'solver' ? 1 : (request.samples ?? preset.samples);
  if (answerer !== 'model' && request.given.includes(NOTHING))
    throw new InputError('The solver needs a formalization or a policy to be given.');

  const formsOf = (given: string): string => (given === NOTHING || policyOf(given) !== undefined ? SOURCE : given);
  const test = testOf === undefined ? undefined : new Set(readEvolution(workspace, testOf).config.test);
  const all = problemKeys(workspace, requireDataset(workspace, dataset), split).filter((key) => test?.has(key) ?? true);
  if (all.length === 0) throw new InputError(`Run ${testOf} has no test problems in ${split ?? dataset}.`);
  const formalized = request.given.map((given) => {
    const keys = formalizedKeys(workspace, request, formsOf(given));
    if (given === NOTHING || policyOf(given) !== undefined) return new Set(keys);
    requireLiterals(workspace, keys, given);
    // A model that is given an empty formalization is given nothing. To the solver, it is a failure to count.
    return new Set(answerer === 'model' ? withLiterals(workspace, keys, given) : keys);
  });
  const shared = all.filter((key) => formalized.every((keys) => keys.has(key)));
  if (shared.length === 0) throw new InputError('None of these problems has all the formalizations that are given.');
  const problems = sampleOf(shared, request).map((key) => readProblem(workspace, key));
  const warnings =
    shared.length < all.length
      ? [`Left out: ${count(all.length - shared.length, 'problem')} without one of the formalizations.`]
      : [];
  const blind = problems.filter(({ image }) => !image).length;
  if (blind > 0 && answerer !== 'solver')
    warnings.push(`No image: ${count(blind, 'problem')}. The model gets only the text.`);

  for (const name of request.given.flatMap((given) => policyOf(given) ?? [])) {
    const seen = evolvedOn(workspace, requirePolicy(workspace, name).text);
    const familiar = problems.filter(({ key }) => seen.has(key)).length;
    if (familiar > 0)
      warnings.push(`The policy ${name} was evolved on ${familiar} of these problems, which may flatter it.`);
  }

  const gradable = (mode: GradingMode): number[] => {
    const keys = problems.filter((problem) => expectedAnswer(problem, mode) !== null).map(({ key }) => key);
    const needs = mode === 'choice' ? 'choices and a key' : 'a key';
    if (keys.length === 0) throw new InputError(`None of these problems has ${needs}, which ${mode} needs.`);
    if (keys.length < problems.length)
      warnings.push(`Left out of ${mode}: ${count(problems.length - keys.length, 'problem')} without ${needs}.`);
    return keys;
  };
  const reasoners =
    answerer === 'solver'
      ? [undefined]
      : (request.reasoner ?? [undefined]).map((name) =>
          pinModel(workspace, 'reasoner', name, { temperature, topP, maxTokens }),
        );
  if (samples > 1 && reasoners.some((reasoner) => reasoner?.temperature === 0))
    warnings.push('At temperature 0 the samples will hardly differ.');

  const grid = reasoners.length * request.given.length * request.mode.length > 1 ? randomUUID() : undefined;
  const runs = request.mode.flatMap((mode) => {
    const keys = gradable(mode);
    const reasonerPrompt = readPrompt(workspace, `reason-${mode}`);
    return reasoners.flatMap((reasoner) =>
      request.given.map((given): EvaluateConfig => {
        const name = policyOf(given);
        const policy = name === undefined ? undefined : { policy: requirePolicy(workspace, name).text };
        return {
          ...{
            dataset,
            split,
            testOf,
            sample,
            seed,
            cache,
            grid,
            given,
            reasoner,
            forms: formsOf(given),
            problems: keys,
            leftOut: { unformalized: all.length - shared.length, keyless: problems.length - keys.length },
          },
          method: {
            mode,
            rule,
            answerer,
            samples,
            reasonerPrompt,
            given: policy ?? (given === NOTHING ? NOTHING : 'formalization'),
          },
          // The solver knows points only by the names that the figure gives them.
          annotate: request.annotate ?? (policy !== undefined && answerer !== 'model'),
          formalizer: policy && pinModel(workspace, 'formalizer', request.formalizer),
        };
      }),
    );
  });
  const calls = runs.reduce(
    (total, run) => total + run.problems.length * ((run.reasoner ? samples : 0) + (run.formalizer ? 1 : 0)),
    0,
  );
  return { runs, problems: problems.length, calls, warnings };
}
