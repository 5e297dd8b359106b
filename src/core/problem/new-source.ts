import { merge, mergeWith, type Picks } from './merge.ts';
import { type PartContent, partNamed } from './parts.ts';

/** A part, and the source as far as the part has taken it into account. */
export interface OnSource {
  content: PartContent;
  /** The current source, except that a row with an unsettled conflict still has what the source said before. */
  source: PartContent;
}

export function areAlike(part: string, first: PartContent, second: PartContent): boolean {
  return partNamed(part).differences(first, second).length === 0;
}

/** What was made on an earlier source, as an update leaves it: where the two conflict, it keeps its own side. */
export function onNewSource(part: string, { content, source }: OnSource, newSource: PartContent): OnSource {
  if (areAlike(part, source, newSource)) return { content, source: newSource };
  const versions = { part, base: source, ours: content, theirs: newSource };
  const { differences } = merge(versions);
  const updated = mergeWith(versions, 'ours');
  // A conflict without a pick holds the base's row.
  const settled: Picks = Object.fromEntries(
    differences.filter(({ changedBy }) => changedBy !== null).map(({ item }) => [item, 'theirs']),
  );
  return { content: areAlike(part, updated, content) ? content : updated, source: merge(versions, settled).content };
}
