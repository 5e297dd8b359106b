import { InputError } from '../../../core/common/errors.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import type { LiteralOrigin } from '../../../core/problem/formalization.ts';
import { type Formalization, type Keypoint, SOURCE } from '../../../core/problem/formalization.ts';
import { coverageFlags } from '../../../core/similarity/coverage.ts';
import { withProgress } from '../../jobs/concurrency.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { Dataset } from '../../problems/datasets.ts';
import { readFormalization } from '../../problems/formalizations.ts';
import { problemsWithId } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { sourcePoints } from '../formats/figure-fields.ts';
import { type Entry, type IncomingFormalization, orReport } from '../formats/reader.ts';
import type { Log } from '../formats/report.ts';
import { type MatchedFormalization, storeFormalizations, type Tally } from './formalizations.ts';
import { Staging } from './staging.ts';

export interface FormalizationImport {
  dataset: Dataset;
  name: string;
  originName: string;
  entries: Entry<IncomingFormalization | undefined>[];
  /** The format does not say whether its points are true pixels. */
  frameUnknown: boolean;
}

export async function importFormalizations(job: FormalizationImport, context: JobContext, log: Log): Promise<Tally> {
  const { workspace } = context;
  const { dataset, name, originName, entries } = job;
  const staging = new Staging<MatchedFormalization>();
  const load = async (entry: (typeof entries)[number]) => ({ entry, read: await orReport(entry, log, entry.load) });
  const taken = new Set<number>();
  const strangers: string[] = [];
  let sourceFrameLead = 0;
  let hasCorrections = false;
  const origins = new Set<LiteralOrigin>();
  try {
    for await (const { entry, read } of withProgress(entries, load, context, 'Reading formalizations')) {
      if (!read) continue;
      const { id, formalization, corrected } = read;
      const [problem, ...others] = problemsFor(workspace, dataset, read);
      const refuse = (kind: string, message: string): void => {
        log.reports.push({ severity: 'error', file: entry.file, id, kind, message });
      };
      if (problem === undefined) strangers.push(id);
      else if (others.length > 0) refuse('ambiguous-id', 'Several splits have this id, and the record names none.');
      else if (taken.has(problem)) refuse('duplicate-id', 'An earlier record has the same id; that one is kept.');
      else {
        taken.add(problem);
        for (const { origin } of formalization.literals) origins.add(origin);
        hasCorrections ||= corrected !== undefined;
        staging.add({ file: entry.file, id, problem, formalization, corrected });
        const truth = job.frameUnknown ? readFormalization(workspace, problem, SOURCE) : undefined;
        if (truth) sourceFrameLead += frameVote(formalization.points, truth.content);
      }
    }
    if (strangers.length > 0) {
      const message = `"${dataset.name}" has no problem for ${count(strangers.length, 'id')}: ${firstFew(strangers)}.`;
      if (staging.count === 0) throw new InputError(`Nothing in ${originName} can be imported. ${message}`);
      log.reports.push({
        severity: 'warning',
        file: originName,
        kind: 'unknown-id',
        records: strangers.length,
        message,
      });
    }
    const inSourceFrame = sourceFrameLead > 0;
    if (inSourceFrame)
      log.notes.push("The keypoints are in the data set's cropped frame, and were moved by its offsets.");
    const batch = {
      dataset,
      name,
      originName,
      inSourceFrame,
      hasCorrections,
      flags: coverageFlags(origins),
      matches: staging,
    };
    return await storeFormalizations(context, batch, log);
  } finally {
    staging.discard();
  }
}

function problemsFor(workspace: Workspace, dataset: Dataset, { id, split }: IncomingFormalization): number[] {
  const rows = problemsWithId(workspace, dataset.key, id);
  const inSplit = rows.filter((row) => row.split === split);
  return (inSplit.length > 0 ? inSplit : rows).map((row) => row.key);
}

/** 1 if the points lie nearer the ground truth in its source's frame than on the image, -1 if farther, else 0. */
function frameVote(points: Keypoint[], truth: Formalization): number {
  if (truth.points.length === 0) return 0;
  const misfit = (targets: Keypoint[]): number =>
    points.reduce((sum, { x, y }) => sum + Math.min(...targets.map((to) => Math.hypot(to.x - x, to.y - y))), 0);
  return Math.sign(misfit(truth.points) - misfit(sourcePoints(truth)));
}
