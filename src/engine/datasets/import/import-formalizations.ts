import { InputError } from '../../../core/common/errors.ts';
import { count, firstFew } from '../../../core/common/numbers.ts';
import { type Formalization, type Keypoint, type LiteralOrigin, SOURCE } from '../../../core/problem/formalization.ts';
import { coverageFlags } from '../../../core/similarity/coverage.ts';
import { withProgress } from '../../jobs/concurrency.ts';
import { type Dataset, requireDataset } from '../../problems/datasets.ts';
import { readFormalization } from '../../problems/formalizations.ts';
import { problemsWithId } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { ImportConfig } from '../config.ts';
import { sourcePoints } from '../formats/figure-fields.ts';
import { readPredictions } from '../formats/predictions/read.ts';
import { type Entry, type IncomingFormalization, type IncomingProblem, orReport } from '../formats/reader.ts';
import { reportError } from '../formats/report.ts';
import type { Detection } from './detect.ts';
import { type Imported, type MatchedFormalization, requireFreeName, storeFormalizations } from './formalizations.ts';
import { type ImportContext, prepareProblem } from './prepare.ts';
import { stagedRows } from './staging.ts';

type FormalizationEntry = Entry<IncomingFormalization | undefined>;

/** Adds a named formalization to each problem of a data set that the source has one for. */
export async function importFormalizations(
  request: ImportConfig,
  { reader, files, suggestedName }: Detection,
  context: ImportContext,
): Promise<Imported> {
  const { workspace, pool, source, originName, log } = context;
  const dataset = requireDataset(workspace, request.into ?? '');
  const name = request.as?.trim() || suggestedName;
  requireFreeName(name);
  const [file = ''] = files;
  const reading = await reader?.read(source, files, { log, pool, onlyFormalizations: true, map: request.map });
  const entries: FormalizationEntry[] = reading
    ? reading.entries.map((entry) => asFormalization(entry, dataset.format, { ...context, source: reading.source }))
    : ((await orReport({ file }, log, () => readPredictions(source, file, log))) ?? []);

  const matches = stagedRows<MatchedFormalization>(context);
  const load = async (entry: FormalizationEntry) => ({ entry, read: await orReport(entry, log, entry.load) });
  const taken = new Set<number>();
  const strangers: string[] = [];
  let sourceFrameLead = 0;
  let hasCorrections = false;
  const origins = new Set<LiteralOrigin>();
  for await (const { entry, read } of withProgress(entries, load, context, 'Reading formalizations')) {
    if (!read) continue;
    const { id, formalization, corrected } = read;
    const [problem, ...others] = problemsFor(workspace, dataset, read);
    const refuse = (kind: string, message: string): void => reportError(log, { file: entry.file, id }, kind, message);
    if (problem === undefined) strangers.push(id);
    else if (others.length > 0) refuse('ambiguous-id', 'Several splits have this id, and the record names none.');
    else if (taken.has(problem)) refuse('duplicate-id', 'An earlier record has the same id; that one is kept.');
    else {
      taken.add(problem);
      for (const { origin } of formalization.literals) origins.add(origin);
      hasCorrections ||= corrected !== undefined;
      matches.push({ file: entry.file, id, problem, formalization, corrected });
      // A file of predictions does not say whether its points are true pixels.
      const truth = reader ? undefined : readFormalization(workspace, problem, SOURCE);
      if (truth) sourceFrameLead += frameVote(formalization.points, truth.content);
    }
  }
  if (strangers.length > 0) {
    const message = `"${dataset.name}" has no problem for ${count(strangers.length, 'id')}: ${firstFew(strangers)}.`;
    if (matches.length === 0) throw new InputError(`Nothing in ${originName} can be imported. ${message}`);
    log.reports.push({ severity: 'warning', file: originName, kind: 'unknown-id', records: strangers.length, message });
  }
  const inSourceFrame = sourceFrameLead > 0;
  if (inSourceFrame)
    log.notes.push("The keypoints are in the data set's cropped frame, and were moved by its offsets.");
  const batch = { dataset, name, inSourceFrame, hasCorrections, flags: coverageFlags(origins), matches };
  return { dataset: dataset.name, formalizations: name, ...(await storeFormalizations(context, batch)) };
}

function asFormalization(entry: Entry<IncomingProblem>, format: string, context: ImportContext): FormalizationEntry {
  return {
    file: entry.file,
    async load() {
      const incoming = await entry.load();
      // Its own id means nothing in a data set that only some of the source's problems were taken from.
      const id = incoming.idIn && format in incoming.idIn ? incoming.idIn[format] : incoming.problem.id;
      if (id === undefined) return undefined;
      // The image matters only for finding an offset.
      const load = (): IncomingProblem => ({ ...incoming, files: {}, image: incoming.cropped ? incoming.image : null });
      const prepared = await prepareProblem({ file: entry.file, id: entry.id, load }, context);
      return prepared && { ...prepared.problem, id, formalization: prepared.formalization };
    },
  };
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
