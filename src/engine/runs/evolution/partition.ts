import { createHash } from 'node:crypto';
import { InputError } from '../../../core/common/errors.ts';
import { firstResult } from '../../../core/common/lists.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import { drawSample, randomStream } from '../../../core/common/random.ts';
import { requireDataset } from '../../problems/datasets.ts';
import { problemKeys } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { problemsOf, type Traced } from './traced.ts';

/** Whatever a run's seed, the same problems are set aside, so that runs compare and none trains on another's test. */
const HOLD_OUT_SEED = 0;
const VALIDATION_STREAM = -1;

export interface PartitionRequest {
  dataset: string;
  trainSplit: string;
  /** A data set whose variants of the training problems are trained on too. */
  variants?: string;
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
  /** Problems that were left out for being a test problem over again, or a variant of one. */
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

  const { rows, extra, elsewhere } = problemsOf(workspace, dataset, request.variants);
  const inSplit = (split: string): Traced[] => {
    const keys = new Set(problemKeys(workspace, dataset, split));
    return rows.filter(({ key }) => keys.has(key));
  };
  const named = rows.filter(({ split }) => isTestSplit(split));
  const test =
    holdOut === undefined
      ? testSplit === undefined
        ? named
        : inSplit(testSplit)
      : drawUnits(inSplit(trainSplit), holdOut, randomStream(HOLD_OUT_SEED));
  const guarded = new Set([...named, ...test, ...[...extra, ...elsewhere].filter(({ split }) => isTestSplit(split))]);
  const guardedBy = new Map([...guarded].flatMap((row) => row.identities.map((identity) => [identity, row])));
  const testTwinOf = ({ identities }: Traced): Traced | undefined =>
    firstResult(identities, (each) => guardedBy.get(each));
  const testDiagrams = new Set([...guarded].map(({ diagram }) => diagram));

  const own = new Set([...inSplit(trainSplit), ...inSplit(validationSplit)]);
  const trainingUnits = new Set(inSplit(trainSplit).map(({ unit }) => unit));
  const added = extra.filter(({ unit, split }) => trainingUnits.has(unit) && split === trainSplit);
  if (request.variants !== undefined && added.length === 0)
    throw new InputError(`"${request.variants}" has no variant of a problem in ${request.dataset} / ${trainSplit}.`);
  const candidates = [...own, ...added].filter((row) => !guarded.has(row));
  const duplicates = candidates.flatMap((row) => {
    const twin = testTwinOf(row);
    return twin ? [{ id: row.id, split: row.split, of: twin.id }] : [];
  });
  const usable = candidates.filter((row) => !testTwinOf(row) && isScorable(row.key));
  const validation = drawValidation(
    usable.filter((row) => row.split === validationSplit && own.has(row)),
    request,
  );
  const ofOwnSplit = [...rows, ...elsewhere].filter(({ split }) => split === validationSplit && split !== trainSplit);
  const isValidating = relatedTo([...validation, ...ofOwnSplit]);
  const training = usable.filter((row) => row.split === trainSplit && !isValidating(row));
  if (training.length === 0 || validation.length === 0) {
    throw new InputError(
      `No ${training.length === 0 ? 'training' : 'validation'} problem is left that this objective can score.`,
    );
  }

  const sharing = [...training, ...validation].filter(
    ({ diagram }) => diagram !== null && testDiagrams.has(diagram),
  ).length;
  const warnings = [
    duplicates.length > 0 &&
      `Left out for duplicating${candidates.some(({ key, unit }) => key !== unit) ? ' or varying' : ''} a test problem: ${count(duplicates.length, 'problem')} (${firstFew(duplicates.map(({ id }) => id))}).`,
    sharing > 0 && `Kept: ${count(sharing, 'problem')} with a test problem's diagram and another question.`,
    validation.length < request.validationSize && `Only ${count(validation.length, 'problem')} can validate.`,
  ].filter((warning) => warning !== false);
  const keysOf = (some: Traced[]): number[] => some.map(({ key }) => key);
  const testKeys = keysOf(test).filter(isScorable);
  const testMark = createHash('sha256').update(keysOf(test).toSorted().join()).digest('hex');
  return { training: keysOf(training), validation: keysOf(validation), test: testKeys, testMark, duplicates, warnings };
}

function drawValidation(
  rows: Traced[],
  { trainSplit, validationSplit, validationSize, seed }: PartitionRequest,
): Traced[] {
  const random = randomStream(seed, VALIDATION_STREAM);
  if (trainSplit !== validationSplit) return drawSample(rows, validationSize, random);
  // A small split that serves for both is halved, so that some of it is left to train on.
  return drawUnits(rows, rows.length <= validationSize ? Math.floor(rows.length / 2) : validationSize, random);
}

/** Whether a row is one of these, their original, or a variant of them or of a duplicate of them. */
function relatedTo(others: Traced[]): (row: Traced) => boolean {
  const units = new Set(others.map(({ unit }) => unit));
  const identities = new Set(others.flatMap((each) => each.identities));
  return (row) => units.has(row.unit) || (row.unit !== row.key && row.identities.some((each) => identities.has(each)));
}

/** About `size` rows. A problem and its variants are drawn together, or the rest would give the drawn ones away. */
function drawUnits(rows: readonly Traced[], size: number, random: () => number): Traced[] {
  const units = [...Map.groupBy(rows, ({ unit }) => unit).values()];
  return drawSample(units, Math.ceil((size * units.length) / rows.length), random).flat();
}
