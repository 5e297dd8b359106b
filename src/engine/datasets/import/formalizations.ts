import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../../core/common/errors.ts';
import { count } from '../../../core/common/numbers.ts';
import { type Formalization, SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import { BLIND_PREFIX } from '../../../core/problem/parts.ts';
import type { Flag } from '../../../core/problem/problem.ts';
import type { Dataset } from '../../problems/datasets.ts';
import {
  formalizationNames,
  readFormalization,
  renameFormalizations,
  storeImported,
} from '../../problems/formalizations.ts';
import { problemKeys } from '../../problems/problems.ts';
import { samePoints, shifted, sourcePoints } from '../formats/figure-fields.ts';
import type { IncomingFormalization } from '../formats/reader.ts';
import type { ImportContext } from './prepare.ts';
import type { Rows } from './staging.ts';
import { storeUnseen } from './unfinished.ts';

export interface Tally {
  added: number;
  unchanged: number;
}

export interface Imported extends Tally {
  dataset: string;
  /** The name that the formalizations are stored under. */
  formalizations: string;
}

/** A formalization that has found its problem. */
export interface MatchedFormalization extends IncomingFormalization {
  file: string;
  problem: number;
}

interface NewFormalizations {
  dataset: Dataset;
  name: string;
  /** The points are in the frame of the data set's own files, not the image's. */
  inSourceFrame: boolean;
  hasCorrections: boolean;
  /** What holds for the whole file. */
  flags: Flag[];
  matches: Rows<MatchedFormalization>;
}

export function requireFreeName(name: string): void {
  if (name.startsWith(BLIND_PREFIX))
    throw new InputError(`Names that start with "${BLIND_PREFIX}" are kept for blind annotations. Choose another.`);
  if (![SOURCE, WORKING].includes(name.toLowerCase())) return;
  throw new InputError(`The name "${name}" is kept for the data set's own formalizations. Choose another.`);
}

/** What is stored under the name already is never replaced. */
export async function storeFormalizations(context: ImportContext, batch: NewFormalizations): Promise<Tally> {
  const { workspace, originName, log } = context;
  const { dataset, name, matches } = batch;
  const correctedName = `${name}-annotated`;
  const tally = { added: 0, unchanged: 0 };
  let copies = 0;
  let corrections = 0;
  await storeUnseen(context, async (unfinished) => {
    const visible = formalizationNames(workspace, dataset);
    // A name that is in use cannot be hidden, so what joins it waits under another.
    const hiddenName = (wanted: string): string =>
      visible.includes(wanted) ? `${unfinished.token} ${wanted}` : wanted;
    const names = batch.hasCorrections ? [name, correctedName] : [name];
    workspace.transaction(() => {
      for (const each of names) unfinished.hide(dataset.key, hiddenName(each));
    });
    const insert = (problem: number, wanted: string, content: Formalization, flags: Flag[]): void =>
      storeImported(workspace, problem, { name: hiddenName(wanted), content, flags }, originName);

    await unfinished.store(matches, ({ file, id, problem, formalization, corrected }) => {
      const truths = [SOURCE, WORKING].flatMap((each) => readFormalization(workspace, problem, each)?.content ?? []);
      const offset = truths[0]?.offset ?? [0, 0];
      const placed = (read: Formalization): Formalization => (batch.inSourceFrame ? shifted(read, offset) : read);
      const content = placed(formalization);
      const known = readFormalization(workspace, problem, name);
      if (known && isDeepStrictEqual(known.content, JSON.parse(JSON.stringify(content)))) tally.unchanged++;
      else if (known) {
        const message = `It differs from the "${name}" stored before, which is kept. Import it under another name.`;
        log.reports.push({ severity: 'warning', file, id, kind: 'changed-source', message });
      } else {
        const isCopy = truths.some((truth) => hasPointsOf(formalization, truth));
        const message = "The keypoints equal the ground truth's to the last digit: they are copied, not predicted.";
        const flags = isCopy ? [{ kind: 'copied-points' as const, message }] : [];
        insert(problem, name, content, [...batch.flags, ...flags]);
        for (const flag of flags) log.reports.push({ severity: 'warning', file, id, ...flag });
        copies += flags.length;
        tally.added++;
      }
      if (corrected && !readFormalization(workspace, problem, correctedName)) {
        insert(problem, correctedName, placed(corrected), []);
        corrections++;
      }
    });
    unfinished.reveal(() => {
      for (const each of names.filter((wanted) => visible.includes(wanted)))
        renameFormalizations(workspace, problemKeys(workspace, dataset), hiddenName(each), each);
    });
  });
  if (copies > 0) log.notes.push(`The keypoints of ${count(copies, 'problem')} are copied from the ground truth.`);
  if (corrections > 0) log.notes.push(`The file's corrected ground truth is stored as "${correctedName}".`);
  return tally;
}

function hasPointsOf({ points }: Formalization, truth: Formalization): boolean {
  return points.length > 0 && (samePoints(points, truth.points) || samePoints(points, sourcePoints(truth)));
}
