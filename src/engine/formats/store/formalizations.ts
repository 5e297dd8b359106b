import { isDeepStrictEqual } from 'node:util';
import { type Formalization, SOURCE, WORKING } from '../../../core/model/formalization.ts';
import { count } from '../../../core/text/numbers.ts';
import { InputError } from '../../errors.ts';
import { readFormalization, type StoredFormalization } from '../../workspace/problems.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { samePoints, shifted, sourcePoints } from '../figure-fields.ts';
import type { Log } from '../report.ts';

export interface Tally {
  added: number;
  unchanged: number;
}

/** A formalization that has found its problem. */
export interface MatchedFormalization {
  file: string;
  id: string;
  problem: number;
  formalization: Formalization;
  corrected?: Formalization;
}

export interface NewFormalizations {
  name: string;
  originName: string;
  /** The points are in the frame of the data set's own files, not the image's. */
  inSourceFrame: boolean;
  matches: Iterable<MatchedFormalization>;
}

export function requireFreeName(name: string): void {
  if (![SOURCE, WORKING].includes(name.toLowerCase())) return;
  throw new InputError(`The name "${name}" is kept for the data set's own formalizations. Choose another.`);
}

/** In one transaction. What is stored under the name already is never replaced. */
export function storeFormalizations(workspace: Workspace, batch: NewFormalizations, log: Log): Tally {
  const { name, originName } = batch;
  const correctedName = `${name}-annotated`;
  const tally = { added: 0, unchanged: 0 };
  let copies = 0;
  let corrections = 0;
  workspace.transaction(() => {
    for (const { file, id, problem, formalization, corrected } of batch.matches) {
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
        insertFormalization(workspace, problem, { name, content, flags }, originName);
        for (const flag of flags) log.reports.push({ severity: 'warning', file, id, ...flag });
        copies += flags.length;
        tally.added++;
      }
      if (corrected && !readFormalization(workspace, problem, correctedName)) {
        insertFormalization(
          workspace,
          problem,
          { name: correctedName, content: placed(corrected), flags: [] },
          originName,
        );
        corrections++;
      }
    }
  });
  if (copies > 0) log.notes.push(`The keypoints of ${count(copies, 'problem')} are copied from the ground truth.`);
  if (corrections > 0) log.notes.push(`The file's corrected ground truth is stored as "${correctedName}".`);
  return tally;
}

export function insertFormalization(
  workspace: Workspace,
  problem: number,
  { name, content, flags }: Omit<StoredFormalization, 'revision'>,
  originName: string,
): void {
  workspace.run(
    `INSERT OR REPLACE INTO formalizations (problem, name, origin, origin_name, flags, content)
     VALUES (?, ?, 'file', ?, ?, ?)`,
    ...[problem, name, originName, JSON.stringify(flags), JSON.stringify(content)],
  );
}

function hasPointsOf({ points }: Formalization, truth: Formalization): boolean {
  return points.length > 0 && (samePoints(points, truth.points) || samePoints(points, sourcePoints(truth)));
}
