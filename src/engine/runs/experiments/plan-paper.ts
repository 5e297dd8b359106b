import type { Role } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { omit } from '../../../core/common/lists.ts';
import { count } from '../../../core/common/numbers.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import { INITIAL_POLICY, POLICY_PREFIX, PRESETS, policyOf } from '../../../core/runs/evaluation/settings.ts';
import type { Stage } from '../../../core/runs/formalizer/stages.ts';
import { evaluationSchema, evolveSchema, formalizeSchema, type PaperRequest } from '../../../core/runs/options.ts';
import {
  PAPER_RESULTS,
  type PaperCell,
  type PaperGiven,
  type PaperResult,
  usualGiven,
  usualSplits,
} from '../../../core/runs/papers.ts';
import { pinModel } from '../../models/profiles.ts';
import { splitNames } from '../../problems/counts.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { requireFormalizationName, withLiterals } from '../../problems/formalizations.ts';
import { problemKeys } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { callsOf, planEvaluation, unlikeSampling } from '../evaluation/plan.ts';
import { planEvolution } from '../evolution/plan.ts';
import { freeFormsName, planFormalize } from '../formalizing/plan.ts';
import type { Estimate } from '../kind.ts';
import type { RunSetup } from '../kinds.ts';
import { sampleOf } from '../selection.ts';
import type { ExperimentPlan } from './plan.ts';

/** GeoReform's test set is about this large. */
const USUAL_HOLD_OUT = 200;

/** The runs for one of the papers' tables or figures. All cells of a data set have the same problems. */
export function planPaper(workspace: Workspace, asked: PaperRequest): ExperimentPlan {
  const { label, takes } = PAPER_RESULTS[asked.result];
  const given = takes.includes('given') ? (asked.given ?? usualGiven(PAPER_RESULTS[asked.result])) : [];
  const request = { ...asked, given };
  if (request.dataset.length > 1 && !takes.includes('datasets')) throw new InputError(`${label} is of one data set.`);
  if ((request.formalizer?.length ?? 0) > 1 && takes.includes('formalizer'))
    throw new InputError(`${label} has one formalizer.`);
  const plan: ExperimentPlan = {
    runs: [],
    problems: 0,
    calls: 0,
    warnings: [],
    paper: omit(request, ['dataset', 'title', 'notes', 'pinned']),
  };
  for (const dataset of request.dataset) new PaperPlanner(workspace, request, dataset, plan).addRuns();
  const evaluations = plan.runs.flatMap((run) => (run.kind === 'evaluate' ? run.config : []));
  return {
    ...plan,
    calls: plan.calls + callsOf(evaluations),
    warnings: [...plan.warnings, ...unlikeSampling(evaluations)],
  };
}

/** Adds one data set's runs to the plan. */
class PaperPlanner {
  readonly #workspace: Workspace;
  readonly #request: PaperRequest;
  readonly #result: PaperResult;
  readonly #dataset: string;
  readonly #plan: ExperimentPlan;
  readonly #splits: string[];
  /** The runs that make what cells are given, by what they make, as indices in the plan. */
  readonly #makers = new Map<string, number>();

  constructor(workspace: Workspace, request: PaperRequest, dataset: string, plan: ExperimentPlan) {
    this.#workspace = workspace;
    this.#request = request;
    this.#result = PAPER_RESULTS[request.result];
    this.#dataset = dataset;
    this.#plan = plan;
    this.#splits = splitNames(workspace, requireDataset(workspace, dataset).key);
  }

