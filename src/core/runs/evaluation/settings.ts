import type { Sampling } from '../../chat/profile.ts';
import type { Scoring } from './scoring.ts';

/** What the reasoner gets beside the problem: nothing, a stored formalization's name, or a policy's after this prefix. */
export const NOTHING = 'nothing';
export const POLICY_PREFIX = 'policy:';
export const INITIAL_POLICY = 'initial';

export function policyOf(given: string): string | undefined {
  return given.startsWith(POLICY_PREFIX) ? given.slice(POLICY_PREFIX.length) : undefined;
}

export interface Preset extends Sampling, Scoring {
  samples: number;
}

/** The papers' settings. GeoReform names no temperature, so the profile's or the default holds. */
export const PRESETS = {
  georeform: { maxTokens: 4096, samples: 1, rule: 'standard', measure: 'vote', unsolved: 'wrong' },
  autogps: {
    maxTokens: 3096,
    temperature: 0.1,
    topP: 1,
    samples: 3,
    rule: 'autogps',
    measure: 'pass',
    unsolved: 'guessed',
  },
} as const satisfies Record<string, Preset>;
export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** AutoGPS's criteria for a chain of reasoning. It is sound if all four hold. */
export const CRITERIA = {
  reading: 'The text and the diagram are read rightly',
  theorems: 'Each theorem fits what it is applied to',
  algebra: 'The algebra is right',
  coherence: 'The steps lead to the answer without gaps',
} as const;
export type Criterion = keyof typeof CRITERIA;

export const CRITERION_NAMES = Object.keys(CRITERIA) as Criterion[];

/** CSV and JSON Lines have a record for each problem; Markdown and LaTeX have the tables. */
export const RESULT_FORMATS = {
  csv: { label: 'CSV', extension: 'csv' },
  jsonl: { label: 'JSON Lines', extension: 'jsonl' },
  markdown: { label: 'Markdown', extension: 'md' },
  latex: { label: 'LaTeX', extension: 'tex' },
} as const;
export type ResultFormat = keyof typeof RESULT_FORMATS;

export const RESULT_FORMAT_NAMES = Object.keys(RESULT_FORMATS) as ResultFormat[];
