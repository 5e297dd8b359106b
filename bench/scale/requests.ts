import { setTimeout as sleep } from 'node:timers/promises';
import { createTRPCClient, httpLink, type TRPCClient } from '@trpc/client';
import { startServing } from '../../scripts/serving.ts';
import { FINDING_KIND_NAMES, SEVERITIES } from '../../src/core/audit/kinds.ts';
import { count } from '../../src/core/common/numbers.ts';
import { REVIEW_STATES } from '../../src/core/problem/review.ts';
import { PROBLEM_STATES } from '../../src/core/review/listing.ts';
import type { DatasetOverview } from '../../src/engine/datasets/overview.ts';
import type { ProblemFilter } from '../../src/engine/datasets/search.ts';
import type { Api } from '../../src/engine/server/api.ts';
import { atMost, type Figure, percentile } from '../figure.ts';
import { DATASET as dataset } from './problems.ts';

const ANSWER_MS = 100;
const TRIES = 5;
const PROBE_EVERY_MS = 5;
const SEARCHES = {
  rare: 'Equals(w, 54321)',
  common: 'find',
  'one letter': 'e',
  'in literals': 'Equals(LengthOf(Line(B',
};

type Client = TRPCClient<Api>;
type Filter = Omit<ProblemFilter, 'dataset'>;

/** Asks `geoform serve` what the window asks, from the request until its reply is parsed. */
export async function requestFigures(workspace: string): Promise<Figure[]> {
  const server = startServing(workspace);
  try {
    const address = await server.ready;
    if (!address) throw new Error(`geoform serve ended with status ${server.child.exitCode}.`);
    const [url, headers] = [`${address.origin}/api/trpc`, { authorization: `Bearer ${address.token}` }];
    const api = createTRPCClient<Api>({ links: [httpLink({ url, headers, methodOverride: 'POST' })] });
    return [...(await listFigures(api)), ...(await screenFigures(api))];
  } finally {
    await server.stop();
  }
}

/** Each choice that the list offers. */
function filtersOf({ splits, shapes, goals, assignees }: DatasetOverview): Filter[] {
  return [
    {},
    ...splits.map(({ name }) => ({ split: name })),
    ...PROBLEM_STATES.map((state) => ({ state })),
    ...REVIEW_STATES.map((state) => ({ review: [state] })),
    ...SEVERITIES.map((severity) => ({ severity })),
    ...FINDING_KIND_NAMES.map((finding) => ({ finding })),
    ...shapes.map((shape) => ({ shape })),
    ...goals.map((goal) => ({ goal })),
    ...assignees.map((assignee) => ({ assignee })),
  ];
}

async function listFigures(api: Client): Promise<Figure[]> {
  const filters = filtersOf((await api.catalog.datasets.query())[0] as DatasetOverview);
  const slowest = async (name: string, among: Filter[]): Promise<Figure> => {
    let worst = { ms: 0, about: '' };
    for (const filter of among) {
      const times: number[] = [];
      let found = 0;
      while (times.length < TRIES)
        times.push(await timed(async () => (found = (await api.catalog.find.query({ ...filter, dataset })).length)));
      const ms = percentile(times, 0.5);
      if (ms > worst.ms)
        worst = { ms, about: `${Object.values(filter).join(', ') || 'none'}; ${count(found, 'problem')}` };
    }
    return atMost(`${name} (${worst.about})`, worst.ms, ANSWER_MS, ' ms');
  };
  const first = await timed(() => api.catalog.find.query({ dataset, search: SEARCHES.common }));
  const inQueue = filters.map((filter): Filter => ({ ...filter, order: 'queue' }));
  const figures = [
    { measure: 'The first search, if it comes at once', ours: `${first.toFixed(0)} ms` },
    await slowest(`The slowest of ${filters.length} filters`, filters),
    await slowest("The slowest of them in the queue's order", inQueue),
  ];
  for (const [name, search] of Object.entries(SEARCHES)) figures.push(await slowest(`Search, ${name}`, [{ search }]));
  const together: Filter = { search: SEARCHES.common, review: ['unchecked'], split: 'train', order: 'queue' };
  return [...figures, await slowest('Search in the queue', [together])];
}

async function screenFigures(api: Client): Promise<Figure[]> {
  const runs = await api.runs.list.query();
  const [after = 0, before = 0] = runs.map(({ id }) => id);
  const rows = runs.reduce((total, { done }) => total + done, 0);
  const requests: Record<string, () => Promise<unknown>> = {
    'The data sets with their counts': () => api.catalog.datasets.query(),
    [`The list of runs (${count(rows, 'row')})`]: () => api.runs.list.query(),
    "A run's report": () => api.runs.outline.query(after),
    'Two runs compared': () => api.runs.compare.query({ before, after }),
    'The overview': () => api.review.overview.query(dataset),
    'Similarity of working and source': () => api.comparison.scores.query({ dataset }),
    'The estimate for an evaluation of all problems': () =>
      api.evaluation.estimate.query({ dataset, answerer: 'solver', given: 'source' }),
    'The estimate for formalizing all problems': () =>
      api.formalizing.estimate.query({ dataset, as: 'new', without: ['alignment'] }),
    'The preview of a release': () => api.release.preview.query({ dataset }),
    'From starting a run to its first result': async () => {
      const run = await api.runs.solve.mutate({ dataset });
      while ((await api.jobs.read.query(run)).done === 0) await sleep(PROBE_EVERY_MS);
      await api.jobs.cancel.mutate(run);
    },
  };
  const figures: Figure[] = [];
  for (const [measure, request] of Object.entries(requests))
    figures.push({ measure, ours: await timeWithStalls(api, request) });
  return figures;
}

/** Small requests go on beside it. The longest that one takes is how long the engine did not answer. */
async function timeWithStalls(api: Client, request: () => Promise<unknown>): Promise<string> {
  let isDone = false;
  let longest = 0;
  const probe = async (): Promise<void> => {
    while (!isDone) {
      await sleep(PROBE_EVERY_MS);
      longest = Math.max(longest, await timed(() => api.catalog.workspace.query()));
    }
  };
  const [ms] = await Promise.all([timed(request).finally(() => (isDone = true)), probe()]);
  return `${ms.toFixed(0)} ms; others wait up to ${longest.toFixed(0)} ms`;
}

async function timed(request: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await request();
  return performance.now() - started;
}
