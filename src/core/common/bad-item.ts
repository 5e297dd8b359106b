/** A problem that a batch could not do, with the cause. */
export interface BadItem {
  id: string;
  split: string;
  message: string;
}

export function describeBadItem({ id, split, message }: BadItem): string {
  return `${split}/${id}: ${message}`;
}
