import type { PinnedModel } from '../../../core/chat/profile.ts';
import { samplingOf } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { omit } from '../../../core/common/lists.ts';
import { count } from '../../../core/common/numbers.ts';
import { expectedAnswer, type GradingMode } from '../../../core/grading/reply.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import type { Method } from '../../../core/runs/evaluation/attempt.ts';
import { NOTHING, PRESETS, type Preset, policyOf } from '../../../core/runs/evaluation/settings.ts';
import type { Side } from '../../../core/runs/experiments.ts';
import type { EvaluationRequest } from '../../../core/runs/options.ts';
import { EXPERIMENT_OPTIONS } from '../../../core/runs/options.ts';
import type { TableCell } from '../../../core/runs/papers.ts';
import type { Ablation } from '../../../core/solver/ablations.ts';
import { pinModel } from '../../models/profiles.ts';
import { readPrompt } from '../../models/prompt-files.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { withLiterals } from '../../problems/formalizations.ts';
import { problemKeys, readProblem } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type Plan, readRunJob } from '../kind.ts';
import { countFamiliar, readPolicy } from '../policies/library.ts';
import { problemsInRun } from '../run-rows.ts';
import { formalizedKeys, type LeftOut, requireLiterals, sampleOf } from '../selection.ts';

/** The options that the plan turns into a method and models. All others go into a run as they are. */
export const RESOLVED = [
  'reasoner',
  'formalizer',
  'given',
  'mode',
  'answerer',
  'preset',
  'samples',
  'rule',
  'measure',
  'unsolved',
  'annotate',
  'temperature',
  'topP',
  'maxTokens',
  'without',
  'withOriginals',
  ...EXPERIMENT_OPTIONS,
] as const;

