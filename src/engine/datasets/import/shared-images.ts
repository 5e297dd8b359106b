import { count, firstFew } from '../../../core/common/numbers.ts';
import type { Flag } from '../../../core/problem/problem.ts';
import { readProblem } from '../../problems/problems.ts';
import { selectKeys } from '../../store/key-lists.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Log } from '../formats/report.ts';

interface Sharer {
  key: number;
  id: string;
  split: string;
  pixel_hash: string;
}

/** A diagram in two splits leaks from training into testing. Sharing within one split is ordinary. */
export async function flagSharedImages(workspace: Workspace, dataset: number, log: Log): Promise<void> {
  const sharers = workspace.all<Sharer>(
    `SELECT key, id, split, pixel_hash FROM problems WHERE dataset = @dataset AND pixel_hash IN (
       SELECT pixel_hash FROM problems WHERE dataset = @dataset GROUP BY pixel_hash HAVING min(split) < max(split)
     ) ORDER BY position`,
    { dataset },
  );
  const groups = [...Map.groupBy(sharers, (sharer) => sharer.pixel_hash).values()];
  const label = ({ split, id }: Sharer): string => `${split}/${id}`;
  // Those that share no diagram any longer lose their flag.
  const sql = `SELECT key FROM problems INDEXED BY problems_listed WHERE dataset = ? AND (flags <> '[]') = 1 AND instr(flags, '"shared-image"')`;
  const flagged = new Map<number, Flag[]>(selectKeys(workspace, sql, dataset).map((key) => [key, []]));
  for (const group of groups) {
    for (const [split, members] of Map.groupBy(group, (sharer) => sharer.split)) {
      const elsewhere = group.filter((other) => other.split !== split).map(label);
      const flag: Flag = { kind: 'shared-image', message: `Another split has this diagram: ${firstFew(elsewhere)}.` };
      for (const { key } of members) flagged.set(key, [flag]);
    }
    const [first] = group as [Sharer];
    const message = `The same diagram is in more than one split: ${firstFew(group.map(label), 8)}. All are kept.`;
    log.reports.push({ severity: 'warning', file: label(first), id: first.id, kind: 'shared-image', message });
  }
  await inShortTransactions(workspace, flagged, ([key, flags]) => {
    const others = readProblem(workspace, key).flags.filter(({ kind }) => kind !== 'shared-image');
    workspace.run('UPDATE problems SET flags = ? WHERE key = ?', JSON.stringify([...others, ...flags]), key);
  });
  if (groups.length > 0) {
    log.notes.push(`Splits share ${count(groups.length, 'diagram')}, among ${count(sharers.length, 'problem')}.`);
  }
}
