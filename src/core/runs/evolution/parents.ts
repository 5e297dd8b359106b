import { bestOf, type PoolMember, poolOf, type SearchSettings, type Step } from './step.ts';

export function chooseParent(
  steps: readonly Step[],
  { tau, parents }: SearchSettings,
  random: () => number,
): PoolMember {
  const pool = poolOf(steps);
  const [u, place] = [random(), random()];
  const candidates = parents === 'pareto' ? paretoTickets(pool) : u < tau ? [bestOf(steps)] : pool;
  return candidates[Math.floor(place * candidates.length)] as PoolMember;
}

/** As in GEPA: each policy that no other dominates, once for every validation problem on which none beats it. */
export function paretoTickets(pool: readonly PoolMember[]): PoolMember[] {
  const isNowhereWorse = (a: PoolMember, b: PoolMember): boolean =>
    a.validation.every((score, index) => score >= (b.validation[index] ?? 0));
  const front = pool.filter(
    (member) => !pool.some((other) => isNowhereWorse(other, member) && !isNowhereWorse(member, other)),
  );
  return front.flatMap((member) =>
    member.validation
      .filter((score, index) => front.every((other) => score >= (other.validation[index] ?? 0)))
      .map(() => member),
  );
}
