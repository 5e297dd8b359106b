import { z } from 'zod';
import { getOrInsert } from '../common/lists.ts';
import type { PartContent } from './parts.ts';
import { partNamed, tagged } from './parts.ts';
import { describeReview } from './review.ts';

// Who made each line of a part's differences, such as "+ Find(x)" or "− keypoint A at 3, 4", and why.

/** The authors of changes that nobody typed. */
export const MACHINES = ['diagram parser', 'cleaning', 'formalizer'] as const;
export type Machine = (typeof MACHINES)[number];

export interface Credit {
  /** A person, a machine or the source. */
  author: string;
  /** Who typed the change, or had the machine make it. Empty if that is not known. */
  person: string;
  /** Empty for what a person typed. */
  reason: string;
  /** Set for a machine's change that the person had before them when they accepted it. */
  isAccepted?: boolean;
}

/** What a change says of some of its lines. Whatever it leaves out is as for the change itself. */
export const lineCreditSchema = z.object({
  lines: z.array(z.string()),
  author: z.string().optional(),
  person: z.string().optional(),
  reason: z.string().optional(),
  isAccepted: z.boolean().optional(),
});
export type LineCredit = z.infer<typeof lineCreditSchema>;

export interface CreditedRevision extends Credit {
  revision: number;
  kind: string;
  lines: string[];
  credits: LineCredit[];
  /** For each line that only has new names for its points, the line that it was. */
  renamed?: ReadonlyMap<string, string>;
}

export type Credits = Map<string, Credit & { revision: number }>;

export function isMachine(author: string): author is Machine {
  return MACHINES.some((machine) => machine === author);
}

/** Approving what another person has approved changes no state, but is the second reviewer's work. */
export function changedLines(part: string, before: PartContent, after: PartContent): string[] {
  const lines = partNamed(part).differences(before, after);
  const [was, is] = [tagged(part, before), tagged(part, after)];
  if (lines.length > 0 || was.type !== 'review' || is.type !== 'review') return lines;
  return was.content.seen?.by === is.content.seen?.by ? [] : [`+ ${describeReview(is.content)}`];
}

/** The line that takes this one back. */
export function oppositeOf(line: string): string {
  return (line.startsWith('+') ? '−' : '+') + line.slice(1);
}

/**
 * Undo, redo and restoring make nothing new: a line that comes back has the credit that it had. A machine's line
 * stays the machine's when a person renames its points.
 */
export function creditsAfter(revisions: Iterable<CreditedRevision>): Credits {
  type Stacks = Map<string, (Credit & { revision: number })[]>;
  const [made, undone]: [Stacks, Stacks] = [new Map(), new Map()];
  const stackOf = (stacks: Stacks, line: string): (Credit & { revision: number })[] =>
    getOrInsert(stacks, line, () => []);
  const move = (line: string, from: Stacks, to: Stacks): void =>
    void stackOf(to, line).push(...stackOf(from, line).splice(-1));

  for (const { kind, lines, credits, renamed = [], ...own } of revisions) {
    const kept = new Map(
      [...renamed].flatMap(([line, was]) => {
        const credit = made.get(was)?.at(-1);
        const isKept = credit && isMachine(credit.author) && !isMachine(own.author);
        return isKept ? [[line, { ...credit, person: own.person, revision: own.revision }]] : [];
      }),
    );
    const stated = new Map(credits.flatMap(({ lines, ...credit }) => lines.map((line) => [line, credit])));
    for (const line of lines) {
      if (kind === 'undo') move(oppositeOf(line), made, undone);
      else if (kind === 'redo') move(line, undone, made);
      else if (kind !== 'restore' || stated.has(line))
        stackOf(made, line).push({ ...own, ...(stated.get(line) ?? kept.get(line)) });
      else if (stackOf(made, line).length === 0) stackOf(made, line).push(stackOf(undone, line).pop() ?? own);
    }
  }
  return new Map([...made].flatMap(([line, stack]) => stack.slice(-1).map((credit) => [line, credit])));
}

/** The credits of these lines, in the form that a change or a file carries. */
export function creditsFor(lines: readonly string[], credits: ReadonlyMap<string, Credit>): LineCredit[] {
  const credited = lines.flatMap((line) => {
    const credit = credits.get(line);
    return credit ? [{ ...credit, line }] : [];
  });
  const groups = Map.groupBy(credited, ({ author, person, reason, isAccepted }) =>
    JSON.stringify([author, person, reason, isAccepted]),
  );
  return [...groups.values()].map((group) => {
    const { author, person, reason, isAccepted } = group[0] as Credit;
    return { author, person, reason, ...(isAccepted && { isAccepted }), lines: group.map(({ line }) => line) };
  });
}
