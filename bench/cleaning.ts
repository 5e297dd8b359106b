import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { settledValue } from '../src/core/cleaning/search.ts';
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
import { filteredProblems } from '../src/engine/curation/filtered.ts';
import { readInputs } from '../src/engine/curation/inputs.ts';
import { cleaningInputs } from '../src/engine/curation/proposals.ts';
import { IMPORT_JOB } from '../src/engine/datasets/jobs.ts';
import { mapAll } from '../src/engine/jobs/concurrency.ts';
import { solveInPool } from '../src/engine/jobs/solve-in-pool.ts';
import { requireDataset } from '../src/engine/problems/datasets.ts';
import { problemKeys } from '../src/engine/problems/problems.ts';
import { reliabilityFigures } from './cleaning/reliability.ts';
import { speedFigures } from './cleaning/speed.ts';
import { atMost, type Figure } from './figure.ts';
import { shareOf } from './share.ts';
import { endToEnd } from './vision/score.ts';
import { DATASET, inScratch } from './workspace.ts';

const THREADS = 2;
/** Every so many of train's problems are cleaned. */
const TRAIN_STEP = 4;
const author = 'bench';
/** `keys` is how many keys were reached when cleaning looked only for the fewest edits. */
const SETS = [
  { title: 'A quarter of train', dataset: DATASET, split: 'train' },
  { title: "Geometry3K's val", dataset: DATASET, split: 'val', verified: 0.75, keys: 274 },
  { title: 'GeoQA', dataset: 'geoqa', verified: 0.5, keys: 135 },
];

/** Whether each problem's labels prove its key, or give it on a figure that the textbook made impossible. */
type Standing = Map<number, 'proved' | 'intended' | undefined>;

export function benchCleaning(data: string): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    const engine = new Engine(join(scratch, 'workspace'), { threads: THREADS });
    try {
      await engine.jobs.start(IMPORT_JOB, { path: shareOfGeometry3k(data, scratch), name: DATASET }).finished;
      await engine.jobs.start(IMPORT_JOB, { path: join(data, 'geoqa'), name: 'geoqa' }).finished;
      return await measure(engine, data, scratch);
    } finally {
      await engine.close();
    }
  });
}

function shareOfGeometry3k(data: string, scratch: string): string {
  const train = readdirSync(join(data, DATASET, 'train'))
    .sort()
    .filter((_, index) => (index + 1) % TRAIN_STEP === 0);
  for (const path of ['val', ...train.map((id) => join('train', id))])
    cpSync(join(data, DATASET, path), join(scratch, DATASET, path), { recursive: true });
  return join(scratch, DATASET);
}

async function measure(engine: Engine, data: string, scratch: string): Promise<Figure[]> {
  const { jobs, workspace } = engine;
  const clean = (dataset: string): Promise<CleanReport> =>
    jobs.start(CLEAN_JOB, { dataset, apply: 'likely', author }).finished;
  const keysOf = (split?: string, dataset = DATASET): number[] =>
    problemKeys(workspace, requireDataset(workspace, dataset), split);
  const [labelled, train] = [keysOf(), keysOf('train')];
  const timed = labelled
    .filter((_, index) => index % 3 === 0)
    .map((key) => {
      const { problem, imagePath = '' } = readInputs(workspace, key);
      return { ...problem, imagePath };
    });
  const keys = [...labelled, ...keysOf(undefined, 'geoqa')];

  const before = await standingOf(engine, keys);
  for (const dataset of [DATASET, 'geoqa']) await clean(dataset);
  const after = await standingOf(engine, keys);
  const figures: Figure[] = [];
  for (const { title, dataset, split, verified, keys: least } of SETS) {
    const own = keysOf(split, dataset);
    const found = new Set(await filteredProblems(engine, { dataset, split, state: 'verified' }));
    figures.push(
      shareOf(`${title}: keys reached as published`, own, (key) => before.get(key) !== undefined),
      shareOf('… after cleaning', own, (key) => after.get(key) !== undefined, least && least / own.length),
      shareOf('… verified', own, (key) => found.has(key), verified),
    );
  }
  await jobs.start(UNDO_BATCH_JOB, { dataset: DATASET, author }).finished;
  const misled = await withWrongKeys(engine, labelled);
  await jobs.start(IMPORT_JOB, { path: join(data, 'imp-geometry3k'), into: DATASET, as: 'imp' }).finished;
  const reliability = reliabilityFigures(train.map((key) => cleaningInputs(workspace, key).problem));
  await clean(DATASET);
  const withImp = await standingOf(engine, labelled);

  const lost = labelled.filter((key) =>
    [after, withImp].some((now) =>
      before.get(key) === 'proved' ? now.get(key) !== 'proved' : before.get(key) && !now.get(key),
    ),
  );
  return [
    ...figures,
    ...['train', 'val'].map((split) =>
      shareOf(
        `With IMP-Geometry3K too: keys reached, ${split}`,
        keysOf(split),
        (key) => withImp.get(key) !== undefined,
      ),
    ),
    atMost('Problems that stop reaching their key', lost.length, 0, '', 0),
    atMost(`Wrong keys newly reached (${misled} of ${labelled.length})`, (100 * misled) / labelled.length, 0.5, '%', 2),
    ...reliability,
    ...regionFigures(engine, labelled),
    ...(await speedFigures(timed, scratch)),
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
      const { problem } = readInputs(engine.workspace, key);
      return [key, await reaches(engine, problem.formalization, problem.key)] as const;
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
