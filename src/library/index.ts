// What `import … from 'geoform-studio'` gives. Other people's code relies on these names: add, and never remove.

export { extractChoice, extractValue } from '../core/grading/extract.ts';
export { type Outcome, outcomeOf } from '../core/grading/outcome.ts';
export { type Grade, type GradingMode, type GradingRule, gradeReply, gradeValue } from '../core/grading/reply.ts';
export { type AnswerKey, answerKey, type KeyFields } from '../core/grading/value.ts';
export { numericValue } from '../core/grading/written-number.ts';
export { diagnose } from '../core/language/diagnose.ts';
export { printMath } from '../core/language/math.ts';
export { parseLiteral } from '../core/language/parse.ts';
export {
  PREDICATE_NAMES,
  PREDICATES,
  type Predicate,
  type PredicateName,
  signatureOf,
} from '../core/language/predicates.ts';
export { printLiteral } from '../core/language/print.ts';
export { pointsIn, renameInLiteral } from '../core/language/rename.ts';
export { type Atom, type Call, type Diagnostic, type ParsedLiteral, type Term, walk } from '../core/language/term.ts';
export type { Formalization, Keypoint, Literal } from '../core/problem/formalization.ts';
export { type Similarity, type SimilarityMode, similarity } from '../core/similarity/similarity.ts';
export { solverInput } from '../core/solver/input.ts';
export { solve } from '../core/solver/solve.ts';
export type {
  Premise,
  ProofStep,
  SolverInput,
  SolverNote,
  SolverOptions,
  SolverStatus,
  Statement,
  Verdict,
} from '../core/solver/verdict.ts';
export { type FigureFields, formalization } from './records.ts';
