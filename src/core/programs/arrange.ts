import { uniqueBy } from '../common/lists.ts';
import { afterStep, type Bindings, execute, firstBindings, type Step, solvedValue, unknownsOf } from './executor.ts';
import { isOperand, type Operands } from './loading.ts';

/** How many steps the search for an order may try. It is a count, so that every machine finds the same. */
const MOST_TRIES = 1500;

export function isSameResult(result: number | undefined, value: number): boolean {
  return result !== undefined && Math.abs(result - value) <= 1e-4 * Math.abs(value) + 1e-9;
}

function printSteps(steps: readonly Step[]): string {
  return steps.flatMap(({ operator, operands }) => [operator, ...operands]).join(' ');
}

/**
 * A program of some of these steps that PGPSNet runs to `value`: each step can be solved when it is reached, and none can
 * be spared. The steps may have any number of unknowns `V…`.
 */
export function arrange(steps: readonly Step[], goal: string, value: number, operands: Operands): string | undefined {
  const start = firstBindings(operands);
  if (!start) return undefined;
  const usable = (name: string): string => (isOperand(name, operands) ? name : (sameOperand(name, operands) ?? name));
  const pool = uniqueBy(
    steps
      .map(({ operator, operands: names }) => ({ operator, operands: names.map(usable) }))
      .filter((step) => step.operands.every((name) => name.startsWith('V') || isOperand(name, operands))),
    (step) => printSteps([step]),
  );
  const get: Step = { operator: 'Get', operands: [usable(goal)] };
  const isRight = (result: number | undefined): boolean => isSameResult(result, value);

  let tries = 0;
  function search(bindings: Bindings, done: Step[], left: Step[]): Step[] | undefined {
    const next = (step: Step): Step => renumbered([...done, step]).at(-1) as Step;
    if (isRight(solvedValue(bindings, next(get).operands[0] ?? ''))) return done;
    const choices = left
      .map((step) => ({ step, unknowns: unknownsOf(bindings, next(step)).length }))
      .filter(({ unknowns }) => unknowns > 0)
      .sort((a, b) => a.unknowns - b.unknowns);
    for (const { step, unknowns } of choices) {
      const after = tries++ < MOST_TRIES ? afterStep(bindings, next(step)) : undefined;
      if (!after) continue;
      const rest = left.filter((each) => each !== step);
      const found = search(after, [...done, step], rest);
      // Solving for one unknown never harms the other steps, so no other order does better.
      if (found || unknowns === 1) return found;
    }
    return undefined;
  }
  const ordered = (some: Step[]): Step[] | undefined => {
    tries = 0;
    return search(start, [], some);
  };

  let needed = ordered(pool);
  for (const step of needed?.toReversed() ?? [])
    if (needed?.includes(step)) needed = ordered(needed.filter((each) => each !== step)) ?? needed;
  if (!needed) return undefined;
  // As in PGPS9K, an answer that is simply given still takes a step.
  const program =
    needed.length > 0
      ? renumbered([...needed, get])
      : [
          { operator: 'Equal', operands: [...get.operands, 'V0'] },
          { operator: 'Get', operands: ['V0'] },
        ];
  return isRight(execute(program, operands)) ? printSteps(program) : undefined;
}

/** A letter or a number that a program may not name may also be another of the problem's numbers. */
function sameOperand(name: string, { numbers, usable }: Operands): string | undefined {
  const meaning = (each: string): string | undefined => (each.startsWith('N') ? numbers[Number(each.slice(1))] : each);
  return usable.find((each) => meaning(each) === meaning(name));
}

/** The unknowns are numbered as they first appear. */
function renumbered(steps: Step[]): Step[] {
  const unknowns = [...new Set(steps.flatMap(({ operands }) => operands.filter((name) => name.startsWith('V'))))];
  return steps.map(({ operator, operands }) => ({
    operator,
    operands: operands.map((name) => (name.startsWith('V') ? `V${unknowns.indexOf(name)}` : name)),
  }));
}
