import { createHash } from 'node:crypto';
import { type PinnedModel, type Role, type Served, samplingOf } from '../../core/chat/profile.ts';
import type { Table } from '../../core/common/table.ts';
import { RULE_NAMES } from '../../core/runs/options.ts';
import { without } from '../models/request-body.ts';
import { modelsOfRun, problemsOfRun, textsOfRun } from './kinds.ts';
import type { Run } from './results.ts';

export const PROVENANCE_NAMES = {
  data: 'Data',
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
export function provenanceOf(runs: Run[]): Provenance {
  const all = runs.map(ofRun);
  const fields = Object.keys(PROVENANCE_NAMES) as (keyof Provenance)[];
  return Object.fromEntries(
    fields.map((field) => [field, [...new Set(all.flatMap((each) => each[field]))]]),
  ) as Provenance;
}

export function provenanceTable(runs: Run[]): Table {
  const rows = Object.entries(provenanceOf(runs))
    .filter(([, lines]) => lines.length > 0)
    .map(([field, lines]) => [PROVENANCE_NAMES[field as keyof Provenance], lines.join('; ')]);
  return { caption: 'How it was made', heads: ['what', 'value'], rows, isProse: true };
}

function ofRun(run: Run): Provenance {
  const models = modelsOfRun(run);
  const imported = run.kind === 'evaluate' ? run.config.imported : undefined;
  const seeds = models.flatMap(([, { seed }]) => seed ?? []);
  const samples =
    run.kind === 'evaluate' && run.config.method.samples > 1
      ? [`majority of ${run.config.method.samples} samples`]
      : [];
  return {
    data: [`${problemsOfRun(run)}, at revision ${run.asOf} of the workspace`],
    models:
      imported === undefined
        ? models.map(([role, pinned]) => describeModel(role, pinned, run.served[pinned.profile]))
        : [`replies from ${imported}`],
    sampling: models.map(
      ([role, pinned]) => `${role} ${pinned.profile}: ${describeSampling(pinned, run.served[pinned.profile])}`,
    ),
    seed: (seeds.length > 0 ? seeds : 'seed' in run.config && imported === undefined ? [run.config.seed] : []).map(
      String,
    ),
    prompts: Object.entries(textsOfRun(run)).map(
      ([name, text]) => `${name} (SHA-256 ${createHash('sha256').update(text).digest('hex').slice(0, 8)})`,
    ),
    rule: [RULE_NAMES[run.kind === 'evaluate' ? run.config.method.rule : 'standard'], ...samples],
    studio: [`${run.studio ?? 'version not recorded'}${run.code && `, solver and grader ${run.code}`}`],
  };
}

function describeModel(role: Role, { profile, model }: PinnedModel, served: Served | undefined): string {
  const weights = served?.weights.length ? `weights ${served.weights.join(' and then ')}` : 'weights not told';
  return `${role} ${profile}: ${model} (${weights}${served?.contextLength ? `, context ${served.contextLength}` : ''})`;
}

function describeSampling(pinned: PinnedModel, served: Served | undefined): string {
  const fields = { ...samplingOf(pinned), seed: undefined, max_tokens: pinned.maxTokens, ...pinned.extraBody };
  const sent = Object.entries(without(fields, served?.leftOut ?? [])).filter(([, value]) => value !== undefined);
  const unsent = (served?.leftOut ?? []).filter((field) => field in fields);
  return [
    ...sent.map(([field, value]) => `${field} ${JSON.stringify(value)}`),
    ...(unsent.length > 0 ? [`without ${unsent.join(', ')}`] : []),
    ...(pinned.defaults ? [] : ["the rest as the server's"]),
    ...(pinned.images ? [] : ['no images']),
  ].join(', ');
}
