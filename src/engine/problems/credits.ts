import type { CreditedRevision, Credits } from '../../core/problem/credits.ts';
import { changedLines, creditsAfter, isMachine } from '../../core/problem/credits.ts';
import { WORKING } from '../../core/problem/formalization.ts';
import { FIELDS_PART, partNamed } from '../../core/problem/parts.ts';
import type { Workspace } from '../store/workspace.ts';
import { readPart, sourcePart } from './parts.ts';

type Row = Omit<CreditedRevision, 'lines' | 'credits' | 'reason'> &
  Record<'label' | 'previous' | 'content', string> & { credits: string | null };

/** Who last made each line that the part's history has. It is derived from the log, and stored nowhere else. */
export function readCredits(workspace: Workspace, problem: number, part: string): Credits {
  const rows = workspace.all<Row>(
    `SELECT key AS revision, kind, label, author, person, credits, previous, content FROM revisions
     WHERE problem = ? AND part = ? AND kind <> 'discarded' ORDER BY key`,
    ...[problem, part],
  );
  return creditsAfter(
    rows.map(({ label, previous, content, credits, ...row }) => ({
      ...row,
      reason: isMachine(row.author) ? label : '',
      lines: changedLines(part, JSON.parse(previous), JSON.parse(content)),
      credits: JSON.parse(credits ?? '[]'),
    })),
  );
}

/** The differences from the source that a machine made, in the question and the formalization, each with its reason. */
export function machineMadeLines(workspace: Workspace, problem: number): Map<string, string> {
  const sql = 'SELECT 1 FROM revisions WHERE problem = ? AND part = ? AND (author <> person OR credits IS NOT NULL)';
  return new Map(
    [FIELDS_PART, WORKING]
      .filter((part) => workspace.get(sql, problem, part))
      .flatMap((part) => {
        const credits = readCredits(workspace, problem, part);
        return partNamed(part)
          .differences(sourcePart(workspace, problem, part), readPart(workspace, problem, part))
          .flatMap((line): [string, string][] => {
            const credit = credits.get(line);
            return credit && isMachine(credit.author) ? [[line, credit.reason]] : [];
          });
      }),
  );
}
