import type { GradingMode, GradingRule } from '../../grading/reply.ts';

/** `hybrid` is the solver, with a model for what it cannot prove. */
export const ANSWERERS = ['model', 'solver', 'hybrid'] as const;
export type Answerer = (typeof ANSWERERS)[number];

export const RULE_NAMES = { standard: 'Within 1%', autogps: "Within 10%, AutoGPS's rule" };

/** How a problem's samples make one outcome. */
export const MEASURE_NAMES = { vote: 'The majority decides', pass: 'One right sample is enough (pass@k)' };
export type Measure = keyof typeof MEASURE_NAMES;
export const MEASURES = Object.keys(MEASURE_NAMES) as Measure[];

/** How a Choice problem counts when the solver leaves it open. */
export const UNSOLVED_NAMES = { wrong: 'Open problems are wrong', guessed: 'Open problems are guessed' };
export type Unsolved = keyof typeof UNSOLVED_NAMES;
export const UNSOLVED_RULES = Object.keys(UNSOLVED_NAMES) as Unsolved[];

/** All that turns stored answers into a score, and so can be changed without a new call. */
export interface Scoring {
  rule: GradingRule;
  measure: Measure;
  unsolved: Unsolved;
}

/** Runs from before there was a choice of `measure` and `unsolved` have neither. */
export interface ScoredMethod extends Partial<Scoring> {
  rule: GradingRule;
  mode: GradingMode;
  answerer: Answerer;
  samples: number;
}

export function scoringOf({ rule, measure = 'vote', unsolved = 'wrong' }: ScoredMethod): Scoring {
  return { rule, measure, unsolved };
}

export function canGuess({ mode, answerer }: ScoredMethod): boolean {
  return mode === 'choice' && answerer === 'solver';
}

export function guesses(method: ScoredMethod): boolean {
  return canGuess(method) && method.unsolved === 'guessed';
}

/** What a blind guess adds to a problem's score on average. No option is drawn, so no figure depends on luck. */
export function chanceOfGuess({ answer, options }: { answer: string | null; options?: number }): number {
  return answer === null && options ? 1 / options : 0;
}

/** Such as `pass@3`. Undefined where a problem has one answer, which is simply right or wrong. */
export function nameOfMeasure(method: ScoredMethod): string | undefined {
  if (guesses(method)) return 'open problems guessed';
  if (method.samples === 1) return undefined;
  return method.measure === 'pass' ? `pass@${method.samples}` : `majority of ${method.samples} samples`;
}

/** A sentence for a table's note. */
export function describeMeasure(method: ScoredMethod): string | undefined {
  const { samples, measure } = method;
  if (guesses(method))
    return 'A Choice problem that the solver leaves open counts as a blind guess, at its expected value.';
  if (samples === 1) return undefined;
  return measure === 'pass'
    ? `Models are scored by pass@${samples}: one right answer in ${samples} samples is enough.`
    : `Models are scored by the majority of ${samples} samples.`;
}
