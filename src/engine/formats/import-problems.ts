import { count } from '../../core/text/numbers.ts';
import { inOrder } from './in-order.ts';
import type { Reading } from './reader.ts';
import type { Log } from './report.ts';
import type { Tally } from './store/formalizations.ts';
import { moveBlobs } from './store/incoming-blobs.ts';
import { type Intake, type PreparedProblem, prepareProblem, storeFiles } from './store/prepare.ts';
import { storeProblems } from './store/problems.ts';
import { Staging } from './store/staging.ts';

export interface ProblemImport {
  name: string;
  format: string;
  originName: string;
  reading: Reading;
}

export async function importProblems(job: ProblemImport, intake: Intake): Promise<Tally> {
  const { reading } = job;
  const { context, log } = intake;
  const staging = new Staging<PreparedProblem>();
  const firstSeenIn = new Map<string, string>();
  try {
    const prepare = (entry: Reading['entries'][number]) => prepareProblem(entry, intake);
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
    const files = await storeFiles(reading.files ?? {}, intake);
    context.signal.throwIfAborted();
    await moveBlobs(intake.blobs, context.workspace.blobs);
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
