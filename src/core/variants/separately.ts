import { randomStream } from '../common/random.ts';
import { describeChanges } from '../problem/variant.ts';
import type { Original, VariantRequest } from './variant.ts';
import { makeVariants } from './vary.ts';

/** Each variant has just one of the changes, which take turns. An experiment then shows what each costs alone. */
export function makeSeparately(
  original: Original,
  { seed, count, changes }: VariantRequest,
): ReturnType<typeof makeVariants> {
  const made = changes.slice(0, count).map((change, turn) => ({
    change,
    ...makeVariants(original, {
      seed: Math.floor(randomStream(seed, turn + 1)() * 2 ** 32),
      count: Math.ceil((count - turn) / changes.length),
      changes: [change],
    }),
  }));
  const inTurn = Array.from(
    { length: count },
    (_, index) => made[index % changes.length]?.variants[Math.floor(index / changes.length)],
  );
  const variants = inTurn.filter((variant) => variant !== undefined);
  const lacking = made.flatMap(({ change, shortfall }) => (shortfall ? { change, ...shortfall } : []));
  const [first] = lacking;
  if (!first) return { variants };
  const reasons = [...Map.groupBy(lacking, ({ message }) => message)].map(([message, alike]) =>
    alike.length === made.length ? message : `For ${describeChanges(alike.map(({ change }) => change))}: ${message}`,
  );
  return { variants, shortfall: { kind: first.kind, message: reasons.join(' ') } };
}
