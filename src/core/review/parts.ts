import type { Formalization } from '../model/formalization.ts';
import type { ProblemFields } from './fields.ts';
import type { Review } from './states.ts';

/** A problem's parts have a history each: these two, `working`, and one formalization for each blind annotator. */
export const FIELDS_PART = 'fields';
export const REVIEW_PART = 'review';
export const BLIND_PREFIX = 'blind:';

export type PartContent = Formalization | ProblemFields | Review;

export function blindName(author: string): string {
  return BLIND_PREFIX + author;
}

export function isBlind(name: string): boolean {
  return name.startsWith(BLIND_PREFIX);
}

export function annotatorOf(name: string): string {
  return isBlind(name) ? name.slice(BLIND_PREFIX.length) : name;
}

export function describePart(part: string): string {
  if (isBlind(part)) return `${annotatorOf(part)}'s blind annotation`;
  return part === FIELDS_PART ? 'the question' : part === REVIEW_PART ? 'the review state' : 'the formalization';
}
