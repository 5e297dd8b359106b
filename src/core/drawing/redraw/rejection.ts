const REASONS = {
  unread: 'Its diagram has not been read.',
  unprintable: 'Its diagram prints something that cannot be drawn again.',
  'no-figure': 'No figure with the arrangement of the original meets the literals.',
  crowded: 'Drawn to scale, the figure has a sliver or crowded points.',
  'no-room': 'The labels do not fit into the figure.',
  regions: 'The figure no longer has the regions that the original shades.',
} as const;

/** Why there is no picture. `message` is a sentence for the user. */
export interface Rejection {
  rejected: keyof typeof REASONS;
  message: string;
}

export function rejection(rejected: Rejection['rejected']): Rejection {
  return { rejected, message: REASONS[rejected] };
}
