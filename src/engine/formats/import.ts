import { basename, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { SOURCE } from '../../core/model/formalization.ts';
import type { JobContext } from '../jobs/context.ts';
import { findDataset, requireDataset } from '../workspace/problems.ts';
import { type Detection, detect } from './detect.ts';
import { type FormalizationImport, importFormalizations } from './import-formalizations.ts';
import { importProblems } from './import-problems.ts';
import { readPredictions } from './predictions/read.ts';
import { type Entry, type IncomingProblem, orReport } from './reader.ts';
import type { Log, Report } from './report.ts';
import { openSource } from './source/open.ts';
import { naturalOrder } from './source/source.ts';
import { requireFreeName } from './store/formalizations.ts';
import { withIncomingBlobs } from './store/incoming-blobs.ts';
import { type Intake, prepareProblem } from './store/prepare.ts';

export interface ImportRequest {
  path: string;
  /** The data set to make or add problems to. */
  name?: string;
  /** The data set to add formalizations to, and their name there. */
  into?: string;
  as?: string;
}

export interface ImportReport {
  dataset: string;
  format: string;
  /** The name that the formalizations are stored under. */
  formalizations: string;
  added: number;
  unchanged: number;
  reports: Report[];
  notes: string[];
}

interface Found {
  detection: Detection;
  originName: string;
}

type Outcome = Omit<ImportReport, keyof Log | 'format'>;

const SEVERITY_ORDER: Report['severity'][] = ['error', 'warning', 'note'];

/** What it adds appears all at once or not at all. Throws InputError when nothing in `path` can be read. */
export async function importPath(request: ImportRequest, context: JobContext): Promise<ImportReport> {
  context.progress(0, 0, 'Looking at the files');
  const source = await openSource(request.path);
  try {
    const detection = await detect(source, request.path);
    const found = { detection, originName: basename(resolve(request.path)) };
    const log: Log = { reports: [...source.skipped], notes: [] };
    const add = request.into === undefined ? addProblems : addFormalizations;
    const outcome = await withIncomingBlobs(context.workspace, (blobs) =>
      add(request, found, { source, blobs, context, log }),
    );
    log.reports.sort(
      (a, b) => SEVERITY_ORDER.indexOf(a.severity) - SEVERITY_ORDER.indexOf(b.severity) || naturalOrder(a.file, b.file),
    );
    if (outcome.added + outcome.unchanged === 0 && !log.reports.some(({ kind }) => kind === 'changed-source')) {
      const [first] = log.reports;
      const cause = first ? `${first.file}: ${first.message}` : 'It has no records.';
      throw new InputError(`Nothing in ${request.path} can be imported. ${cause}`);
    }
    return { format: detection.format, ...outcome, ...log };
  } finally {
    source.close();
  }
}

async function addProblems(request: ImportRequest, found: Found, intake: Intake): Promise<Outcome> {
  const { reader, files, format, label, suggestedName } = found.detection;
  if (!reader || request.as !== undefined) {
    const reason = reader ? `"${request.as}" names formalizations` : `${request.path} holds ${label} formalizations`;
    throw new InputError(`${reason}. Say which data set they belong to (--into NAME).`);
  }
  const name = request.name?.trim() || suggestedName;
  const existing = findDataset(intake.context.workspace, name);
  if (existing && existing.format !== format) {
    throw new InputError(`The data set "${name}" was imported from another format. Choose another name.`);
  }
  const reading = await reader.read(intake.source, files, { log: intake.log, pool: intake.context.pool });
  const tally = await importProblems(
    { name, format, originName: found.originName, reading },
    { ...intake, source: reading.source },
  );
  return { dataset: name, formalizations: SOURCE, ...tally };
}

async function addFormalizations(
  request: ImportRequest,
  { detection, originName }: Found,
  intake: Intake,
): Promise<Outcome> {
  const { source, context, log } = intake;
  const dataset = requireDataset(context.workspace, request.into ?? '');
  const name = request.as?.trim() || detection.suggestedName;
  requireFreeName(name);
  const { reader, files } = detection;
  const [file = ''] = files;
  const reading = await reader?.read(source, files, { log, pool: context.pool, onlyFormalizations: true });
  const entries = reading
    ? reading.entries.map((entry) => asFormalization(entry, { ...intake, source: reading.source }))
    : ((await orReport({ file }, log, () => readPredictions(source, file, log))) ?? []);
  const tally = await importFormalizations({ dataset, name, originName, entries, frameUnknown: !reader }, context, log);
  return { dataset: dataset.name, formalizations: name, ...tally };
}

function asFormalization(entry: Entry<IncomingProblem>, intake: Intake): FormalizationImport['entries'][number] {
  // The image matters only for finding an offset.
  const load = async (): Promise<IncomingProblem> => {
    const incoming = await entry.load();
    return { ...incoming, files: {}, image: incoming.cropped ? incoming.image : null };
  };
  return {
    file: entry.file,
    async load() {
      const prepared = await prepareProblem({ file: entry.file, id: entry.id, load }, intake);
      return prepared && { ...prepared.problem, formalization: prepared.formalization };
    },
  };
}