  addRuns(): void {
    const { repeats, reasoner, formalizer, given: compared = [] } = this.#request;
    const { takes, cells } = this.#result;
    const usual = (role: Role, ...needs: PaperResult['takes']): string[] =>
      needs.some((need) => takes.includes(need)) ? [pinModel(this.#workspace, role, undefined).profile] : [];
    const reasoners = reasoner ?? usual('reasoner', 'reasoner');
    const evolves = takes.includes('evolution');
    for (let repeat = 0; evolves && repeat < repeats; repeat++)
      for (const name of reasoners) this.#maker({ evolvedFor: name }, repeat, []);

    const problems = this.#problems(compared);
    const hasSource = withLiterals(this.#workspace, problems, SOURCE).length === problems.length;
    const structure = hasSource ? SOURCE : POLICY_PREFIX + INITIAL_POLICY;
    const wanted = cells({
      reasoners,
      formalizers: formalizer ?? usual('formalizer', 'formalizers', 'formalizer'),
      given: compared,
      structure,
    });
    if (wanted.length === 0 && !evolves) throw new InputError('Choose a formalization.');
    this.#plan.problems += problems.length;
    for (let repeat = 0; repeat < repeats; repeat++) {
      // A cell without a model would only say the same again.
      const hasModel = ({ reasoner: name, given: each }: PaperCell): boolean =>
        Boolean(name ?? (typeof each === 'object' && 'formalizer' in each && each.formalizer));
      for (const cell of wanted) if (repeat === 0 || hasModel(cell)) this.#addCell(cell, repeat, problems);
    }
  }

  /** Undefined for all splits, and for problems that are held out of training. */
  get #split(): string | undefined {
    if (this.#request.holdOut !== undefined && this.#result.takes.includes('evolution')) return undefined;
    return this.#request.split ?? (this.#splits.includes('test') ? 'test' : undefined);
  }

  /** Each run takes those of the paper's options that its own schema has. */
  get #options(): object {
    return { ...this.#request, dataset: this.#dataset, split: this.#split, formalizer: this.#request.formalizer?.[0] };
  }

  /** The index in the plan of the evolution whose test problems all cells have. */
  get #testOf(): number | undefined {
    const index = this.#plan.runs.findIndex(({ kind }) => kind === 'evolve');
    return index < 0 ? undefined : index;
  }

  /** With an evolution, only problems that it never sees. */
  #problems(compared: string[]): number[] {
    const workspace = this.#workspace;
    const dataset = requireDataset(workspace, this.#dataset);
    const evolution = this.#plan.runs.find((run) => run.kind === 'evolve');
    const all = evolution?.config.test ?? problemKeys(workspace, dataset, this.#split);
    const stored = compared.filter((name) => policyOf(name) === undefined);
    for (const name of stored) requireFormalizationName(workspace, dataset, name);
    const kept = stored.reduce((keys, name) => withLiterals(workspace, keys, name), all);
    if (kept.length === 0) throw new InputError(`None of the test problems has literals in ${stored.join(' and ')}.`);
    if (kept.length < all.length)
      this.#plan.warnings.push(
        `Left out: ${count(all.length - kept.length, 'problem')} without one of the formalizations.`,
      );
    return sampleOf(kept, this.#request);
  }

  #addCell(
    { panel, row, column, mode, given, reasoner, without }: PaperCell,
    repeat: number,
    problems: number[],
  ): void {
    const after = typeof given === 'string' ? undefined : this.#maker(given, repeat, problems);
    const maker = this.#plan.runs[after ?? -1];
    const request = evaluationSchema.strip().parse({
      ...this.#options,
      ...{ mode, without, reasoner },
      preset: this.#result.paper,
      answerer: reasoner ? 'model' : 'solver',
      given: !maker ? given : maker.kind === 'formalize' ? maker.config.as : `${POLICY_PREFIX}the winner`,
    });
    const { runs, warnings } = planEvaluation(this.#workspace, request, {
      problems,
      repeat,
      isGivenLater: maker !== undefined,
    });
    const cell = {
      panel: [this.#request.dataset.length > 1 && this.#dataset, panel].filter(Boolean).join(', '),
      row,
      column,
    };
    this.#plan.runs.push(
      ...runs.map(
        (config): RunSetup => ({ kind: 'evaluate', config: { ...config, cell, after, testOf: this.#testOf } }),
      ),
    );
    this.#plan.warnings.push(...warnings);
  }

  #maker(given: Exclude<PaperGiven, string>, repeat: number, problems: number[]): number {
    // The parsers alone write the same in every repeat.
    const name = JSON.stringify([given, 'formalizer' in given && !given.formalizer ? 0 : repeat]);
    if (!this.#makers.has(name)) {
      const seed = this.#request.seed + repeat;
      const { run, calls, warnings } =
        'evolvedFor' in given
          ? this.#evolution(given.evolvedFor, seed)
          : this.#formalization(given.formalizer, given.without, seed, problems);
      this.#makers.set(name, this.#plan.runs.push(run) - 1);
      this.#plan.calls += calls;
      this.#plan.warnings.push(...warnings);
    }
    return this.#makers.get(name) as number;
  }

  #evolution(reasoner: string, seed: number): Estimate & { run: RunSetup } {
    const { trainSplit, validationSplit } = usualSplits(this.#splits, this.#request);
    if (trainSplit === undefined)
      throw new InputError(
        `${this.#result.label} evolves a policy, and ${this.#dataset} has no split to train on besides the test split.`,
      );
    const training = problemKeys(this.#workspace, requireDataset(this.#workspace, this.#dataset), trainSplit).length;
    const holdOut =
      this.#request.holdOut ??
      (this.#split === undefined ? Math.min(USUAL_HOLD_OUT, Math.ceil(training / 5)) : undefined);
    const request = evolveSchema.strip().parse({
      ...this.#options,
      ...{ trainSplit, reasoner, seed, holdOut },
      validationSplit: this.#request.validationSplit ?? validationSplit,
      testSplit: this.#split,
    });
    const { config, ...estimate } = planEvolution(this.#workspace, request);
    return { ...estimate, run: { kind: 'evolve', config } };
  }

  #formalization(
    formalizer: string | undefined,
    without: Stage[],
    seed: number,
    problems: number[],
  ): Estimate & { run: RunSetup } {
    const { result } = this.#request;
    const { temperature, topP, maxTokens } = PRESETS.autogps;
    const name = [result, formalizer ?? 'parsers', ...(formalizer ? without.map((stage) => `no-${stage}`) : [])].join(
      '-',
    );
    const planned = this.#plan.runs.flatMap((run) =>
      run.kind === 'formalize' && run.config.dataset === this.#dataset ? run.config.as : [],
    );
    const request = formalizeSchema.strip().parse({
      ...this.#options,
      ...{ formalizer, without, seed, temperature, topP },
      // The paper's option holds only where the literals' origin turns out to be unknown.
      diagramOrigin: undefined,
      maxTokens: this.#request.maxTokens ?? maxTokens,
      as: freeFormsName(this.#workspace, this.#dataset, name, planned),
    });
    const { config, ...estimate } = planFormalize(this.#workspace, request, problems);
    const diagramOrigin = (config.diagramOrigin === 'unknown' && this.#request.diagramOrigin) || config.diagramOrigin;
    return { ...estimate, run: { kind: 'formalize', config: { ...config, diagramOrigin, testOf: this.#testOf } } };
  }
}
