import { type Cost, total } from '../costs.ts';

/** One way to understand an item. */
export interface Option<Target> {
  target: Target;
  cost: number;
}

/** An option whose cost was weighed from features. */
export type Candidate<Target> = Option<Target> & Cost;

export function withCost<Target>(candidate: Candidate<Target>, more: Cost): Candidate<Target> {
  return { target: candidate.target, ...total(candidate, more) };
}

export interface Choice<Target> extends Option<Target> {
  /** Its share of the odds: low where another option was nearly as good, or where even the best was poor. */
  share: number;
  /** The next best target that no other item has, and how much more it costs. */
  next?: Option<Target>;
}

const OPTIONS_KEPT = 5;
const MOST_STEPS = 20_000;

/** The cheapest way to give each item a target of its own. Leaving an item without one costs `costOfNone`. */
export function assign<Target>(
  items: readonly (readonly Option<Target>[])[],
  costOfNone: number,
): (Choice<Target> | undefined)[] {
  const lists = items.map((options) =>
    options
      .filter(({ cost }) => cost < costOfNone)
      .sort((a, b) => a.cost - b.cost)
      .slice(0, OPTIONS_KEPT),
  );
  const leastLeft = lists.map((_, index) =>
    lists.slice(index).reduce((sum, list) => sum + (list[0]?.cost ?? costOfNone), 0),
  );
  const path: (Option<Target> | undefined)[] = [];
  let best = { cost: Infinity, path };
  let steps = 0;
  const search = (cost: number): void => {
    if (cost + (leastLeft[path.length] ?? 0) >= best.cost || steps++ > MOST_STEPS) return;
    const list = lists[path.length];
    if (!list) best = { cost, path: [...path] };
    for (const option of list ? [...list, undefined] : []) {
      if (option && path.some((taken) => taken?.target === option.target)) continue;
      path.push(option);
      search(cost + (option?.cost ?? costOfNone));
      path.pop();
    }
  };
  search(0);
  return best.path.map((chosen, index) => {
    if (!chosen) return undefined;
    const isFree = ({ target, cost }: Option<Target>): boolean =>
      cost < chosen.cost || best.path.every((taken) => taken?.target !== target);
    const rivals = [...(lists[index] ?? []).filter(isFree).map(({ cost }) => cost), costOfNone];
    const next = lists[index]?.find((option) => best.path.every((taken) => taken?.target !== option.target));
    return {
      next: next && { target: next.target, cost: next.cost - chosen.cost },
      target: chosen.target,
      cost: chosen.cost,
      share: 1 / rivals.reduce((sum, cost) => sum + Math.exp(chosen.cost - cost), 1),
    };
  });
}
