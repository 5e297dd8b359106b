import { duration } from '../src/core/common/numbers.ts';
import { Engine } from '../src/engine/api/engine.ts';
import { AUDIT_JOB } from '../src/engine/curation/job.ts';
import { mapAll } from '../src/engine/jobs/concurrency.ts';
import { requireDataset } from '../src/engine/problems/datasets.ts';
import { readingOf } from '../src/engine/vision/readings.ts';
import { ERROR_SORTS } from './audit/plant.ts';
import { drawTrials, type Outcome, runTrial } from './audit/trials.ts';
import type { Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { diagramCases } from './vision/data.ts';
import { unseenCases } from './vision/unseen.ts';
import { DATASET, withGeometry3k } from './workspace.ts';

const PLANTED = 400;
/** The checks were tuned on seeds 1 to 3. */
const SEED = 4;
const THREADS = 2;
const MOST_MS = 120_000;

export function benchAudit(data: string): Promise<Figure[]> {
  return withGeometry3k(data, async (folder) => {
    const engine = new Engine(folder, { threads: THREADS });
    try {
      return [...(await timed(engine)), ...(await plantedErrors(engine, DATASET, data))];
    } finally {
      await engine.close();
    }
  });
}

async function timed({ jobs }: Engine): Promise<Figure[]> {
  const audit = async (): Promise<{ ms: number; problems: number }> => {
    const started = performance.now();
    const { problems } = await jobs.start(AUDIT_JOB, { dataset: DATASET }).finished;
    return { ms: performance.now() - started, problems };
  };
  const { ms, problems } = await audit();
  return [
    {
      measure: `Audit of ${problems} problems, ${THREADS} workers, no diagram parser`,
      ours: duration(ms),
      target: { text: `≤ ${duration(MOST_MS)}`, met: ms <= MOST_MS },
    },
    { measure: '… again, with nothing changed', ours: duration((await audit()).ms) },
  ];
}

async function plantedErrors({ workspace, batchPool: pool }: Engine, dataset: string, data: string): Promise<Figure[]> {
  const trials = drawTrials(workspace, requireDataset(workspace, dataset), PLANTED, SEED);
  const readings = await mapAll(trials, pool.size, async ({ stored: { image } }) =>
    image ? readingOf({ workspace, pool }, image.hash) : undefined,
  );
  const [plain, read]: [Outcome[], Outcome[]] = [[], []];
  for (const [index, trial] of trials.entries()) {
    plain.push(await runTrial(trial));
    read.push(await runTrial(trial, readings[index]));
  }
  const ids = new Set(trials.map(({ stored }) => stored.id));
  const drawn = diagramCases(data).filter(({ id }) => ids.has(id));
  const unseenIds = new Set((await unseenCases(data, drawn)).map(({ id }) => id));
  const unseen = read.filter(({ stored }) => unseenIds.has(stored.id));
  return [
    ...catchFigures('Without the diagram parser', plain),
    ...catchFigures('With the diagram parser', read),
    // Suggesting a repair always reads the diagram.
    ...repairFigures(read),
    shareOf('… caught, of diagrams that it was not trained or tuned on', unseen, ({ isCaught }) => isCaught),
    shareOf('… first repair right, of those diagrams', unseen, ({ isFirstRight }) => isFirstRight),
  ];
}

function bySort(outcomes: Outcome[], passes: (outcome: Outcome) => boolean): Figure[] {
  return ERROR_SORTS.map((sort) =>
    shareOf(
      `  ${sort}`,
      outcomes.filter(({ planted }) => planted.sort === sort),
      passes,
    ),
  );
}

function catchFigures(title: string, outcomes: Outcome[]): Figure[] {
  return [
    shareOf(`${title}: planted errors caught`, outcomes, ({ isCaught }) => isCaught, 0.95),
    ...bySort(outcomes, ({ isCaught }) => isCaught),
    shareOf('… untouched problems without an error', outcomes, ({ hadError }) => !hadError, 0.97),
  ];
}

function repairFigures(outcomes: Outcome[]): Figure[] {
  return [
    shareOf('… first repair right', outcomes, ({ isFirstRight }) => isFirstRight, 0.5),
    ...bySort(outcomes, ({ isFirstRight }) => isFirstRight),
    shareOf(
      '… first repair right, where one is offered',
      outcomes.filter(({ first }) => first),
      ({ isFirstRight }) => isFirstRight,
    ),
  ];
}
