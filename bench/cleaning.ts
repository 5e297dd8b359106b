import { join } from 'node:path';
import { settledValue } from '../src/core/cleaning/search.ts';
import { duration } from '../src/core/common/numbers.ts';
import { drawSample, randomStream } from '../src/core/common/random.ts';
import { applyEdits } from '../src/core/editing/edits.ts';
import { type AnswerKey, choiceNumbers, judgeValue } from '../src/core/grading/value.ts';
import { parseText } from '../src/core/parsers/text/parse-text.ts';
import { choiceLetter } from '../src/core/problem/fields.ts';
import type { Formalization } from '../src/core/problem/formalization.ts';
import { solverInput } from '../src/core/solver/input.ts';
import { NOTHING_READ } from '../src/core/vision/reading.ts';
import { Engine } from '../src/engine/api/engine.ts';
import { UNDO_BATCH_JOB } from '../src/engine/curation/change-batches.ts';
import { CLEAN_JOB, type CleanReport } from '../src/engine/curation/cleaning.ts';
import { readInputs } from '../src/engine/curation/inputs.ts';
import { cleaningInputs } from '../src/engine/curation/proposals.ts';
import { IMPORT_JOB } from '../src/engine/datasets/jobs.ts';
import { mapAll } from '../src/engine/jobs/concurrency.ts';
import { solveInPool } from '../src/engine/jobs/solve-in-pool.ts';
import { requireDataset } from '../src/engine/problems/datasets.ts';
import { problemKeys } from '../src/engine/problems/problems.ts';
import { atMost, type Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { diagramCases } from './vision/data.ts';
import { endToEnd } from './vision/score.ts';
import { unseenCases } from './vision/unseen.ts';
import { DATASET, withGeometry3k } from './workspace.ts';

const THREADS = 2;
const MOST_MS = 360_000;
const author = 'bench';

/** Whether each problem's labels prove its key, or give it on a figure that the textbook made impossible. */
type Standing = Map<string, 'proved' | 'intended' | undefined>;

export function benchCleaning(data: string): Promise<Figure[]> {
  return withGeometry3k(data, async (folder) => {
    const engine = new Engine(folder, { threads: THREADS });
    try {
      return await measure(engine, data);
    } finally {
      await engine.close();
    }
  });
}

async function measure(engine: Engine, data: string): Promise<Figure[]> {
  const { jobs, workspace } = engine;
  const clean = (): Promise<CleanReport> =>
    jobs.start(CLEAN_JOB, { dataset: DATASET, apply: 'likely', author }).finished;
  const undo = (): Promise<unknown> => jobs.start(UNDO_BATCH_JOB, { dataset: DATASET, author }).finished;
  const keys = problemKeys(workspace, requireDataset(workspace, DATASET));
  const cases = diagramCases(data);
  const groups = {
    'train and val': cases,
    val: cases.filter(({ split }) => split === 'val'),
    'diagrams that the parser never trained on': await unseenCases(data, cases),
  };
  const shares = (title: string, standing: Standing, least?: number): Figure[] => [
    ...Object.entries(groups).map(([name, own]) =>
      shareOf(
        `${title}: keys reached, ${name}`,
        own,
        ({ id }) => standing.get(id) !== undefined,
        own === cases ? least : undefined,
      ),
    ),
    shareOf('… by a proof, train and val', cases, ({ id }) => standing.get(id) === 'proved'),
  ];

  const before = await standingOf(engine, keys);
  const started = performance.now();
  const { proposals } = await clean();
  const ms = performance.now() - started;
  const fromImages = await standingOf(engine, keys);
  await undo();
  const misled = await withWrongKeys(engine, keys);
  await jobs.start(IMPORT_JOB, { path: join(data, 'imp-geometry3k'), into: DATASET, as: 'imp' }).finished;
  await clean();
  const withImp = await standingOf(engine, keys);

  const lost = [...before].filter(([id, was]) =>
    [fromImages, withImp].some((after) => (was === 'proved' ? after.get(id) !== was : was && !after.get(id))),
  );
  return [
    ...shares('As published', before),
    ...shares('From the images', fromImages, 0.89),
    ...shares('With IMP-Geometry3K', withImp, 0.92),
    { measure: 'Proposals from the images', ours: `${proposals.sure} sure, ${proposals.likely} likely` },
    atMost('Problems that stop reaching their key', lost.length, 0, '', 0),
    { ...atMost(`Wrong keys newly reached (${misled} of ${keys.length})`, (100 * misled) / keys.length, 0.5, '%', 2) },
    ...regionFigures(engine, keys),
    {
      measure: `Reading, cleaning and applying, ${THREADS} workers`,
      ours: duration(ms),
      target: { text: `≤ ${duration(MOST_MS)}`, met: ms <= MOST_MS },
    },
  ];
}

async function reaches(
  { batchPool }: Engine,
  formalization: Formalization,
  key: AnswerKey,
): Promise<'proved' | 'intended' | undefined> {
  const verdict = await solveInPool(batchPool, solverInput(formalization));
  const value = settledValue(verdict);
  return value !== null && judgeValue(value, key) ? (verdict.status === 'solved' ? 'proved' : 'intended') : undefined;
}

async function standingOf(engine: Engine, keys: number[]): Promise<Standing> {
  return new Map(
    await mapAll(keys, 2 * THREADS, async (key) => {
      const { stored, problem } = readInputs(engine.workspace, key);
      return [stored.id, await reaches(engine, problem.formalization, problem.key)] as const;
    }),
  );
}

/** How many problems reach a key that was moved to a wrong choice, and did not before they were cleaned. */
async function withWrongKeys(engine: Engine, keys: number[]): Promise<number> {
  const random = randomStream(1);
  const misled = await mapAll(keys, 2 * THREADS, async (each) => {
    const { problem } = cleaningInputs(engine.workspace, each);
    const wrong = choiceNumbers(problem.key).flatMap((value, index) =>
      value !== null && !judgeValue(value, problem.key) ? [index] : [],
    );
    const [choice] = drawSample(wrong, 1, random);
    if (choice === undefined) return false;
    const key = { ...problem.key, answer: choiceLetter(choice), value: null, valueText: undefined };
    const { proposal } = await engine.batchPool.run('propose', { ...problem, key }, {});
    return Boolean(
      proposal &&
        (await reaches(engine, applyEdits(problem.formalization, proposal.edits), key)) &&
        !(await reaches(engine, problem.formalization, key)),
    );
  });
  return misled.filter(Boolean).length;
}

function regionFigures({ workspace }: Engine, keys: number[]): Figure[] {
  const asked = keys.flatMap((key) => {
    const {
      stored,
      problem: { text, reading = NOTHING_READ },
    } = readInputs(workspace, key);
    const literals = parseText(text).join();
    const isRegion =
      /Find\(AreaOf\((?:Shaded|Blue|Green|Red|Shape\(\$)/.test(literals) && !literals.includes('Similar');
    return isRegion ? [{ split: stored.split, isRight: endToEnd(reading, stored) === 'right' }] : [];
  });
  return [
    shareOf('Shaded regions and composite figures, from image and question', asked, ({ isRight }) => isRight, 0.7),
    shareOf(
      '… on val',
      asked.filter(({ split }) => split === 'val'),
      ({ isRight }) => isRight,
    ),
  ];
}
