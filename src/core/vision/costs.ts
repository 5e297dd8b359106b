import WEIGHTS from './weights.json' with { type: 'json' };

/** A kind of decision, such as putting a text beside a segment. Each has its own features in `weights.json`. */
export type Group = keyof typeof WEIGHTS;

/** A feature that is true counts as 1, and one that is left out as 0. */
export type Features<Of extends Group> = { [Name in keyof (typeof WEIGHTS)[Of]]?: number | boolean };

/** `npm run fit-weights` starts from the `prior`, a guess, and moves away from it as far as the data demands. */
export interface Weight {
  prior: number;
  fitted: number;
}

/** Costs are negative log-odds: 1 more is about a third as likely. A cost keeps its features, so that it can be fitted. */
export type Cost = { cost: number } & (
  | { group: Group; features: Partial<Record<string, number | boolean>> }
  | { parts: readonly Cost[] }
  | { ways: readonly Cost[] }
);

export const NO_COST: Cost = { cost: 0, parts: [] };

/** The sum of the features, each times its weight. */
export function weigh<Of extends Group>(group: Of, features: Features<Of>): Cost {
  const weights: Record<string, Weight> = WEIGHTS[group];
  let cost = 0;
  for (const name in features) cost += (weights[name] as Weight).fitted * Number(features[name] ?? 0);
  return { cost, group, features };
}

export function total(...parts: Cost[]): Cost {
  return { cost: parts.reduce((sum, { cost }) => sum + cost, 0), parts };
}

/** The cheapest of several ways to explain the same thing. Without any, the cost is infinite. */
export function cheapest(ways: readonly Cost[]): Cost {
  return { cost: ways.reduce((least, { cost }) => Math.min(least, cost), Infinity), ways };
}
