import { isSameJson } from '../common/lists.ts';
import { unplacedNames } from './formalization.ts';
import { type Item, pointItem } from './items.ts';
import type { PartContent } from './parts.ts';
import { partNamed, tagged } from './parts.ts';

export const SIDES = ['ours', 'theirs'] as const;
export type Side = (typeof SIDES)[number];

/** Two versions of a part, and the last one that they had in common. */
export interface Versions extends Record<Side | 'base', PartContent> {
  part: string;
}

/** An item on which the two sides differ. Null where a side does not have it. */
export interface Difference extends Record<Side | 'base', string | null> {
  item: string;
  /** The only side that changed it; null for a conflict. */
  changedBy: Side | null;
}

export interface Merge {
  /** Where a conflict has no pick, it holds the base's item. */
  content: PartContent;
  /** The conflicts first. */
  differences: Difference[];
  /** How many conflicts have no pick. */
  open: number;
}

export type Picks = Record<string, Side>;

/** Three ways: each item comes from the side that is picked for it, or else from the only side that changed it. */
export function merge(versions: Versions, picks: Picks = {}): Merge {
  const { base } = versions;
  const { items: itemsOf, assemble } = partNamed(versions.part);
  const items = {
    base: itemsOf(base, base),
    ours: itemsOf(versions.ours, base),
    theirs: itemsOf(versions.theirs, base),
  };
  const names = [...new Set([...items.ours.keys(), ...items.theirs.keys()])];
  const differences = new Map<string, Difference>();
  for (const item of names) {
    const textOn = (side: Side | 'base'): string | null => items[side].get(item)?.text ?? null;
    const [before, ours, theirs] = [textOn('base'), textOn('ours'), textOn('theirs')];
    const changedBy = before === ours ? 'theirs' : before === theirs ? 'ours' : null;
    if (ours !== theirs) differences.set(item, { item, base: before, ours, theirs, changedBy });
  }
  const chosenItems = (chosen: Picks): Item[] =>
    names.flatMap((item) => {
      const difference = differences.get(item);
      return items[difference ? (chosen[item] ?? difference.changedBy ?? 'base') : 'ours'].get(item) ?? [];
    });
  for (const name of strandedPoints(versions, assemble(chosenItems({})) as PartContent)) {
    const difference = differences.get(pointItem(name));
    if (difference) difference.changedBy = null;
  }
  const all = [...differences.values()];
  const conflicts = all.filter(({ changedBy }) => changedBy === null);
  return {
    content: assemble(chosenItems(picks)) as PartContent,
    differences: [...conflicts, ...all.filter(({ changedBy }) => changedBy !== null)],
    open: conflicts.filter(({ item }) => !picks[item]).length,
  };
}

/** Keypoints that one side renamed or deleted while the other made new use of them. */
function strandedPoints({ part, ours, theirs }: Versions, merged: PartContent): string[] {
  const [left = [], ...already] = [merged, ours, theirs]
    .map((each) => tagged(part, each))
    .map(({ type, content }) => (type === 'formalization' ? unplacedNames(content) : []));
  return left.filter((name) => !already.flat().includes(name));
}

/** One side for every conflict. What only one side changed is no conflict, and stays as it is picked. */
export function pickConflicts(differences: Difference[], side: Side): Picks {
  return Object.fromEntries(differences.filter(({ changedBy }) => changedBy === null).map(({ item }) => [item, side]));
}

/** The merged content, or undefined if there is a conflict. Where only one side changed, that side comes out exactly. */
export function mergeCleanly(versions: Versions): PartContent | undefined {
  if (isSameJson(versions.base, versions.ours)) return versions.theirs;
  if (isSameJson(versions.base, versions.theirs)) return versions.ours;
  const { content, open } = merge(versions);
  return open === 0 ? content : undefined;
}

/** The merged content, with one side in every row that conflicts. */
export function mergeWith(versions: Versions, side: Side): PartContent {
  return mergeCleanly(versions) ?? merge(versions, pickConflicts(merge(versions).differences, side)).content;
}
