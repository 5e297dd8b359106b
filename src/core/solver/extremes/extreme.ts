import { decimal } from '../../common/numbers.ts';
import { type Call, isCall } from '../../language/term.ts';
import { unlessCapped, type WorkLimit } from '../budget.ts';
import { convexShapes } from '../conclusions.ts';
import { construct } from '../construction/construct.ts';
import { withoutRedundancy } from '../construction/rounding.ts';
import { System } from '../construction/system.ts';
import { toScale } from '../construction/to-scale.ts';
import { Typesetter } from '../proof/statement.ts';
import type { ParsedInput } from '../reading/entries.ts';
import type { ClaimReader } from '../reading/problem.ts';
import type { PartialVerdict, SolverInput } from '../verdict.ts';
import { domainOf } from './domain.ts';
import { summitOf } from './summit.ts';

// The greatest or least value of a quantity over all figures that meet the literals. It is computed, and never proved.

export type Extreme = 'greatest' | 'least';

export const NO_FIGURE_FOR_EXTREME: PartialVerdict = {
  status: 'unsolved',
  message: 'A greatest or least value is sought among constructed figures, and none was found that meets the literals.',
};

/** Which extreme the goal asks for, and the literals with a goal that asks for the quantity itself. */
export function soughtExtreme(
  entries: readonly ParsedInput[],
): { extreme: Extreme; entries: ParsedInput[] } | undefined {
  const extremeIn = ({
    term: {
      name,
      args: [of],
    },
  }: ParsedInput): Call | undefined => (name === 'Find' && isCall(of, 'MaxOf', 'MinOf') ? of : undefined);
  const [sought] = entries.flatMap((entry) => extremeIn(entry) ?? []);
  return (
    sought && {
      extreme: sought.name === 'MaxOf' ? 'greatest' : 'least',
      entries: entries.map((entry) =>
        extremeIn(entry) ? { ...entry, term: { ...entry.term, args: sought.args } } : entry,
      ),
    }
  );
}

/** Undefined if the goal cannot be read or no figure is found, which the usual search explains. */
export function extremeVerdict(
  extreme: Extreme,
  reader: ClaimReader,
  input: SolverInput,
  budget: WorkLimit,
): PartialVerdict | undefined {
  const problem = reader.asStated();
  const system = new System(problem);
  const constructed = system.goal && construct(system, budget);
  if (!constructed || !system.goal || !problem.goal || !('find' in problem.goal)) return undefined;
  const found = constructed.rounded === 'none' ? constructed : withoutRedundancy(constructed, budget);
  const typesetter = new Typesetter(problem.drawing.figure);
  const quantity = typesetter.expression(problem.goal.find).text;
  const open = {
    status: 'unsolved',
    notes: problem.notes,
    figures: [toScale(system, found.x, input.points)],
  } satisfies Partial<PartialVerdict>;
  // Without one of the literals there are more figures, and their extreme may be another.
  const lost = problem.notes.find(({ kind }) => kind === 'unused' || kind === 'unresolved');
  if (lost) return { ...open, message: `The ${extreme} value depends on every literal, and ${lost.message}` };

  const sign = extreme === 'greatest' ? 1 : -1;
  const height = system.goal.times(sign);
  const domain = domainOf(found, (point) => reader.isPlaced(point));
  const summit = unlessCapped(() => summitOf(found, height, domain, problem.drawing.figure.layout.isDrawn, budget));
  if (!summit || summit.kind === 'unsure')
    return { ...open, message: `The search for the ${extreme} value of ${quantity} did not settle on one.` };
  if (summit.kind === 'limit') {
    const how = summit.how === 'grows' ? 'grows without end' : 'collapses';
    const message = `${quantity} has no ${extreme} value: it keeps ${sign > 0 ? 'rising' : 'falling'} as the figure ${how}.`;
    return { ...open, determined: false, message };
  }
  const rounded = (value: number): number => Number(value.toPrecision(9));
  const value = rounded(sign * summit.height) || 0;
  const end = (side: typeof Math.min): number =>
    rounded(summit.changes.reduce((sum, change) => sum + side(0, sign * change), value));
  return {
    ...open,
    computed: value,
    determined: true,
    range: summit.changes.length > 0 ? [end(Math.min), end(Math.max)] : null,
    assumptions: convexShapes(problem, input, typesetter),
    figures: [{ ...toScale(system, summit.x, input.points), value }],
    message: `The ${extreme} value of ${quantity} is ${decimal(value)}, by a numerical search of the figures that meet the literals. It is not proved.`,
  };
}
