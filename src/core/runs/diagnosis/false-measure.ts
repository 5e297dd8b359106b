import { parseLiteral } from '../../language/parse.ts';
import { printLiteral } from '../../language/print.ts';
import { solve } from '../../solver/solve.ts';
import type { SolverInput, SolverOptions } from '../../solver/verdict.ts';
import { statedMeasures } from './stated-measures.ts';

const MOST_CHECKED = 60;
const MOST_PROOFS = 12;
/** The figure gives the value, so no time goes into a proof. */
const FIGURE_ONLY: SolverOptions = { deduction: false, algebra: false, isTrial: true, timeoutMs: 2000 };
/** A proof may also take a fact from the drawing, as the problem's own does. */
const WITH_PROOF: SolverOptions = { isTrial: true, timeoutMs: 2000 };
/** Replies round as they go, and the error grows from step to step. */
const ALLOWED_ERROR = 0.02;

export interface FalseMeasure {
  /** Its place in the reply. */
  from: number;
  to: number;
  text: string;
  /** The value in the figure. */
  actual: number;
}

/** The first measure of the reply that the figure contradicts. One that the literals leave open is never false. */
export function firstFalseMeasure(reply: string, figure: SolverInput): FalseMeasure | undefined {
  const facts = figure.literals.filter((literal) => !/^(?:Find|Prove)$/.test(parseLiteral(literal).term?.name ?? ''));
  const known = new Map<string, [number, number] | undefined>();
  const valuesBy = (goal: string, options: SolverOptions): [number, number] | undefined => {
    const { value, computed, range, determined, status } = solve({ ...figure, literals: [...facts, goal] }, options);
    const found = value ?? computed;
    return found === null || (status !== 'solved' && !determined) ? undefined : (range ?? [found, found]);
  };
  let proofs = 0;
  const valuesOf = (goal: string): [number, number] | undefined =>
    valuesBy(goal, FIGURE_ONLY) ?? (proofs++ < MOST_PROOFS ? valuesBy(goal, WITH_PROOF) : undefined);
  for (const { quantity, value, rounding, from, to } of statedMeasures(reply)) {
    const goal = `Find(${printLiteral(quantity)})`;
    if (!known.has(goal) && known.size < MOST_CHECKED) known.set(goal, valuesOf(goal));
    const [low, high] = known.get(goal) ?? [];
    if (low === undefined || high === undefined) continue;
    const slack = Math.max(rounding, ALLOWED_ERROR * Math.abs(value), 1e-6);
    // Two letters name either arc, and a reply may mean the longer one.
    const meanings = /^Find\(MeasureOf\(Arc\(\w+, \w+\)/.test(goal) ? [value, 360 - value] : [value];
    if (meanings.every((meant) => meant < low - slack || meant > high + slack))
      return { from, to, text: reply.slice(from, to), actual: (low + high) / 2 };
  }
  return undefined;
}
