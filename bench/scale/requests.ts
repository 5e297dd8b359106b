import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTRPCClient, httpLink, type TRPCClient } from '@trpc/client';
import { startServing } from '../../scripts/serving.ts';
import { FINDING_KIND_NAMES, SEVERITIES } from '../../src/core/audit/kinds.ts';
import { joinPages } from '../../src/core/common/lists.ts';
import { count } from '../../src/core/common/numbers.ts';
import { REVIEW_STATES } from '../../src/core/problem/review.ts';
import { PROBLEM_STATES } from '../../src/core/review/listing.ts';
import type { DatasetOverview } from '../../src/engine/datasets/overview.ts';
import type { ProblemFilter } from '../../src/engine/problems/search.ts';
import type { Page } from '../../src/engine/runs/export.ts';
import type { Api } from '../../src/engine/server/api.ts';
import { atMost, type Figure, percentile } from '../figure.ts';
import { DATASET as dataset } from './problems.ts';

const ANSWER_MS = 100;
const TRIES = 5;
const LONGEST_STALL_MS = 200;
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
    return [...(await listFigures(api)), ...(await screenFigures(api, dirname(workspace)))];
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
  const first = await timeWithStalls(api, () => api.catalog.find.query({ dataset, search: SEARCHES.common }));
  const inQueue = filters.map((filter): Filter => ({ ...filter, order: 'queue' }));
  const figures = [
    { measure: 'The first search, if it comes at once', ...first },
    await slowest(`The slowest of ${filters.length} filters`, filters),
    await slowest("The slowest of them in the queue's order", inQueue),
  ];
  for (const [name, search] of Object.entries(SEARCHES)) figures.push(await slowest(`Search, ${name}`, [{ search }]));
  const together: Filter = { search: SEARCHES.common, review: ['unchecked'], split: 'train', order: 'queue' };
  return [...figures, await slowest('Search in the queue', [together])];
}

async function screenFigures(api: Client, scratch: string): Promise<Figure[]> {
  const runs = await api.runs.list.query();
  const [after = 0, before = 0] = runs.map(({ id }) => id);
  const rows = runs.reduce((total, { done }) => total + done, 0);
  const replies = join(scratch, 'replies.jsonl');
  const ids = Array.from({ length: (await api.catalog.find.query({ dataset })).length }, (_, id) => String(id));
  writeFileSync(replies, ids.map((id) => JSON.stringify({ id, reply: 'The answer is (B).' })).join('\n'));
  let imported = 0;
  const finish = async (job: number): Promise<void> => {
    while ((await api.jobs.read.query(job)).status === 'running') await sleep(100);
    const { status, message } = await api.jobs.read.query(job);
    if (status !== 'done') throw new Error(message);
  };
  const requests: Record<string, () => Promise<unknown>> = {
    'The data sets with their counts': () => api.catalog.datasets.query(),
    [`The list of runs (${count(rows, 'row')})`]: () => api.runs.list.query(),
    "A run's report": () => api.runs.report.query(after),
    'Two runs compared': () => api.runs.compare.query({ before, after }),
    'The overview': () => api.review.overview.query(dataset),
    'Similarity of working and source': () => api.comparison.scores.query({ dataset }),
    'The estimate for an evaluation of all problems': () =>
      api.experiments.estimate.query({
        command: 'evaluate',
        options: { dataset, answerer: 'solver', given: 'source' },
      }),
    'The estimate for formalizing all problems': () =>
      api.experiments.estimate.query({ command: 'formalize', options: { dataset, as: 'new', without: ['alignment'] } }),
    'The preview of a release': () => api.release.preview.query({ dataset }),
    'From starting a run to its first result': async () => {
      const run = await api.experiments.start.mutate({ command: 'solve', options: { dataset } });
      while ((await api.jobs.read.query(run)).done === 0) await sleep(PROBE_EVERY_MS);
      await api.jobs.cancel.mutate(run);
    },
    'Importing a reply to every problem': async () => {
      imported = (await api.evaluation.importReplies.mutate({ path: replies, dataset, mode: 'choice' })).id;
    },
    'Grading those again': () => api.evaluation.regrade.mutate({ run: imported }),
    "Exporting a run's results": () =>
      joinPages<Page>((from) => api.runs.export.query({ runs: [after], format: 'csv', from })),
    'Exporting the changes': async () => {
      for (let from: number | null = 0; from !== null; ) from = (await api.team.changes.mutate({ dataset, from })).next;
    },
    'Removing a run': async () => finish(await api.housekeeping.remove.mutate({ runs: [imported] })),
    'Renaming the data set': () => api.housekeeping.rename.mutate({ dataset, to: 'renamed' }),
    'Saying what goes with it': () => api.housekeeping.planRemoval.query({ dataset: 'renamed' }),
    'Removing it': async () => finish(await api.housekeeping.remove.mutate({ dataset: 'renamed' })),
  };
  const figures: Figure[] = [];
  for (const [measure, request] of Object.entries(requests))
    figures.push({ measure, ...(await timeWithStalls(api, request)) });
  return figures;
}

/** Small requests go on beside it. The longest that one takes is how long the engine did not answer. */
async function timeWithStalls(api: Client, request: () => Promise<unknown>): Promise<Omit<Figure, 'measure'>> {
  let isDone = false;
  let longest = 0;
  const probe = async (): Promise<void> => {
    while (!isDone) {
      await sleep(PROBE_EVERY_MS);
      longest = Math.max(longest, await timed(() => api.catalog.workspace.query()));
    }
  };
  const [ms] = await Promise.all([timed(request).finally(() => (isDone = true)), probe()]);
  return {
    ours: `${ms.toFixed(0)} ms; others wait up to ${longest.toFixed(0)} ms`,
    target: { text: `≤ ${LONGEST_STALL_MS} ms`, met: longest <= LONGEST_STALL_MS },
  };
}

async function timed(request: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await request();
  return performance.now() - started;
}
