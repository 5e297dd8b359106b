import { InputError } from '../common/errors.ts';
import { drawSample, randomStream } from '../common/random.ts';
import { type Candidate, kept, lineageOf } from './selection.ts';

interface Share {
  split: string;
  /** Relative to the others. */
  share: number;
}

export const USUAL_SHARES = 'train=80,val=10,test=10';

/** Reads `train=80, val=20`. */
export function parseShares(text: string): Share[] {
  const shares: Share[] = [];
  for (const part of text.split(',').map((each) => each.trim())) {
    const [, split, share] = /^([\p{L}\p{N}_.-]{1,60})\s*[=:]\s*(\d{0,9}\.?\d{1,9})\s*%?$/u.exec(part) ?? [];
    if (!split || !(Number(share) > 0))
      throw new InputError(`Expected splits and shares, such as ${USUAL_SHARES} (found "${part}").`);
    if (shares.some((each) => each.split === split)) throw new InputError(`The split "${split}" is named twice.`);
    shares.push({ split, share: Number(share) });
  }
  return shares;
}

/** Deals whole diagrams, in an order that the seed fixes, each to the split that is furthest behind its share. */
export function resplit(candidates: Candidate[], shares: Share[], seed: number): void {
  const members = kept(candidates);
  const groups = [...Map.groupBy(members, (each) => lineageOf(each, 'diagram')).values()];
  const piles = shares.map((each) => ({ ...each, size: 0 }));
  const oldSplits = new Map(members.map(({ key, split }) => [key, split]));
  for (const group of drawSample(groups, groups.length, randomStream(seed))) {
    const filled = ({ size, share }: (typeof piles)[number]): number => (size + 0.5) / share;
    const pile = piles.reduce((least, each) => (filled(each) < filled(least) ? each : least));
    pile.size += group.length;
    for (const member of group) member.split = pile.split;
  }
  for (const ofSplit of Map.groupBy(members, ({ split }) => split).values()) keepIdsApart(ofSplit, oldSplits);
}

/** Two splits may both have had a problem 1. */
function keepIdsApart(members: Candidate[], oldSplits: Map<number, string>): void {
  const byId = Map.groupBy(members, ({ id }) => id);
  const taken = new Set(byId.keys());
  for (const member of [...byId.values()].flatMap((namesakes) => namesakes.slice(1))) {
    while (taken.has(member.id)) member.id = `${oldSplits.get(member.key)}-${member.id}`;
    taken.add(member.id);
  }
}
