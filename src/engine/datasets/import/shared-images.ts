import { count, firstFew } from '../../../core/common/numbers.ts';
import type { Flag } from '../../../core/problem/problem.ts';
import { keysWithFlag, type Pictured, picturedInSeveralSplits } from '../../problems/lists.ts';
import { readProblem } from '../../problems/problems.ts';
import { storeFlags } from '../../problems/storing.ts';
import { inShortTransactions } from '../../store/short-transactions.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Log } from '../formats/report.ts';

/** A diagram in two splits leaks from training into testing. Sharing within one split is ordinary. */
export async function flagSharedImages(workspace: Workspace, dataset: number, log?: Log): Promise<void> {
  const sharers = picturedInSeveralSplits(workspace, dataset);
  const groups = [...Map.groupBy(sharers, (sharer) => sharer.pixels).values()];
  const label = ({ split, id }: Pictured): string => `${split}/${id}`;
  // Those that share no diagram any longer lose their flag.
  const flagged = new Map<number, Flag[]>(keysWithFlag(workspace, dataset, 'shared-image').map((key) => [key, []]));
  for (const group of groups) {
    for (const [split, members] of Map.groupBy(group, (sharer) => sharer.split)) {
      const elsewhere = group.filter((other) => other.split !== split).map(label);
      const flag: Flag = { kind: 'shared-image', message: `Another split has this diagram: ${firstFew(elsewhere)}.` };
      for (const { key } of members) flagged.set(key, [flag]);
    }
    const [first] = group as [Pictured];
    const message = `The same diagram is in more than one split: ${firstFew(group.map(label), 8)}. All are kept.`;
    log?.reports.push({ severity: 'warning', file: label(first), id: first.id, kind: 'shared-image', message });
  }
  await inShortTransactions(workspace, flagged, ([key, flags]) => {
    const others = readProblem(workspace, key).flags.filter(({ kind }) => kind !== 'shared-image');
    storeFlags(workspace, key, [...others, ...flags]);
  });
  if (groups.length > 0) {
    log?.notes.push(`Splits share ${count(groups.length, 'diagram')}, among ${count(sharers.length, 'problem')}.`);
  }
}
