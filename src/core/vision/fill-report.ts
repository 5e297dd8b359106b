import { count } from '../common/numbers.ts';

/** What filling in a split did. */
export interface FillResult {
  filled: number;
  /** They have keypoints already. */
  kept: number;
  withoutImage: number;
  unread: number;
  /** Why, for the first of the unread. */
  reasons: { id: string; message: string }[];
}

export function describeFill({ filled, kept, withoutImage, unread }: FillResult): string {
  const left = [
    kept && `${kept} with keypoints`,
    withoutImage && `${withoutImage} without an image`,
    unread && `${unread} unread`,
  ].filter(Boolean);
  return `Filled in ${count(filled, 'problem')}.${left.length > 0 ? ` Left alone: ${left.join(', ')}.` : ''}`;
}
