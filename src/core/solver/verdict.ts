import type { FigureParts } from '../language/figure-parts.ts';
import type { Keypoint } from '../problem/formalization.ts';

/** The outer limit on one problem. The cap on work usually ends a long search well before it. */
export const DEFAULT_TIMEOUT_MS = 10_000;

/** All that the solver may see. It has no place for the id, the choices or the answer. */
export interface SolverInput {
  literals: readonly string[];
  points: readonly Keypoint[];
  lines: readonly (readonly [string, string])[];
  /** Centres. */
  circles: readonly string[];
}

/** Each switch is on unless set to false; turning one off gives an ablation. */
export interface SolverOptions {
  timeoutMs?: number;
  completion?: boolean;
  deduction?: boolean;
  algebra?: boolean;
  minimize?: boolean;
  /** Steps that read a fact from the keypoints, such as which sides of a trapezoid are parallel. */
  diagramFacts?: boolean;
  /**
   * Textbooks often label a figure with angles and lengths that no real figure has together. If only trigonometry shows
   * that, and the goal follows without any, the problem is solved and gets an `impossible-figure` note. When this is
   * off it is inconsistent.
   */
  textbookFigures?: boolean;
}

export type SolverStatus = 'solved' | 'unsolved' | 'inconsistent' | 'invalid' | 'timeout';

/** One piece of mathematics, as plain Unicode and as LaTeX without delimiters. */
export interface Statement {
  text: string;
  latex: string;
}

export interface Premise extends Statement {
  /** The number of the step that concluded it. */
  step?: number;
  /** The index of the input literal that gives it. With neither, the drawn lines and keypoints give it. */
  literal?: number;
}

export interface ProofStep {
  /** From 1. */
  number: number;
  kind: 'theorem' | 'algebra' | 'diagram';
  /** The name that a person reads: "Pythagorean theorem", "Substitution". */
  theorem: string;
  premises: Premise[];
  conclusion: Statement;
  parts: FigureParts;
}

/** A remark on the input, such as a literal that is malformed or could not be used. */
export interface SolverNote {
  kind:
    | 'malformed'
    | 'unknown-point'
    | 'unresolved'
    | 'goal'
    | 'unused'
    | 'several-values'
    | 'impossible-figure'
    | 'assumed-layout';
  message: string;
  literal?: number;
}

export interface Verdict {
  status: SolverStatus;
  value: number | null;
  /** Such as `5√3`; null where only a decimal is known. */
  exact: string | null;
  /** The goal with its value, when solved. */
  answer: Statement | null;
  /** The derivation of the goal or, when inconsistent, of the contradiction. */
  proof: ProofStep[];
  /** True when the independent checker confirmed every step. */
  checked: boolean;
  ms: number;
  message: string;
  notes: SolverNote[];
  /** Indices of the literals that the proof rests on, the goal included. */
  usedLiterals: number[];
  /** Indices of a minimal set of literals that contradict each other; also set beside an `impossible-figure` note. */
  clashingLiterals: number[];
  /** When unsolved: the values found, and the unknown quantities that the goal still depends on. */
  learned: Statement[];
  openQuantities: Statement[];
}
