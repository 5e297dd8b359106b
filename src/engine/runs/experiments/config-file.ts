import type { Role, Sampling } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { leastBy, only } from '../../../core/common/lists.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import { scoringOf } from '../../../core/runs/evaluation/scoring.ts';
import { COMMAND_SCHEMAS, STATED_ORIGINS } from '../../../core/runs/options.ts';
import type { Workspace } from '../../store/workspace.ts';
import { freeFormsName } from '../formalizing/plan.ts';
import { modelsOfRun, pinnedOf } from '../kinds.ts';
import { evaluationsOf, listRuns, type Run } from '../results.ts';
import { columnsOf } from './cells.ts';
import type { RunCommand } from './plan.ts';
import type { Experiment } from './records.ts';
/** The command and the options that repeat an experiment, with its prompts, policies and models as they were. */
export function commandOf(workspace: Workspace, experiment: Experiment): RunCommand {
  const { kind: command, runs, title, setting, notes, paper, datasets } = experiment;
  const named =
    command === 'solve'
      ? {}
      : { title: title === setting ? undefined : title, notes: notes || undefined, pinned: pinnedOf(runs) };
  // Grading again changes the runs, so their scoring goes before what the experiment began with.
  const scoring = evaluationsOf(runs).map(({ config }) => scoringOf(config.method))[0];
  // A paper that has no `given` is from the time when that meant `source` for every result.
  const options = paper
    ? { given: [SOURCE], ...paper, dataset: datasets, ...endpointsOf(runs), ...scoring }
    : { ...optionsOfRuns(workspace, runs), ...scoring };
  const known = Object.entries({ ...options, ...named }).filter(([name]) => name in COMMAND_SCHEMAS[command].shape);
  return { command, options: Object.fromEntries(known) };
}

function distinct<Value>(values: (Value | undefined)[]): Value[] | undefined {
  const found = [...new Set(values)].filter((value) => value !== undefined);
  return found.length > 0 ? found : undefined;
}

/** By name, since the roles may have been given to other endpoints since. */
function endpointsOf(runs: Run[]): { reasoner?: string[]; formalizer?: string[]; reflector?: string } {
  const inRole = (role: Role): string[] | undefined =>
    distinct(runs.flatMap(modelsOfRun).map(([own, { profile }]) => (own === role ? profile : undefined)));
  return { reasoner: inRole('reasoner'), formalizer: inRole('formalizer'), reflector: inRole('reflector')?.[0] };
}

function optionsOfRuns(workspace: Workspace, runs: Run[]): Record<string, unknown> {
  const run = runs[0] as Run;
  const { reasoner, formalizer: [formalizer] = [], reflector } = endpointsOf(runs);
  if (run.kind === 'solve') return { ...run.config, timeout: run.config.timeoutMs && run.config.timeoutMs / 1000 };
  if (run.kind === 'formalize')
    return {
      ...run.config,
      formalizer,
      as: freeFormsName(workspace, run.config.dataset, run.config.as),
      diagramOrigin: STATED_ORIGINS.find((origin) => origin === run.config.diagramOrigin),
    };
  if (run.kind === 'evolve')
    return { ...run.config, formalizer, reasoner: reasoner?.[0], reflector, repeats: runs.length };
  if (run.config.imported !== undefined)
    throw new InputError('These replies were made elsewhere, so the studio cannot repeat them.');
  const configs = evaluationsOf(runs).map(({ config }) => config);
  const ofAll = (field: keyof Sampling): number | undefined =>
    only([...new Set(configs.map((config) => config.reasoner?.[field]))]);
  const { answerer, samples } = run.config.method;
  const { testOf } = run.config;
  // The runs still have the test problems of an evolution that was removed.
  const isTestKept = testOf === undefined || listRuns(workspace).some(({ id }) => id === testOf);
  return {
    ...{ ...run.config, formalizer, reasoner, answerer, samples },
    testOf: isTestKept ? testOf : leastBy(runs, ({ total }) => -total)?.id,
    ...{ temperature: ofAll('temperature'), topP: ofAll('topP'), maxTokens: ofAll('maxTokens') },
    given: columnsOf(evaluationsOf(runs)),
    mode: distinct(configs.map(({ method }) => method.mode)),
    annotate: only(distinct(configs.map(({ annotate }) => annotate)) ?? []),
    repeats: distinct(configs.map((config) => (config.reasoner ?? config.formalizer)?.seed))?.length,
  };
}
