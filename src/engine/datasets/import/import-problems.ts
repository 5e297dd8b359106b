import { count } from '../../../core/common/numbers.ts';
import { inOrder } from '../../jobs/in-order.ts';
import type { SourceRecords } from '../formats/reader.ts';
import type { Log } from '../formats/report.ts';
import type { Tally } from './formalizations.ts';
import { moveBlobs } from './incoming-blobs.ts';
import { type ImportContext, type PreparedProblem, prepareProblem, storeFiles } from './prepare.ts';
import { storeProblems } from './problems.ts';
import { Staging } from './staging.ts';

export interface ProblemImport {
  name: string;
  format: string;
  originName: string;
  reading: SourceRecords;
}

export async function importProblems(job: ProblemImport, importing: ImportContext): Promise<Tally> {
  const { reading } = job;
  const { context, log } = importing;
  const staging = new Staging<PreparedProblem>();
  const firstSeenIn = new Map<string, string>();
  try {
    const prepare = (entry: SourceRecords['entries'][number]) => prepareProblem(entry, importing);
    for await (const prepared of inOrder(reading.entries, prepare, context, 'Reading problems')) {
      if (!prepared) continue;
      const { id, split } = prepared.problem;
      const identity = JSON.stringify([split, id]);
      const earlier = firstSeenIn.get(identity);
      if (earlier === undefined) {
        firstSeenIn.set(identity, prepared.file);
        staging.add(prepared);
      } else {
        const message = `${earlier} has the same id and split; that one is kept.`;
        log.reports.push({ severity: 'error', file: prepared.file, id, kind: 'duplicate-id', message });
      }
    }
    if (staging.count === 0) return { added: 0, unchanged: 0 };
    const files = await storeFiles(reading.files ?? {}, importing);
    context.signal.throwIfAborted();
    await moveBlobs(importing.blobs, context.workspace.blobs);
    const tally = await storeProblems(context, { ...job, problems: staging, files }, log);
    noteFlags(log);
    return tally;
  } finally {
    staging.discard();
  }
}

function noteFlags({ reports, notes }: Log): void {
  const reported = (kind: string): number => reports.filter((report) => report.kind === kind).length;
  const [doubtful, missing] = [reported('doubtful-offset'), reported('missing-image')];
  if (doubtful > 0) {
    notes.push(`The keypoints may be off the diagram in ${count(doubtful, 'problem')}: drag them all at once there.`);
  }
  if (missing > 0) notes.push(`${count(missing, 'problem')} came in without an image.`);
}
