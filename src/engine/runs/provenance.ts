import { createHash } from 'node:crypto';
import { type PinnedModel, type Served, samplingOf } from '../../core/chat/profile.ts';
import type { Table } from '../../core/common/table.ts';
import { nameOfMeasure, RULE_NAMES } from '../../core/runs/evaluation/scoring.ts';
import { policyOf } from '../../core/runs/evaluation/settings.ts';
import { DIAGRAM_ORIGINS, type DiagramOrigin } from '../../core/runs/given.ts';
import { without } from '../models/request-body.ts';
import type { Workspace } from '../store/workspace.ts';
import { originOfForms } from './diagram-origin.ts';
import { describeProblems, modelsOfRun } from './kind.ts';
import { factsOf, methodOf } from './kinds.ts';
import type { Run } from './results.ts';
import { problemsInRun } from './run-rows.ts';

export const PROVENANCE_NAMES = {
  data: 'Data',
  given: 'Given',
  models: 'Models',
  sampling: 'Sampling',
  seed: 'Seed',
  prompts: 'Prompts',
  rule: 'Grading',
  studio: 'Studio',
};

/** All that a reader needs to know of how a result was made. */
export type Provenance = Record<keyof typeof PROVENANCE_NAMES, string[]>;

/** What several runs have in common stands once. */
export function provenanceOf(workspace: Workspace, runs: Run[]): Provenance {
  const all = runs.map((run) => ofRun(workspace, run));
  const fields = Object.keys(PROVENANCE_NAMES) as (keyof Provenance)[];
  const merged = Object.fromEntries(
    fields.map((field) => [field, [...new Set(all.flatMap((each) => each[field]))]]),
  ) as Provenance;
  const models = runs.flatMap((run) =>
    modelsOfRun(run).map(([role, pinned]) => ({
      who: `${role} ${pinned.profile}`,
      pinned,
      served: run.served[pinned.profile],
    })),
  );
  const grouped = (describe: (pinned: PinnedModel, served?: Served) => string): string[] => {
    // A run that has had no reply yet knows less than the others.
    const told = models.filter(
      ({ who, served }) => served || !models.some((other) => other.who === who && other.served),
    );
    return [...Map.groupBy(told, ({ pinned, served }) => describe(pinned, served))].map(
      ([what, own]) => `${[...new Set(own.map(({ who }) => who))].join(', ')}: ${what}`,
    );
  };
  // Beside evaluations, the runs that prepared them have no score in a table.
  const evaluations = runs.filter((run) => factsOf(run).method);
  const rule = evaluations.length > 0 ? [...new Set(evaluations.flatMap(gradingOf))] : merged.rule;
  return {
    ...merged,
    rule,
    models: [...grouped(describeModel), ...merged.models],
    sampling: grouped(describeSampling),
  };
}

export function provenanceTable(workspace: Workspace, runs: Run[]): Table {
  const rows = Object.entries(provenanceOf(workspace, runs))
    .filter(([, lines]) => lines.length > 0)
    .map(([field, lines]) => [PROVENANCE_NAMES[field as keyof Provenance], lines.join('; ')]);
  return { caption: 'How it was made', heads: ['what', 'value'], rows, isProse: true };
}

function gradingOf(run: Run): string[] {
  const method = methodOf(run);
  return [RULE_NAMES[method.rule], nameOfMeasure(method) ?? []].flat();
}

/** Undefined where the run was given no stored formalization, or waits for the run that writes it. */
export function diagramOriginOf(workspace: Workspace, run: Run): DiagramOrigin | undefined {
  const { forms, diagramOrigin } = factsOf(run).given ?? {};
  if (forms === undefined) return diagramOrigin;
  const found = originOfForms(workspace, problemsInRun(workspace, run.id), forms, run.asOf);
  return found === 'unknown' ? (diagramOrigin ?? found) : found;
}

/** Such as `annotated diagram literals`. Undefined where the run is given nothing, or nothing yet. */
export function describeGiven(workspace: Workspace, run: Run): string | undefined {
  const [given, origin] = [factsOf(run).given, diagramOriginOf(workspace, run)];
  if (!given || !origin) return undefined;
  if (policyOf(given.name) === undefined) return DIAGRAM_ORIGINS[origin];
  return `a description that a model predicted from the image${given.hasKeypoints ? ", with the data set's keypoints" : ''}`;
}

function ofRun(workspace: Workspace, run: Run): Provenance {
  const models = modelsOfRun(run);
  const { problems = describeProblems(run.config), given, imported, texts = {} } = factsOf(run);
  const seeds = models.flatMap(([, { seed }]) => seed ?? []);
  const described = describeGiven(workspace, run);
  const ownSeed = 'seed' in run.config && imported === undefined ? [run.config.seed] : [];
  return {
    data: [`${problems}, at revision ${run.asOf} of the workspace`],
    given: described ? [`${given?.name}: ${described}`] : [],
    models: imported === undefined ? [] : [`replies from ${imported}`],
    sampling: [],
    seed: (seeds.length > 0 ? seeds : ownSeed).map(String),
    prompts: Object.entries(texts).map(
      ([name, text]) => `${name} (SHA-256 ${createHash('sha256').update(text).digest('hex').slice(0, 8)})`,
    ),
    rule: gradingOf(run),
    studio: [`${run.studio ?? 'version not recorded'}${run.code && `, solver and grader ${run.code}`}`],
  };
}

function describeModel({ model }: PinnedModel, served: Served | undefined): string {
  const weights = served?.weights.length ? `weights ${served.weights.join(' and then ')}` : 'weights not told';
  return `${model} (${weights}${served?.contextLength ? `, context ${served.contextLength}` : ''})`;
}

function describeSampling(pinned: PinnedModel, served: Served | undefined): string {
  const fields = { ...samplingOf(pinned), seed: undefined, max_tokens: pinned.maxTokens, ...pinned.extraBody };
  const isOff = (field: string, value: unknown): boolean =>
    field !== 'temperature' && field !== 'top_p' && value === pinned.defaults?.[field];
  const sent = Object.entries(without(fields, served?.leftOut ?? [])).filter(
    ([field, value]) => value !== undefined && !isOff(field, value),
  );
  const unsent = (served?.leftOut ?? []).filter((field) => field in fields);
  return [
    ...sent.map(([field, value]) => `${field} ${JSON.stringify(value)}`),
    ...(unsent.length > 0 ? [`without ${unsent.join(', ')}`] : []),
    pinned.defaults ? 'other samplers off' : "the rest as the server's",
    ...(pinned.images ? [] : ['no images']),
  ].join(', ');
}
