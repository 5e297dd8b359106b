import type { z } from 'zod';
import type { Pinned, PinnedModel } from '../../../core/chat/profile.ts';
import { InputError } from '../../../core/common/errors.ts';
import { omit } from '../../../core/common/lists.ts';
import { count } from '../../../core/common/numbers.ts';
import { hasDiagram, SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import { NOTHING, policyOf } from '../../../core/runs/evaluation/settings.ts';
import type { FormalizerSettings } from '../../../core/runs/formalizer/formalize.ts';
import { DIAGRAM_PARSER } from '../../../core/runs/formalizer/stages.ts';
import type { DiagramOrigin } from '../../../core/runs/given.ts';
import type { FormalizeRequest, formalizerSchema } from '../../../core/runs/options.ts';
import { requireFreeName } from '../../datasets/import/formalizations.ts';
import { listJobs } from '../../jobs/records.ts';
import { pinModel } from '../../models/profiles.ts';
import { readPrompt } from '../../models/prompt-files.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { formalizationNames, withFormalization } from '../../problems/formalizations.ts';
import { readPart } from '../../problems/parts.ts';
import { problemKeys, readProblem } from '../../problems/problems.ts';
import { findProblems } from '../../problems/search.ts';
import type { Workspace } from '../../store/workspace.ts';
import { originOfForms } from '../diagram-origin.ts';
import type { Estimate } from '../kind.ts';
import { formalizedKeys, sampleOf } from '../selection.ts';

export interface PinnedFormalizer extends FormalizerSettings {
  formalizer?: PinnedModel;
  cache: boolean;
}

/** The options that become the pinned model. All others go into a run as they are. */
const RESOLVED = [
  'formalizer',
  'without',
  'temperature',
  'topP',
  'maxTokens',
  'title',
  'notes',
  'pinned',
  'diagramOrigin',
] as const;

export interface FormalizeConfig extends PinnedFormalizer, Omit<FormalizeRequest, (typeof RESOLVED)[number]> {
  diagram: string;
  /** The diagram parser reads the images. A stored formalization that bears its name goes before it. */
  parsesDiagrams?: boolean;
  /** Its problems, where a larger plan chose them. */
  problems?: number[];
  /** The evolution whose test problems those are. */
  testOf?: number;
  /** That of the draft. */
  diagramOrigin: DiagramOrigin;
}

export function pinFormalizer(
  workspace: Workspace,
  request: z.infer<typeof formalizerSchema> & { seed?: number; pinned?: Pinned },
): PinnedFormalizer {
  const { without, rounds, cache } = request;
  const needsModel = !without.includes('alignment');
  if (!needsModel && without.includes('preformalization'))
    throw new InputError('Without both the draft and the model, nothing would write a literal.');
  const prompts = {
    formalize: readPrompt(workspace, 'formalize', request.pinned),
    repair: readPrompt(workspace, 'repair', request.pinned),
  };
  return {
    without,
    rounds,
    cache,
    prompts,
    formalizer: needsModel ? pinModel(workspace, 'formalizer', request.formalizer, request) : undefined,
  };
}

export function requireFreeFormsName(name: string): void {
  requireFreeName(name);
  if (name === NOTHING || policyOf(name) !== undefined)
    throw new InputError(`In an evaluation "${name}" means something else. Choose another name.`);
}

export function formalizeKeys(
  workspace: Workspace,
  config: Omit<FormalizeConfig, keyof PinnedFormalizer | 'diagramOrigin'>,
): number[] {
  requireFreeFormsName(config.as);
  const all = formalizedKeys(workspace, config, config.parsesDiagrams ? WORKING : config.diagram);
  const proved = new Set(
    config.unproved ? findProblems(workspace, { dataset: config.dataset, split: config.split, state: 'proved' }) : [],
  );
  const chosen = config.problems && new Set(config.problems);
  const keys = chosen
    ? all.filter((key) => chosen.has(key))
    : sampleOf(
        all.filter((key) => !proved.has(key)),
        config,
      );
  const taken = withFormalization(workspace, keys, config.as).length;
  // Earlier runs were scored on them.
  if (taken > 0)
    throw new InputError(`"${config.as}" is taken for ${count(taken, 'problem')} of these. Choose another name.`);
  return keys;
}

function defaultDiagram(workspace: Workspace, { dataset, split }: FormalizeRequest): string {
  const keys = problemKeys(workspace, requireDataset(workspace, dataset), split);
  const areBare = keys.every((key) => !hasDiagram(readPart(workspace, key, SOURCE)));
  return areBare && keys.some((key) => readProblem(workspace, key).image) ? DIAGRAM_PARSER : SOURCE;
}

export function planFormalize(
  workspace: Workspace,
  request: FormalizeRequest,
  problems?: number[],
): Estimate & { config: FormalizeConfig } {
  const { dataset, diagram = defaultDiagram(workspace, request) } = request;
  const pinned = pinFormalizer(workspace, request);
  const parsesDiagrams =
    diagram === DIAGRAM_PARSER && !formalizationNames(workspace, requireDataset(workspace, dataset)).includes(diagram);
  const keys = formalizeKeys(workspace, { ...request, diagram, parsesDiagrams, problems });
  const diagramOrigin =
    request.diagramOrigin ?? (parsesDiagrams ? 'predicted' : (originOfForms(workspace, keys, diagram) ?? 'none'));
  const blind =
    pinned.formalizer || parsesDiagrams ? keys.filter((key) => !readProblem(workspace, key).image).length : 0;
  const reads = pinned.formalizer ? 'The model gets only the text' : 'Only the text is read';
  return {
    config: { ...omit(request, RESOLVED), ...pinned, diagram, parsesDiagrams, diagramOrigin, problems },
    problems: keys.length,
    calls: pinned.formalizer ? keys.length * (1 + (pinned.without.includes('validation') ? 0 : pinned.rounds)) : 0,
    warnings: blind > 0 ? [`No image: ${count(blind, 'problem')}. ${reads}.`] : [],
  };
}

/** The name, or the first of NAME-2, NAME-3 and so on that the data set does not have. */
export function freeFormsName(workspace: Workspace, dataset: string, name: string, planned: string[] = []): string {
  const runs = listJobs(workspace, ['formalize'])
    .map(({ config }) => config as FormalizeConfig)
    .filter((config) => config.dataset === dataset);
  const taken = new Set([
    ...formalizationNames(workspace, requireDataset(workspace, dataset)),
    ...runs.map((config) => config.as),
    ...planned,
  ]);
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}-${number}`;
  return free;
}
