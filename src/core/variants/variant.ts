import type { Picture } from '../drawing/picture.ts';
import type { AnswerKey } from '../grading/value.ts';
import type { Formalization } from '../problem/formalization.ts';
import type { VariantChange } from '../problem/variant.ts';
import type { Reading } from '../vision/reading.ts';

/** A verified problem, with what the diagram parser saw in its picture. */
export interface Original {
  text: string;
  key: AnswerKey;
  formalization: Formalization;
  reading?: Reading;
}

export interface VariantRequest {
  seed: number;
  count: number;
  /** With none, a variant is its original in a new picture. */
  changes: readonly VariantChange[];
}

export interface MadeVariant {
  text: string;
  key: AnswerKey;
  formalization: Formalization;
  picture: Picture;
  /** The literals that the picture prints. */
  printed: string[];
  /** Those that were asked for and could be made. */
  changes: VariantChange[];
  /** How many steps its proof has. */
  steps: number;
}

const SHORTFALLS = {
  unverified: 'It is not verified: its labels must prove its key, and account for its whole page.',
  undrawable: 'Its picture cannot be drawn anew.',
  'no-figure': 'The solver has no figure in which to measure its goal.',
  'no-numbers': 'It has no number that can change.',
  'no-change': 'Nothing new comes of changing it.',
  'few-numbers': 'No further numbers were found that give as plain an answer.',
  unproved: 'No further variant was proved without an assumption.',
  misread: 'Its question does not read as its literals once it is changed.',
};

/** Why a problem has fewer variants than were asked for. */
export interface Shortfall {
  kind: keyof typeof SHORTFALLS;
  message: string;
}

export function shortfall(kind: Shortfall['kind'], message = SHORTFALLS[kind]): Shortfall {
  return { kind, message };
}
