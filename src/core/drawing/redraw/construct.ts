import { unlessCapped, WorkLimit } from '../../solver/budget.ts';
import { type Construction, construct } from '../../solver/construction/construct.ts';
import { withoutRedundancy } from '../../solver/construction/rounding.ts';
import { System } from '../../solver/construction/system.ts';
import type { Sketch } from '../../solver/figure/layout.ts';
import { parseEntries } from '../../solver/reading/entries.ts';
import { ClaimReader } from '../../solver/reading/problem.ts';
import { inOneUnit } from '../../solver/reading/units.ts';
import type { SolverInput } from '../../solver/verdict.ts';
import { MovableFigure } from './movable-figure.ts';
import type { Outline } from './outline.ts';
import { setApart } from './pieces.ts';
import { tipsOfRays } from './rays.ts';

export interface Constructed {
  outline: Outline;
  /** The goal, measured on the figure. */
  value: number | null;
}

/**
 * The outline with its points where the literals put them, and in the order and on the sides that they had. With
 * `random`, the points that are free to move do so.
 */
export function constructOutline(
  original: Outline,
  input: SolverInput,
  random?: () => number,
): Constructed | undefined {
  const budget = new WorkLimit(Infinity, true);
  return unlessCapped(() => {
    const { entries } = parseEntries(inOneUnit(input.literals, []), []);
    const found = construct(new System(new ClaimReader(input, entries, {}, budget).asStated()), budget);
    if (!found || !keepsArrangement(found)) return undefined;
    const figure = new MovableFigure(
      found.rounded === 'none' ? found : withoutRedundancy(found, budget),
      original,
      budget,
    );
    figure.keepLooks();
    if (random) figure.shake(random);
    for (const tip of tipsOfRays(figure.outline, original)) figure.place(tip);
    figure.widenGaps();
    const outline = setApart(figure.outline, original, ({ points }) => figure.allows(points));
    return outline && { outline, value: figure.value };
  });
}

function keepsArrangement({ system, x }: Construction): boolean {
  const [drawn] = system.unknowns.figure.layout.sketches;
  return system.order.inequalities(drawn as Sketch, 'clear').every(({ formula }) => formula.at(x) > 0);
}
