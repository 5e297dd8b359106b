import { basename, resolve } from 'node:path';
import { bySeverity } from '../../../core/audit/kinds.ts';
import { InputError } from '../../../core/common/errors.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { ImportConfig } from '../config.ts';
import type { Log } from '../formats/report.ts';
import { withSource } from '../source/open.ts';
import { naturalOrder } from '../source/source.ts';
import { detect } from './detect.ts';
import type { Imported } from './formalizations.ts';
import { importFormalizations } from './import-formalizations.ts';
import { importProblems } from './import-problems.ts';
import { withStaging } from './staging.ts';
import type { UpdateCounts } from './update.ts';

export interface ImportReport extends Imported, Partial<UpdateCounts>, Log {
  format: string;
}

/** What it adds appears all at once or not at all. Throws InputError when nothing in `path` can be read. */
export async function importPath(request: ImportConfig, context: JobContext): Promise<ImportReport> {
  if (request.update && request.into !== undefined)
    throw new InputError('An update is of the source, so it takes --name and not --into.');
  if (request.preview && !request.update) throw new InputError('--preview goes with --update.');
  context.progress(0, 0, 'Looking at the files');
  return withSource(request.path, async (source) => {
    const detection = await detect(source, request.path, request.map !== undefined);
    const originName = basename(resolve(request.path));
    const log: Log = { reports: [...source.skipped], notes: [] };
    const add = request.into === undefined ? importProblems : importFormalizations;
    const outcome = await withStaging<Imported & Partial<UpdateCounts>>(context.workspace, (staging) =>
      add(request, detection, { ...context, ...staging, source, originName, log }),
    );
    log.reports.sort((a, b) => bySeverity(a, b) || naturalOrder(a.file, b.file));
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
