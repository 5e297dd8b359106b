import { createHash } from 'node:crypto';
import { InputError } from '../../../core/common/errors.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import { drawSample, randomStream } from '../../../core/common/random.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { type Question, questionsOf } from '../../problems/lists.ts';
import { problemKeys } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';

/** Whatever a run's seed, the same problems are set aside, so that runs compare and none trains on another's test. */
const HOLD_OUT_SEED = 0;
const VALIDATION_STREAM = -1;

export interface PartitionRequest {
  dataset: string;
  trainSplit: string;
  validationSplit: string;
  validationSize: number;
  testSplit?: string;
  holdOut?: number;
  seed: number;
}

export interface Partition {
  training: number[];
  validation: number[];
  test: number[];
  /** The same for the same test problems. */
  testMark: string;
  /** Problems that were left out for being a test problem over again. */
  duplicates: { id: string; split: string; of: string }[];
  warnings: string[];
}

/** A split named `test` is kept out of the search even when another is the run's test set. */
export function partition(
  workspace: Workspace,
  request: PartitionRequest,
  isScorable: (key: number) => boolean,
): Partition {
  const { trainSplit, validationSplit, testSplit, holdOut } = request;
  const dataset = requireDataset(workspace, request.dataset);
  const isTestSplit = (split: string): boolean => split === testSplit || split.toLowerCase() === 'test';
  const forbidden = [trainSplit, validationSplit].find(isTestSplit);
  if (forbidden !== undefined)
    throw new InputError(`"${forbidden}" is a test split, and test problems cannot enter a run.`);
  if (testSplit !== undefined && holdOut !== undefined)
    throw new InputError('Give either a test split or a number to hold out.');

  const rows = questionsOf(workspace, dataset.key);
  const inSplit = (split: string): Question[] => {
    const keys = new Set(problemKeys(workspace, dataset, split));
    return rows.filter(({ key }) => keys.has(key));
  };
  const named = rows.filter(({ split }) => isTestSplit(split));
  const test =
    holdOut === undefined
      ? testSplit === undefined
        ? named
        : inSplit(testSplit)
      : drawSample(inSplit(trainSplit), holdOut, randomStream(HOLD_OUT_SEED));
  const guarded = new Set([...named, ...test]);
  const originals = new Map([...guarded].map((row) => [identityOf(row), row]));
  const testDiagrams = new Set([...guarded].map(({ pixels }) => pixels));

  const candidates = [...new Set([...inSplit(trainSplit), ...inSplit(validationSplit)])].filter(
    (row) => !guarded.has(row),
  );
  const duplicates = candidates.flatMap((row) =>
    originals.has(identityOf(row))
      ? [{ id: row.id, split: row.split, of: originals.get(identityOf(row))?.id ?? '' }]
      : [],
  );
  const usable = candidates.filter((row) => !originals.has(identityOf(row)) && isScorable(row.key));
  // A small split that serves for both is halved, so that some of it is left to train on.
  const isTooSmall = trainSplit === validationSplit && usable.length <= request.validationSize;
  const validation = drawSample(
    usable.filter(({ split }) => split === validationSplit),
    isTooSmall ? Math.floor(usable.length / 2) : request.validationSize,
    randomStream(request.seed, VALIDATION_STREAM),
  );
  const training = usable.filter((row) => row.split === trainSplit && !validation.includes(row));
  if (training.length === 0 || validation.length === 0) {
    throw new InputError(
      `No ${training.length === 0 ? 'training' : 'validation'} problem is left that this objective can score.`,
    );
  }

  const sharing = [...training, ...validation].filter(
    ({ pixels }) => pixels !== null && testDiagrams.has(pixels),
  ).length;
  const warnings = [
    duplicates.length > 0 &&
      `Left out for duplicating a test problem: ${count(duplicates.length, 'problem')} (${firstFew(duplicates.map(({ id }) => id))}).`,
    sharing > 0 && `Kept: ${count(sharing, 'problem')} with a test problem's diagram and another question.`,
    validation.length < request.validationSize && `Only ${count(validation.length, 'problem')} can validate.`,
  ].filter((warning) => warning !== false);
  const keysOf = (some: Question[]): number[] => some.map(({ key }) => key);
  const testKeys = keysOf(test).filter(isScorable);
  const testMark = createHash('sha256').update(keysOf(test).toSorted().join()).digest('hex');
  return { training: keysOf(training), validation: keysOf(validation), test: testKeys, testMark, duplicates, warnings };
}

/** Without a picture, "Find x." says too little, so the choices count too. */
function identityOf({ pixels, text, choices }: Question): string {
  return `${pixels ?? choices} ${text.replace(/[\s${}]/g, '').toLowerCase()}`;
}
