export const PIN_KINDS = ['point', 'literal'] as const;

/** A keypoint's name or a literal's text, as it was when the comment was written. */
export interface Pin {
  kind: (typeof PIN_KINDS)[number];
  target: string;
}

export interface Comment {
  id: string;
  author: string;
  createdAt: string;
  text: string;
  pin: Pin | null;
  resolvedBy: string | null;
}

export function describePin({ kind, target }: Pin): string {
  return kind === 'point' ? `keypoint ${target}` : target;
}
