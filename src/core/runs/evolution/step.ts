import type { Picture } from '../../chat/chat.ts';

export const OBJECTIVES = {
  choice: 'Choice accuracy',
  completion: 'Completion accuracy',
  solver: "The solver's accuracy",
  jaccard: 'Jaccard similarity',
} as const;
export type Objective = keyof typeof OBJECTIVES;

export const OBJECTIVE_NAMES = Object.keys(OBJECTIVES) as Objective[];

export function needsReasoner(objective: Objective): boolean {
  return objective === 'choice' || objective === 'completion';
}

export const PARENT_RULES = ['best', 'pareto'] as const;

export interface SearchSettings {
  iterations: number;
  minibatch: number;
  /** At most this many go into one reflection. */
  failures: number;
  /** How often the best policy is the parent. */
  tau: number;
  parents: (typeof PARENT_RULES)[number];
  seed: number;
}

/** GeoReform's. It gives no τ; 0.8 leaves about four of twenty iterations to the rest of the pool. */
export const SEARCH_DEFAULTS = {
  iterations: 20,
  minibatch: 32,
  failures: 16,
  tau: 0.8,
  parents: 'best',
  seed: 42,
} as const satisfies SearchSettings;
export const DEFAULT_VALIDATION_SIZE = 50;

/** One policy on one problem. */
export interface Rollout {
  problem: number;
  id: string;
  /** From 0 to 1; anything below 1 is a failure. */
  score: number;
  text: string;
  choices: string[];
  picture?: Picture;
  description: string;
  trace: string;
  prediction: string;
  gold: string;
  /** From the parser, the solver and the ground truth. */
  feedback: string[];
}

export const RESULTS = {
  initial: 'The initial policy',
  best: 'Accepted, and the new best',
  accepted: 'Accepted into the pool',
  rejected: 'Rejected: no better than its parent',
  'no-failures': 'The minibatch had no failures to reflect on',
  'no-policy': 'The reflection held no usable policy',
  unchanged: 'The child equals its parent',
  'too-large': 'The reflection was too large for the server',
  'too-long': 'A request was too long for the server',
  refused: 'The server refused a request',
} as const;

/** One iteration. A policy is known by the iteration that made it; the initial one is 0. */
export interface Step {
  iteration: number;
  result: keyof typeof RESULTS;
  parent?: number;
  policy?: string;
  /** The parent's score on the minibatch. */
  parentScore?: number;
  childScore?: number;
  /** For each validation problem. Only the pool's members have them. */
  validation?: number[];
  failures?: Rollout[];
  reflection?: { call: string; diagnosis: string; adjustments: string[] };
  /** The server's words, if it would not take a request. */
  refusal?: string;
  /** Signs that the policy quotes a training problem or its answer. */
  quotes?: string[];
}

export type PoolMember = Step & { policy: string; validation: number[] };

export function poolOf(steps: readonly Step[]): PoolMember[] {
  return steps.filter((step): step is PoolMember => step.validation !== undefined);
}

export function bestOf(steps: readonly Step[]): PoolMember | undefined {
  return poolOf(steps).findLast(({ result }) => result === 'best' || result === 'initial');
}
