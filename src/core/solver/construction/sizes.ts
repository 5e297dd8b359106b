import { median } from '../../common/numbers.ts';
import { isQuantity, type Quantity } from '../algebra/expression.ts';
import type { Claim, Equation } from '../facts/claim.ts';
import { gapOf } from '../facts/knowledge.ts';
import type { Figure } from '../figure/figure.ts';

// Construction takes steps and keeps distances that suit an everyday figure. The givens say where they must differ.

/** A variable counts this much in a step, so that it gives way before the points move from where they are drawn. */
export const USUAL_VARIABLE = 60;
/** Sizes that differ by less than this factor need no care. */
const USUAL_RATIO = 100;

export interface Sizes {
  /** How far each variable must move to change the figure much, where that is far from the usual. */
  variables: Map<Quantity, number>;
  /** The share of the usual distances that points must keep. It is below 1 if one given length dwarfs another. */
  thinness: number;
}

export function sizesIn(claims: readonly Claim[], { quantities }: Figure): Sizes {
  const equations = claims.filter((claim) => claim.kind === 'equation');
  const typical = median(givenLengths(claims));
  const variables = new Map<Quantity, number>();
  for (const equation of equations.filter(({ right }) => typeof right !== 'number')) {
    const terms = [...(gapOf(equation)?.terms ?? [])].map(([id, factor]) => ({
      factor,
      of: quantities[id] as Quantity,
    }));
    const [variable, length] = ['variable', 'length'].map((kind) => terms.find(({ of }) => of.kind === kind));
    if (!variable || !length || !typical) continue;
    const size = typical * Math.abs(length.factor / variable.factor);
    if (size > USUAL_RATIO * USUAL_VARIABLE) variables.set(variable.of, size);
  }
  return { variables, thinness: Math.min(1, USUAL_RATIO * ratioOfLengths(claims)) };
}

/** The shortest given length over the longest, or 1 if none is given. */
export function ratioOfLengths(claims: readonly Claim[]): number {
  const lengths = givenLengths(claims);
  return lengths.length > 0 ? Math.min(...lengths) / Math.max(...lengths) : 1;
}

function givenLengths(claims: readonly Claim[]): number[] {
  return claims.flatMap((claim) => {
    const { left, right } = claim as Partial<Equation>;
    return isQuantity(left) && left.kind === 'length' && typeof right === 'number' && right > 0 ? right : [];
  });
}
