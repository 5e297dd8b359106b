import type { FigureParts } from '../language/figure-parts.ts';
import type { Keypoint } from '../problem/formalization.ts';
import type { RelationName } from '../relations/definitions.ts';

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
  /** Without it no figure is constructed: nothing is tried on one, and every number counts as exact. */
  construction?: boolean;
  /** For one of many trials, of which only the value counts: it gets less work, and a clash is not narrowed down. */
  isTrial?: boolean;
  /** Off unless set. The proof is to be shown or released, so it is worth a further search for the plainest one. */
  forReaders?: boolean;
}

export const FOR_READERS: SolverOptions = { forReaders: true };

export type SolverStatus = 'solved' | 'unsolved' | 'inconsistent' | 'invalid' | 'timeout';

/** One piece of mathematics, as plain Unicode and as LaTeX without delimiters. */
export interface Statement {
  text: string;
  latex: string;
  /** An equation is also given as a literal, for tools that compute with it. */
  equation?: string;
  /** What kind of statement it is, if it is no equation. */
  relation?: RelationName;
  /** The points that it names, in order. Only a proof for readers has them for equations. */
  points?: string[];
  /** For readers: it gives one quantity its value, which may have variables. */
  isValue?: true;
}

export interface Answer extends Statement {
  /** For readers: the value alone, if it has a closed form, and the kind of unit that it has. */
  value?: Statement;
  measures?: 'angle' | 'length' | 'area';
}

export interface Premise extends Statement {
  /** The number of the step that concluded it. */
  step?: number;
  /** The index of the input literal that gives it. With neither, the drawn lines and keypoints give it. */
  literal?: number;
  /** For readers: that literal, where it says this in other terms. */
  stated?: Statement;
}

/** What a proof for readers adds to a step. */
export interface Explanation {
  /** The theorem in words, where its name does not say it. */
  rule?: string;
  /** The arithmetic, of which the checker confirmed every line. The last ends in the step's claim. */
  working?: Statement[];
  /** A quadratic's other root, and the impossible measure that it would give. */
  rejected?: { root: Statement; gives?: Statement };
  /** Letters that this step is the first to use, such as r for a radius. */
  letters?: { letter: Statement; meaning: Statement }[];
  /** Two names of one angle. */
  sameAngles?: [Statement, Statement][];
  /** A side or an angle that the step's two triangles have in common. */
  shared?: Statement[];
  /** In the last step: the areas that make up the one that is asked for. */
  region?: Statement;
  /** The conclusion defines an auxiliary point. */
  definesPoint?: true;
}

export interface ProofStep extends Explanation {
  /** From 1. */
  number: number;
  /** A `diagram` step takes a fact from the drawing. An `added` one defines an auxiliary point, or supposes a case. */
  kind: 'theorem' | 'algebra' | 'diagram' | 'added';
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
    | 'units'
    | 'no-figure'
    | 'rounded-whole-numbers'
    | 'assumed-layout';
  message: string;
  literal?: number;
}

/** Coordinates that meet the literals, in the pixels of the keypoints. */
export interface FigureToScale {
  points: Keypoint[];
  circles: { center: string; radius: number }[];
  /** The goal's value in this figure. */
  value: number | null;
}

export interface Verdict {
  status: SolverStatus;
  value: number | null;
  /** Such as `5√3`; null where only a decimal is known, or the givens are rounded. */
  exact: string | null;
  /** When unsolved: the goal's value, where every constructed figure gives the same one. It is not proved. */
  computed: number | null;
  /** Whether the literals fix the goal; null where no figure was found. */
  determined: boolean | null;
  /** When inconsistent or invalid: the value that the schoolbook route gives without the clash or the unreadable literal. */
  intended: number | null;
  /** The least and the greatest value, where it rests on rounded givens. */
  range: [low: number, high: number] | null;
  /** Each fact that the answer takes from the drawing or from a convention, in words. */
  assumptions: string[];
  /** Literals that would state some of those facts. */
  assumedLiterals: string[];
  /** What a machine that drafted the literals did not read, or read unsurely. The solver itself has none. */
  doubts: string[];
  /** A figure that meets the literals and, where they leave the goal open, a second with another value. */
  figures: FigureToScale[];
  /** Where the goal is open: how many more measures it needs. With 1, any of `measures` will do; with more, all of them. */
  missing: { needed: number; measures: Statement[] } | null;
  /** The goal with its value, when solved. */
  answer: Answer | null;
  /** The derivation of the goal or, when inconsistent, of the contradiction. */
  proof: ProofStep[];
  /** True when the independent checker confirmed every step. */
  checked: boolean;
  ms: number;
  message: string;
  notes: SolverNote[];
  /** Indices of the literals that the proof rests on, the goal included. */
  usedLiterals: number[];
  /** Indices of a minimal set of literals that contradict each other. */
  clashingLiterals: number[];
  /** When unsolved: the values found, and the unknown quantities that the goal still depends on. */
  learned: Statement[];
  openQuantities: Statement[];
}

/** A verdict that says nothing yet, apart from its status and message. */
export function blankVerdict(): Omit<Verdict, 'status' | 'message'> {
  return {
    value: null,
    exact: null,
    computed: null,
    determined: null,
    intended: null,
    range: null,
    assumptions: [],
    assumedLiterals: [],
    doubts: [],
    figures: [],
    missing: null,
    answer: null,
    proof: [],
    checked: false,
    ms: 0,
    notes: [],
    usedLiterals: [],
    clashingLiterals: [],
    learned: [],
    openQuantities: [],
  };
}

export type PartialVerdict = Pick<Verdict, 'status' | 'message'> & Partial<Verdict>;
