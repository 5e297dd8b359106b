import { placePoint, RefusedEdit, renamePoint } from '../../editing/figure-edits.ts';
import type { Formalization, Keypoint, Literal } from '../../problem/formalization.ts';
import type { ProofStep, Statement } from '../../solver/verdict.ts';

/** One small edit. With both `remove` and `add`, the new literal takes the old one's place. */
export interface RepairEdit {
  remove?: Literal;
  add?: Literal;
  place?: Keypoint;
  rename?: { from: string; to: string };
  /** Another key: the choice's letter. */
  answer?: string;
}

/** An edit with a reason that does not depend on the key. */
export interface RepairCandidate {
  edit: RepairEdit;
  source: 'syntax' | 'question' | 'diagram' | 'keypoints' | 'proof';
  support: string;
  /** From 0 to 1. */
  strength: number;
}

/** A candidate after which the problem is consistent and solved. */
export interface Repair extends RepairCandidate {
  label: string;
  answer: Statement;
  proof: ProofStep[];
  /** Null where the key has no number to compare with. */
  reachesKey: boolean | null;
}

/** From this strength up, the evidence stands without the key: the edit is offered whatever value it leads to. */
export const STRONG = 0.7;

export function applyRepair(formalization: Formalization, { remove, add, place, rename }: RepairEdit): Formalization {
  if (place) return placePoint(formalization, place.name, place);
  if (rename) return renamePoint(formalization, rename.from, rename.to);
  const { literals } = formalization;
  const at = remove
    ? literals.findIndex(({ text, origin }) => text === remove.text && origin === remove.origin)
    : literals.length;
  if (at < 0) throw new RefusedEdit(`The problem no longer has the literal ${remove?.text}.`);
  return { ...formalization, literals: literals.toSpliced(at, remove ? 1 : 0, ...(add ? [add] : [])) };
}

export function describeRepair({ remove, add, place, rename, answer }: RepairEdit): string {
  if (rename) return `Rename the keypoint ${rename.from} to ${rename.to}`;
  if (answer) return `Change the key to ${answer}`;
  if (place) return `Place ${place.name} at (${Math.round(place.x)}, ${Math.round(place.y)})`;
  if (remove && add) return `Replace ${remove.text} with ${add.text}`;
  return add ? `Add ${add.text}` : `Remove ${remove?.text}`;
}

export function replacement(old: Literal, text: string): RepairEdit {
  return { remove: { text: old.text, origin: old.origin }, add: { text, origin: old.origin } };
}

export function describeOutcome({ edit, reachesKey }: Repair): string {
  if (edit.answer) return `That is choice ${edit.answer}.`;
  return reachesKey === null
    ? 'The key has no number to compare.'
    : reachesKey
      ? 'That is the key.'
      : 'That is not the key.';
}
