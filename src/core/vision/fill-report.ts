import type { BadItem } from '../common/bad-item.ts';
import { count } from '../common/numbers.ts';

/** What filling in a split did. */
export interface FillResult {
  filled: number;
  /** The problems that were left alone because they have keypoints already. */
  kept: number;
  withoutImage: number;
  unread: number;
  /** Why each unread problem was not read: its image was not imported, or shows no diagram. */
  reasons: BadItem[];
  /** Detecting again tries these again. */
  failed: BadItem[];
}

export function describeFill({ filled, kept, withoutImage, unread, failed }: FillResult): string {
  const left = [
    kept && `${kept} with keypoints`,
    withoutImage && `${withoutImage} without an image`,
    unread && `${unread} unread`,
    failed.length && `${failed.length} failed`,
  ].filter(Boolean);
  return `Filled in ${count(filled, 'problem')}.${left.length > 0 ? ` Left alone: ${left.join(', ')}.` : ''}`;
}