/** All that is needed to repeat one run. */
export interface EvaluateConfig extends Omit<EvaluationRequest, (typeof RESOLVED)[number]> {
  /** Its place in a paper's table. */
  cell?: TableCell;
  /** Its place in a comparison of variants with their originals. */
  side?: Side;
  /** The run that must end first, since it makes what this one is given. */
  after?: number;
  without?: Ablation[];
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

/** For a plan that is part of a larger one. */
export interface PlanScope {
  /** In place of the request's own selection. */
  problems?: number[];
  /** What is given does not exist yet: an earlier run makes it. */
  isGivenLater?: boolean;
  /** Which repeat it is, from 0. */
  repeat?: number;
}

/** Every run of a grid gets the same problems, as far as its mode can grade them, so that the cells compare. */
export function planEvaluation(
  workspace: Workspace,
  request: EvaluationRequest,
  scope: PlanScope = {},
): Plan<EvaluateConfig> {
  const { dataset, split, testOf, answerer, pinned } = request;
  const policyText = (name: string): string => (scope.isGivenLater ? '' : readPolicy(workspace, name, pinned));
  const preset: Preset = PRESETS[request.preset];
  const {
    rule = preset.rule,
    measure = preset.measure,
    unsolved = preset.unsolved,
    temperature = preset.temperature,
    topP = preset.topP,
    maxTokens = preset.maxTokens,
  } = request;
  const samples = answerer === 'solver' ? 1 : (request.samples ?? preset.samples);
  if (answerer !== 'model' && request.given.includes(NOTHING))
    throw new InputError('The solver needs a formalization or a policy to be given.');

  const formsOf = (given: string): string => (given === NOTHING || policyOf(given) !== undefined ? SOURCE : given);
  const test = testOf === undefined ? undefined : new Set(testProblemsOf(workspace, testOf));
  const all =
    scope.problems ??
    problemKeys(workspace, requireDataset(workspace, dataset), split).filter((key) => test?.has(key) ?? true);
  if (all.length === 0) throw new InputError(`Run ${testOf} has no test problems in ${split ?? dataset}.`);
  const formalized = request.given.map((given) => {
    if (scope.isGivenLater) return new Set(all);
    const keys = formalizedKeys(workspace, request, formsOf(given));
    if (given === NOTHING || policyOf(given) !== undefined) return new Set(keys);
    requireLiterals(workspace, keys, given);
    // A model that is given an empty formalization is given nothing. To the solver, it is a failure to count.
    return new Set(answerer === 'model' ? withLiterals(workspace, keys, given) : keys);
  });
  const shared = all.filter((key) => formalized.every((keys) => keys.has(key)));
  if (shared.length === 0) throw new InputError('None of these problems has all the formalizations that are given.');
  const problems = (scope.problems ? shared : sampleOf(shared, request)).map((key) => {
    const problem = readProblem(workspace, key);
    return {
      key,
      image: problem.image !== null,
      modes: request.mode.filter((mode) => expectedAnswer(problem, mode) !== null),
    };
  });
  const warnings =
    shared.length < all.length
      ? [`Left out: ${count(all.length - shared.length, 'problem')} without one of the formalizations.`]
      : [];
  const blind = problems.filter(({ image }) => !image).length;
  if (blind > 0 && answerer !== 'solver')
    warnings.push(`No image: ${count(blind, 'problem')}. The model gets only the text.`);

  for (const name of request.given.flatMap((given) => policyOf(given) ?? [])) {
    const familiar = countFamiliar(
      workspace,
      policyText(name),
      problems.map(({ key }) => key),
    );
    if (familiar > 0)
      warnings.push(`The policy ${name} was evolved on ${familiar} of these problems, which may flatter it.`);
  }

  const gradable = (mode: GradingMode): number[] => {
    const keys = problems.filter(({ modes }) => modes.includes(mode)).map(({ key }) => key);
    const needs = mode === 'choice' ? 'choices and a key' : 'a key';
    if (keys.length === 0) throw new InputError(`None of these problems has ${needs}, which ${mode} needs.`);
    if (keys.length < problems.length)
      warnings.push(`Left out of ${mode}: ${count(problems.length - keys.length, 'problem')} without ${needs}.`);
    return keys;
  };
  const hasPolicy = request.given.some((given) => policyOf(given) !== undefined);
  const keysOf = Object.fromEntries(request.mode.map((mode) => [mode, gradable(mode)]));
  // The solver alone gives the same result every time.
  const repeats = answerer === 'solver' && !hasPolicy ? 1 : request.repeats;
  const seeds =
    scope.repeat === undefined
      ? Array.from({ length: repeats }, (_, repeat) => request.seed + repeat)
      : [request.seed + scope.repeat];
  const runs = seeds.flatMap((seed) => {
    const reasoners =
      answerer === 'solver'
        ? [undefined]
        : (request.reasoner ?? [undefined]).map((name) =>
            pinModel(workspace, 'reasoner', name, {
              temperature,
              topP,
              maxTokens,
              seed,
              pinned,
              isVaried: samples > 1 || repeats > 1,
            }),
          );
    return request.mode.flatMap((mode) => {
      const keys = keysOf[mode] as number[];
      const reasonerPrompt = readPrompt(workspace, `reason-${mode}`, pinned);
      return reasoners.flatMap((reasoner) =>
        request.given.map((given): EvaluateConfig => {
          const name = policyOf(given);
          const policy = name === undefined ? undefined : { policy: policyText(name) };
          return {
            ...omit(request, RESOLVED),
            given,
            reasoner,
            forms: formsOf(given),
            problems: keys,
            without: request.without,
            leftOut: { unformalized: all.length - shared.length, keyless: problems.length - keys.length },
            method: {
              mode,
              rule,
              measure,
              unsolved,
              answerer,
              samples,
              reasonerPrompt,
              given: policy ?? (given === NOTHING ? NOTHING : 'formalization'),
            },
            // The solver knows points only by the names that the figure gives them.
            annotate: request.annotate ?? (policy !== undefined && answerer !== 'model'),
            formalizer:
              policy && pinModel(workspace, 'formalizer', request.formalizer, { seed, pinned, isVaried: repeats > 1 }),
          };
        }),
      );
    });
  });
  if (samples * repeats > 1 && runs.some(({ reasoner }) => reasoner?.temperature === 0))
    warnings.push('At temperature 0 the samples and repeats will hardly differ.');
  return { runs, problems: problems.length, calls: callsOf(runs), warnings: [...warnings, ...unlikeSampling(runs)] };
}

/** Those that an evolution holds out, or those that any other run is scored on. */
export function testProblemsOf(workspace: Workspace, run: number): number[] {
  const { config } = readRunJob(workspace, run);
  return 'test' in config ? config.test : problemsInRun(workspace, run);
}

/** Cells with the same policy and formalizer share each problem's description. */
export function callsOf(runs: EvaluateConfig[]): number {
  const describing = Map.groupBy(
    runs.filter(({ formalizer }) => formalizer),
    ({ method, formalizer, annotate, after }) => JSON.stringify([method.given, formalizer, annotate, after]),
  );
  const descriptions = [...describing.values()].map((own) => new Set(own.flatMap(({ problems }) => problems)).size);
  const answers = runs.map(({ problems, reasoner, method }) => (reasoner ? problems.length * method.samples : 0));
  return [...descriptions, ...answers].reduce((total, calls) => total + calls, 0);
}

export function unlikeSampling(runs: EvaluateConfig[]): string[] {
  const samplings = runs.flatMap(({ reasoner }) =>
    reasoner ? JSON.stringify([samplingOf({ ...reasoner, seed: 0 }), reasoner.maxTokens]) : [],
  );
  return new Set(samplings).size > 1
    ? ['The reasoners are not sampled alike, since their endpoints set different values.']
    : [];
}
