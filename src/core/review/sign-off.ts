import { z } from 'zod';
import { count, percent } from '../common/numbers.ts';
import { interval95 } from '../grading/statistics.ts';
import type { ReviewState } from '../problem/review.ts';

// A sign-off is a random sample of a release, with what reviewers first said of each of its problems.

export const USUAL_SAMPLE_SIZE = 100;

/** The review states that settle whether a sampled problem was right. */
export const JUDGING_STATES = ['accepted', 'fixed', 'excluded'] as const satisfies ReviewState[];

const sampledSchema = z.object({
  /** Names the problem in every workspace, whatever its id and split have become. */
  name: z.string(),
  /** As it was imported. */
  id: z.string(),
  split: z.string(),
  /** A hash of its question, picture and labels at the draw. */
  content: z.string(),
  /** It differed from its source at the draw. */
  wasEdited: z.boolean(),
});
export type Sampled = z.infer<typeof sampledSchema>;

const judgementSchema = z.object({
  id: z.string(),
  /** The sampled problem's name. */
  name: z.string(),
  state: z.enum(JUDGING_STATES),
  isFaulty: z.boolean(),
  author: z.string(),
  createdAt: z.iso.datetime(),
  /** Its author undid the mark. It is kept, so that an older file of changes cannot bring it back. */
  isUndone: z.boolean(),
});
export type Judgement = z.infer<typeof judgementSchema>;

export const signOffSchema = z.object({
  /** A hash of the draw, so that teammates who draw the same sample share one sign-off. */
  id: z.string(),
  createdAt: z.iso.datetime(),
  /** The size that was asked for. */
  size: z.int().positive(),
  seed: z.int().nonnegative(),
  /** The release's selection and format. */
  release: z.record(z.string(), z.unknown()),
  /** How many problems the release had. */
  drawnFrom: z.int().positive(),
  sample: z.array(sampledSchema).min(1),
  judgements: z.array(judgementSchema),
});
export type SignOff = z.infer<typeof signOffSchema>;

/** With the release that it was drawn from: for a hash of each problem's name, the hash of its content. */
export const wholeSignOffSchema = signOffSchema.extend({ population: z.record(z.string(), z.string()) });
export type WholeSignOff = z.infer<typeof wholeSignOffSchema>;

/**
 * A problem is right if it is approved as it was drawn. `fixed` also approves an edit from before the draw, such as
 * cleaning's. Without one, it says that the reviewer has found a fault.
 */
export function isFaulty(sampled: Sampled, state: Judgement['state'], content: string): boolean {
  return state === 'excluded' || content !== sampled.content || (state === 'fixed' && !sampled.wasEdited);
}

/** By the problem's name. `judgements` are in the order in which they were made. */
export function firstJudgements(judgements: readonly Judgement[]): Map<string, Judgement> {
  return new Map(judgements.toReversed().flatMap((each) => (each.isUndone ? [] : [[each.name, each]])));
}

export type SampleVerdict = 'right' | 'faulty';

/** How a release differs from the one that a sample was drawn from, in problems. */
export interface Drift {
  changed: number;
  added: number;
  dropped: number;
}

export interface SignOffResult extends Pick<SignOff, 'id' | 'seed' | 'drawnFrom'> {
  size: number;
  judged: number;
  faulty: number;
  /** Both are null until every problem is judged, since the easy ones tend to be judged first. */
  errorRate: number | null;
  interval: [number, number] | null;
}

/** A result, set against a release. */
export interface SignOffStanding extends SignOffResult {
  stale: boolean;
  since: Drift;
}

export function resultOf({ id, seed, drawnFrom }: SignOff, verdicts: readonly (SampleVerdict | null)[]): SignOffResult {
  const size = verdicts.length;
  const judged = verdicts.filter(Boolean).length;
  const faulty = verdicts.filter((verdict) => verdict === 'faulty').length;
  const isFinished = judged === size;
  return {
    ...{ id, seed, size, drawnFrom, judged, faulty },
    errorRate: isFinished ? faulty / size : null,
    interval: isFinished ? interval95(faulty, size) : null,
  };
}

/** The one that says most about a release comes first: finished, then not stale, then the latest. */
export function byRelevance<Each extends SignOffStanding>(oldestFirst: readonly Each[]): Each[] {
  const rank = ({ interval, stale }: Each): number => 2 * Number(interval !== null) + Number(!stale);
  return oldestFirst.toReversed().sort((a, b) => rank(b) - rank(a));
}

export function describeResult({ seed, size, drawnFrom, judged, faulty, errorRate, interval }: SignOffResult): string {
  const sample = `a random sample of ${size.toLocaleString('en-US')} from ${count(drawnFrom, 'problem')} (seed ${seed})`;
  if (!interval)
    return `Of ${sample}, ${judged} ${judged === 1 ? 'is' : 'are'} judged so far, ${faulty} of them faulty. It has no error rate until all are.`;
  const [low, high] = interval.map(percent);
  return `In ${sample}, ${faulty} of ${size} ${faulty === 1 ? 'was' : 'were'} faulty as first judged: an error rate of ${percent(errorRate)} (95% interval: ${low} to ${high}).`;
}

/** Empty while the sign-off holds. */
export function describeStaleness({ stale, since }: SignOffStanding): string {
  const ways = { changed: since.changed, added: since.added, 'left out': since.dropped };
  const parts = Object.entries(ways).flatMap(([way, amount]) =>
    amount > 0 ? `${count(amount, 'problem')} ${way}` : [],
  );
  return stale
    ? `This sign-off is stale: the release is no longer the one that was sampled (${parts.join(', ')}).`
    : '';
}

export function describeStanding(standing: SignOffStanding): string {
  return `${describeResult(standing)} ${describeStaleness(standing)}`.trim();
}
