import { basename, resolve } from 'node:path';
import { SEVERITIES } from '../../../core/audit/kinds.ts';
import { InputError } from '../../../core/common/errors.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import type { JobContext } from '../../jobs/context.ts';
import { findDataset, requireDataset } from '../../problems/datasets.ts';
import type { ImportConfig } from '../config.ts';
import { readPredictions } from '../formats/predictions/read.ts';
import { type Entry, type IncomingProblem, orReport } from '../formats/reader.ts';
import type { Log } from '../formats/report.ts';
import { withSource } from '../source/open.ts';
import { naturalOrder } from '../source/source.ts';
import { type Detection, detect } from './detect.ts';
import { requireFreeName } from './formalizations.ts';
import { type FormalizationImport, importFormalizations } from './import-formalizations.ts';
import { importProblems } from './import-problems.ts';
import { withIncomingBlobs } from './incoming-blobs.ts';
import { type ImportContext, prepareProblem } from './prepare.ts';
import type { UpdateTally } from './update.ts';

export interface ImportReport extends Partial<UpdateTally>, Log {
  dataset: string;
  format: string;
  /** The name that the formalizations are stored under. */
  formalizations: string;
  added: number;
  unchanged: number;
}

interface Found {
  detection: Detection;
  originName: string;
}

type Outcome = Omit<ImportReport, keyof Log | 'format'>;

/** What it adds appears all at once or not at all. Throws InputError when nothing in `path` can be read. */
export async function importPath(request: ImportConfig, context: JobContext): Promise<ImportReport> {
  if (request.update && request.into !== undefined)
    throw new InputError('An update is of the source, so it takes --name and not --into.');
  if (request.preview && !request.update) throw new InputError('--preview goes with --update.');
  context.progress(0, 0, 'Looking at the files');
  return withSource(request.path, async (source) => {
    const detection = await detect(source, request.path, request.map !== undefined);
    const found = { detection, originName: basename(resolve(request.path)) };
    const log: Log = { reports: [...source.skipped], notes: [] };
    const add = request.into === undefined ? addProblems : addFormalizations;
    const outcome = await withIncomingBlobs(context.workspace, (blobs) =>
      add(request, found, { source, blobs, context, log }),
    );
    log.reports.sort(
      (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || naturalOrder(a.file, b.file),
    );
    const { added, unchanged, updated = 0, merged = 0, conflicts = 0 } = outcome;
    if (
      added + unchanged + updated + merged + conflicts === 0 &&
      !log.reports.some(({ kind }) => kind === 'changed-source')
    ) {
      const [first] = log.reports;
      const cause = first ? `${first.file}: ${first.message}` : 'It has no records.';
      throw new InputError(`Nothing in ${request.path} can be imported. ${cause}`);
    }
    return { format: detection.format, ...outcome, ...log };
  });
}

async function addProblems(request: ImportConfig, found: Found, importing: ImportContext): Promise<Outcome> {
  const { reader, files, format, label, suggestedName } = found.detection;
  if (!reader || request.as !== undefined) {
    const reason = reader ? `"${request.as}" names formalizations` : `${request.path} holds ${label} formalizations`;
    throw new InputError(`${reason}. Say which data set they belong to (--into NAME).`);
  }
  const name = request.name?.trim() || suggestedName;
  const existing = (request.update ? requireDataset : findDataset)(importing.context.workspace, name);
  if (existing && existing.format !== format) {
    throw new InputError(`The data set "${name}" was imported from another format. Choose another name.`);
  }
  const reading = await reader.read(importing.source, files, {
    log: importing.log,
    pool: importing.context.pool,
    map: request.map,
    isUpdate: request.update,
  });
  const tally = await importProblems(
    {
      name,
      format,
      originName: found.originName,
      reading,
      update: request.update ? (request.preview ? 'preview' : 'apply') : undefined,
    },
    { ...importing, source: reading.source },
  );
  return { dataset: name, formalizations: SOURCE, ...tally };
}

async function addFormalizations(
  request: ImportConfig,
  { detection, originName }: Found,
  importing: ImportContext,
): Promise<Outcome> {
  const { source, context, log } = importing;
  const dataset = requireDataset(context.workspace, request.into ?? '');
  const name = request.as?.trim() || detection.suggestedName;
  requireFreeName(name);
  const { reader, files } = detection;
  const [file = ''] = files;
  const reading = await reader?.read(source, files, {
    log,
    pool: context.pool,
    onlyFormalizations: true,
    map: request.map,
  });
  const entries = reading
    ? reading.entries.map((entry) => asFormalization(entry, dataset.format, { ...importing, source: reading.source }))
    : ((await orReport({ file }, log, () => readPredictions(source, file, log))) ?? []);
  const tally = await importFormalizations({ dataset, name, originName, entries, frameUnknown: !reader }, context, log);
  return { dataset: dataset.name, formalizations: name, ...tally };
}

function asFormalization(
  entry: Entry<IncomingProblem>,
  format: string,
  importing: ImportContext,
): FormalizationImport['entries'][number] {
  return {
    file: entry.file,
    async load() {
      const incoming = await entry.load();
      // Its own id means nothing in a data set that only some of the source's problems were taken from.
      const id = incoming.idIn && format in incoming.idIn ? incoming.idIn[format] : incoming.problem.id;
      if (id === undefined) return undefined;
      // The image matters only for finding an offset.
      const load = (): IncomingProblem => ({ ...incoming, files: {}, image: incoming.cropped ? incoming.image : null });
      const prepared = await prepareProblem({ file: entry.file, id: entry.id, load }, importing);
      return prepared && { ...prepared.problem, id, formalization: prepared.formalization };
    },
  };
}
