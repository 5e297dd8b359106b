import { join } from 'node:path';
import { accountOf } from '../src/core/audit/account/account.ts';
import { withProof } from '../src/core/audit/account/standing.ts';
import { randomStream } from '../src/core/common/random.ts';
import { Engine } from '../src/engine/api/engine.ts';
import { accountFor } from '../src/engine/curation/accounts.ts';
import { CLEAN_JOB } from '../src/engine/curation/cleaning.ts';
import { FILL_JOB } from '../src/engine/curation/detect.ts';
import { filteredProblems } from '../src/engine/curation/filtered.ts';
import { readInputs } from '../src/engine/curation/inputs.ts';
import { IMPORT_JOB } from '../src/engine/datasets/jobs.ts';
import { chatFigures } from './account/chat.ts';
import { FAULT_SORTS, type PlantedFault, plantFaults } from './account/plant.ts';
import { atMost, type Figure, latencyFigure } from './figure.ts';
import { shareOf } from './share.ts';
import { inScratch } from './workspace.ts';

const PLANTED = 400;
const SEED = 25;
const author = 'bench';
const SETS = [
  { dataset: 'val', title: "Geometry3K's val", path: 'geometry3k/val', least: 0.75 },
  { dataset: 'geoqa', title: 'GeoQA', path: 'geoqa', least: 0.5 },
];

/** How many problems are verified with no person's work, and how many faults get past the account. */
export function benchAccount(data: string): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    const engine = new Engine(join(scratch, 'workspace'), { threads: 2 });
    try {
      return await measure(engine, data, scratch);
    } finally {
      await engine.close();
    }
  });
}

async function measure(engine: Engine, data: string, scratch: string): Promise<Figure[]> {
  const { jobs, workspace } = engine;
  const figures: Figure[] = [];
  const [everyKey, verified]: [number[], number[]] = [[], []];
  for (const { dataset, title, path, least } of SETS) {
    await jobs.start(IMPORT_JOB, { path: join(data, path), name: dataset }).finished;
    await jobs.start(FILL_JOB, { dataset, author }).finished;
    const keys = await filteredProblems(engine, { dataset });
    const share = async (measure: string, state: 'verified' | 'proved', target?: number): Promise<number[]> => {
      const found = await filteredProblems(engine, { dataset, state });
      figures.push(shareOf(measure, keys, (key) => found.includes(key), target));
      return found;
    };
    await share(`${title}, before cleaning: proved`, 'proved');
    await share('… verified', 'verified');
    await jobs.start(CLEAN_JOB, { dataset, apply: 'likely', author }).finished;
    await share(`${title}, after cleaning: proved`, 'proved');
    verified.push(...(await share('… verified', 'verified', least)));
    figures.push(...(await chatFigures(engine, dataset, title, join(scratch, dataset))));
    everyKey.push(...keys);
  }
  const times = await keystrokeTimes(engine, everyKey);
  const problems = verified.map((key) => readInputs(workspace, key).problem);
  return [
    ...figures,
    ...faultFigures(plantFaults(problems, PLANTED, randomStream(SEED))),
    latencyFigure('The account after a keystroke, from the request to the reply', times, 50),
  ];
}

function faultFigures(planted: readonly PlantedFault[]): Figure[] {
  const missed = planted.filter(({ problem, verdict }) => withProof(accountOf(problem), verdict).gaps.length === 0);
  const title = `Planted faults that stay verified (${missed.length} of ${planted.length})`;
  return [
    atMost(title, (100 * missed.length) / planted.length, 3, '%', 2),
    ...FAULT_SORTS.map((sort) =>
      shareOf(
        `  ${sort}`,
        planted.filter((each) => each.sort === sort),
        (each) => missed.includes(each),
      ),
    ),
  ];
}

/** Each problem is opened, and then gets a half-typed literal. Its diagram has been read. */
async function keystrokeTimes(
  { workspace, batchPool: pool, livePool }: Engine,
  keys: readonly number[],
): Promise<number[]> {
  const times: number[] = [];
  for (const key of keys) {
    const { formalization: stored } = readInputs(workspace, key).problem;
    await accountFor({ workspace, pool }, key, {}, livePool);
    const formalization = {
      ...stored,
      literals: [...stored.literals, { text: 'Equals(x, 1', origin: 'diagram' as const }],
    };
    const started = performance.now();
    await accountFor({ workspace, pool }, key, { formalization }, livePool);
    times.push(performance.now() - started);
  }
  return times;
}
