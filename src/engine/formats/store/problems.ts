import type { Flag } from '../../../core/model/problem.ts';
import { count } from '../../../core/text/numbers.ts';
import { findDataset } from '../../workspace/problems.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Log, Report } from '../report.ts';
import type { Tally } from './formalizations.ts';
import type { PreparedProblem } from './prepare.ts';
import { attachSource, createDataset, insertProblem, nextPosition, type Origin } from './rows.ts';
import { isSameRecord } from './same-record.ts';
import { flagSharedImages } from './shared-images.ts';

const SEVERITIES: Partial<Record<Flag['kind'], Report['severity']>> = { 'doubtful-offset': 'note' };

export interface NewProblems extends Origin {
  name: string;
  problems: Iterable<PreparedProblem>;
  /** Content hashes by their path in an export. */
  files: Record<string, string>;
}

interface KnownProblem {
  key: number;
  image: string | null;
  record: string;
}

/** In one transaction. A problem that is there already keeps its source, and with it every edit. */
export function storeProblems(workspace: Workspace, batch: NewProblems, log: Log): Tally {
  return workspace.transaction(() => {
    const dataset = findDataset(workspace, batch.name)?.key ?? createDataset(workspace, batch.name, batch.format);
    const firstPosition = nextPosition(workspace, dataset);
    const tally = { added: 0, unchanged: 0 };
    let foundImages = 0;
    for (const prepared of batch.problems) {
      const { file, problem, image } = prepared;
      const known = findProblem(workspace, dataset, prepared);
      if (!known) {
        insertProblem(workspace, dataset, firstPosition + tally.added++, prepared, batch);
      } else if (!isSameRecord(JSON.parse(known.record), prepared.record) || isOtherImage(known, prepared)) {
        const message = 'It differs from the problem imported before, which is kept. Import it under another name.';
        log.reports.push({ severity: 'warning', file, id: problem.id, kind: 'changed-source', message });
        continue;
      } else if (known.image === null && image) {
        attachSource(workspace, known.key, prepared, batch);
        foundImages++;
        tally.unchanged++;
      } else {
        tally.unchanged++;
        continue;
      }
      for (const { kind, message } of prepared.flags) {
        log.reports.push({ severity: SEVERITIES[kind] ?? 'warning', file, id: problem.id, kind, message });
      }
    }
    for (const [path, blob] of Object.entries(batch.files)) {
      workspace.run('INSERT OR IGNORE INTO dataset_files (dataset, path, blob) VALUES (?, ?, ?)', dataset, path, blob);
    }
    if (foundImages > 0) log.notes.push(`Added ${count(foundImages, 'image')} that had been missing.`);
    if (tally.added + foundImages > 0) flagSharedImages(workspace, dataset, log);
    return tally;
  });
}

function isOtherImage(known: KnownProblem, { image }: PreparedProblem): boolean {
  return known.image !== null && image !== null && known.image !== image.hash;
}

function findProblem(workspace: Workspace, dataset: number, { problem }: PreparedProblem): KnownProblem | undefined {
  return workspace.get<KnownProblem>(
    `SELECT key, image, record FROM problems JOIN source_records ON problem = key
     WHERE dataset = ? AND split = ? AND id = ?`,
    dataset,
    problem.split,
    problem.id,
  );
}
