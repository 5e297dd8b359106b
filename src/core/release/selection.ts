import type { FindingKind } from '../audit/kinds.ts';
import { APPROVED_STATES, REVIEW_STATES, type ReviewState } from '../problem/review.ts';

/** What a release keeps and leaves out unless it is told otherwise. Null keeps them. */
export const DEFAULT_SELECTION = {
  states: ['unchecked', 'fixed', 'accepted'] as ReviewState[],
  dropFindings: 'error' as const,
  dropKinds: [],
  dropConflicts: true,
  dropDuplicates: true,
  dropLeaks: 'problem' as const,
  apartFrom: [],
};

/** The selection that leaves no problem out. */
export const KEEP_ALL = {
  states: [...REVIEW_STATES],
  dropFindings: null,
  dropKinds: [],
  dropConflicts: false,
  dropDuplicates: false,
  dropLeaks: null,
  dropUnverified: false,
  apartFrom: [],
};

/** Why a problem is left out, in the order in which the reasons are tried. */
export const OMISSIONS = {
  state: 'Review state',
  filter: 'Outside the filter',
  finding: 'Open finding',
  conflict: 'Unsettled merge conflict',
  unverified: 'Not verified',
  leak: 'Leak',
  format: 'The format cannot take it',
  failure: 'It could not be written',
  duplicate: 'Duplicate',
} as const;
export type Omission = keyof typeof OMISSIONS;

/** A conversation teaches its labels and its proof as the truth, so by default it takes only verified problems. */
export function dropsUnverified({ dropUnverified }: { dropUnverified?: boolean }, format: string): boolean {
  return dropUnverified ?? format === 'chat';
}

/** What each released row says of its own quality and its proof. */
export interface RowQuality {
  verified: boolean;
  review: ReviewState;
  /** The kinds of its open warnings, and of its open errors if such problems are kept. */
  warnings: FindingKind[];
  /** Of the proof that the release has, or would have with proofs. Without one they are empty and null. */
  theorems: string[];
  proof_steps: number | null;
}

export const QUALITY_KEYS = [
  'verified',
  'review',
  'warnings',
  'theorems',
  'proof_steps',
] as const satisfies (keyof RowQuality)[];

/** What a format's writer has against a problem. */
export interface Exclusion {
  why: 'format' | 'failure';
  detail: string;
}

/** Problems with the same value are twins in that respect. */
export interface Families {
  problem: string | null;
  diagram: string | null;
}

/** A problem on its way into a release. */
export interface Candidate {
  key: number;
  /** These two may change on the way. */
  id: string;
  split: string;
  state: ReviewState;
  families: Families;
  /** For a variant: the families of its original. */
  originalFamilies?: Families;
  omitted?: { why: Omission; detail: string; kind?: FindingKind };
}

export type LeakRule = keyof Families;

export function kept<Each extends Candidate>(candidates: Each[]): Each[] {
  return candidates.filter(({ omitted }) => !omitted);
}

/** A problem without a picture can still be the twin of another. */
export function familyOf({ key, families }: Pick<Candidate, 'key' | 'families'>, rule: LeakRule): string {
  return families[rule] ?? families.problem ?? `#${key}`;
}

/** For leaks and new splits, a variant is the twin of its original. It is no duplicate of it. */
export function lineageOf(candidate: Candidate, rule: LeakRule): string {
  return familyOf({ key: candidate.key, families: candidate.originalFamilies ?? candidate.families }, rule);
}

/**
 * Twins stay only in the most held-out of their splits. Those left out for other reasons count too: people go on
 * evaluating on the source's splits.
 */
export function dropLeaks(candidates: Candidate[], rule: LeakRule): void {
  for (const groupOf of [familyOf, lineageOf]) {
    for (const twins of Map.groupBy(candidates, (each) => groupOf(each, rule)).values()) {
      const holder = best(twins, heldOut);
      for (const twin of kept(twins)) {
        const relation = groupOf === familyOf ? `Same ${rule} as` : relationOf(twin, holder);
        if (twin.split !== holder.split) twin.omitted = { why: 'leak', detail: `${relation} ${labelOf(holder)}` };
      }
    }
  }
}

/**
 * Of equal problems one stays: the most held-out, then one that a person approved, then the first. Equal problems in two
 * splits are a leak and no duplicates, unless the splits are about to be dealt anew.
 */
export function dropDuplicates(candidates: Candidate[], isAcrossSplits: boolean): void {
  const groupOf = (each: Candidate): string =>
    JSON.stringify([familyOf(each, 'problem'), isAcrossSplits || each.split]);
  for (const twins of Map.groupBy(kept(candidates), groupOf).values()) {
    const survivor = best(twins, (each) => 2 * heldOut(each) + Number(APPROVED_STATES.includes(each.state)));
    for (const twin of twins) {
      if (twin !== survivor) twin.omitted = { why: 'duplicate', detail: `Same problem as ${labelOf(survivor)}` };
    }
  }
}

function relationOf(own: Candidate, other: Candidate): string {
  if (!other.originalFamilies) return 'A variant of';
  return own.originalFamilies ? 'Same original as' : 'The original of';
}

function heldOut({ split }: Candidate): number {
  if (/^test/i.test(split)) return 3;
  if (/^(?:val|dev)/i.test(split)) return 2;
  return /^train/i.test(split) ? 0 : 1;
}

function best(twins: Candidate[], score: (candidate: Candidate) => number): Candidate {
  return twins.reduce((leader, each) => (score(each) > score(leader) ? each : leader));
}

function labelOf({ split, id }: Candidate): string {
  return `${split}/${id}`;
}

/** The conditions of a filter on the problem list. Its order is not one. */
export function describeFilter(filter: object): string {
  const conditions = Object.entries(filter).filter(([name, value]) => name !== 'order' && value);
  return conditions
    .map(([name, value]) => `${name} ${value}`)
    .sort()
    .join('; ');
}

/** What the assistant says in a release of conversations. */
export const CHAT_TARGETS = ['proof', 'formalization'] as const;
export type ChatTarget = (typeof CHAT_TARGETS)[number];
