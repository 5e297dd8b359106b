import { parseLiteral } from '../language/parse.ts';
import { PREDICATES, type PredicateName } from '../language/predicates.ts';
import { isCall, type Term, walk } from '../language/term.ts';
import type { Problem } from '../problem/problem.ts';

const GOAL_TYPES: Partial<Record<PredicateName, string>> = {
  MeasureOf: 'Angle',
  AreaOf: 'Area',
  RatioOf: 'Ratio',
  Div: 'Ratio',
  ScaleFactorOf: 'Ratio',
  SinOf: 'Ratio',
  CosOf: 'Ratio',
  TanOf: 'Ratio',
};

/** The data set's own categories or, where it has none, those that the literals show. */
export function categoriesOf(
  problem: Pick<Problem, 'shapes' | 'goals'>,
  literals: readonly string[],
): Pick<Problem, 'shapes' | 'goals'> {
  if (problem.shapes.length > 0 && problem.goals.length > 0) return { shapes: problem.shapes, goals: problem.goals };
  const terms = literals.flatMap((text) => parseLiteral(text).term ?? []);
  const shapes = terms
    .flatMap((term) => [...walk(term)])
    .filter((term) => isCall(term) && (term.name === 'Circle' || PREDICATES[term.name].symmetry === 'cycle'))
    .map((term) => term.name);
  return {
    shapes: problem.shapes.length > 0 ? problem.shapes : shapes.length > 0 ? [...new Set(shapes)] : ['Other'],
    goals: problem.goals.length > 0 ? problem.goals : [goalType(terms.find((term) => term.name === 'Find')?.args[0])],
  };
}

function goalType(goal: Term | undefined): string {
  if (!goal) return 'No goal';
  if (goal.kind !== 'call') return 'Variable';
  return (
    GOAL_TYPES[goal.name] ??
    (['Add', 'Sub', 'Mul', 'MaxOf', 'MinOf'].includes(goal.name)
      ? goalType(goal.args.find((arg) => isCall(arg)) ?? goal.args[0])
      : 'Length')
  );
}
