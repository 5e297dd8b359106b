import { describe, expect, it } from 'vitest';
import { type Quantity, sin, squared, sum } from '../../../src/core/solver/algebra/expression.ts';
import { type Claim, equal, type Fact, premisesOf, type Reason } from '../../../src/core/solver/facts/claim.ts';
import { bestTrial } from '../../../src/core/solver/fallbacks.ts';
import { faultIn } from '../../../src/core/solver/proof/check.ts';
import { entails, haveNoSolution } from '../../../src/core/solver/proof/entailment.ts';
import { THEOREMS } from '../../../src/core/solver/theorems/catalogue.ts';
import { EXERCISES } from './exercises.ts';
import { readerOf, unhurried } from './inputs.ts';

/** The proof with one fact changed, and every later step citing the changed one. */
function altered(proof: readonly Fact[], target: Fact, change: Partial<Fact>): Fact[] {
  const copies = new Map<Fact, Fact>();
  return proof.map((fact) => {
    const { reason, ...rest } = fact === target ? { ...fact, ...change } : fact;
    const relinked =
      'premises' in reason ? { ...reason, premises: reason.premises.map((p) => copies.get(p) ?? p) } : reason;
    return copies.set(fact, { ...rest, reason: relinked }).get(fact) as Fact;
  });
}

describe.each(EXERCISES.filter((_, index) => index % 3 === 0))('the proof of $name', ({ input }) => {
  const { proof, problem } = bestTrial({ reader: readerOf(input), options: {}, budget: unhurried() }).best.attempt;
  const isRefused = (target: Fact, change: Partial<Fact>): boolean =>
    faultIn(altered(proof.slice(0, proof.indexOf(target) + 1), target, change), problem, []) !== undefined;

  it('is accepted as it is, but not for another goal', () => {
    expect(faultIn(proof, problem, [])).toBeUndefined();
    expect(faultIn(proof, problem, [{ kind: 'contradiction' }])).toBe('the proof does not reach the goal');
  });

  it('is refused with any value altered', () => {
    const accepted = proof.filter(
      (fact) =>
        fact.claim.kind === 'equation' &&
        !isRefused(fact, { claim: equal(fact.claim.left, sum(fact.claim.right, 0.25)) }),
    );
    expect(accepted).toEqual([]);
  });

  it('is refused without the first premise of any step', () => {
    const accepted = proof.filter((fact) => {
      const premises = premisesOf(fact);
      return (
        premises.length > 0 && !isRefused(fact, { reason: { ...fact.reason, premises: premises.slice(1) } as Reason })
      );
    });
    expect(accepted).toEqual([]);
  });

  it('is refused with any theorem swapped for another, or for a forgery', () => {
    const accepted = proof.filter((fact) => {
      const { reason } = fact;
      if (reason.by !== 'theorem') return false;
      const other = THEOREMS.find(({ name }) => name === 'Linear pair');
      const swaps = [
        { ...reason.theorem },
        ...(other && other !== reason.theorem && reason.args.length > 3 ? [other] : []),
      ];
      return swaps.some((theorem) => !isRefused(fact, { reason: { ...reason, theorem } }));
    });
    expect(accepted).toEqual([]);
  });

  it('is refused in reverse order', () => {
    expect(faultIn(proof.toReversed(), problem, []) === undefined).toBe(
      proof.every((fact) => premisesOf(fact).length === 0),
    );
  });
});

describe('an algebraic step', () => {
  const quantity = (id: number, kind: Quantity['kind']): Quantity =>
    ({ op: 'quantity', points: [], id, kind }) as Quantity;
  const [x, side, other, angle] = [
    quantity(0, 'variable'),
    quantity(1, 'length'),
    quantity(2, 'length'),
    quantity(3, 'angle'),
  ];
  const acute: Claim = { kind: 'bound', quantity: angle, side: 'below', limit: 90 };

  it('may take the positive root of a length, but not of a variable', () => {
    expect(entails([equal(squared(side), 9)], equal(side, 3))).toBe(true);
    expect(entails([equal(squared(x), 9)], equal(x, 3))).toBe(false);
  });

  it('may not pick one of two angles with the same sine', () => {
    expect(entails([equal(sin(angle), 0.5)], equal(angle, 30))).toBe(false);
    expect(entails([equal(sin(angle), 0.5), acute], equal(angle, 30))).toBe(true);
  });

  it('may not fix an unknown that the premises leave free', () => {
    expect(entails([equal(sum(side, other), 10)], equal(side, 5))).toBe(false);
  });

  it('may call premises contradictory only if they are', () => {
    expect(haveNoSolution([equal(sum(squared(side), 25), 9)])).toBe(true);
    expect(haveNoSolution([equal(sum(squared(side), 9), 25)])).toBe(false);
  });
});
