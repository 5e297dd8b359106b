import type { RelationName } from '../../relations/definitions.ts';
import type { Expression, Quantity } from '../algebra/expression.ts';
import type { Theorem } from '../theorems/theorem.ts';

export interface Equation {
  readonly kind: 'equation';
  readonly left: Expression;
  readonly right: Expression;
}

export interface Bound {
  readonly kind: 'bound';
  readonly quantity: Quantity;
  readonly side: 'below' | 'above';
  readonly limit: number;
}

export interface Relation {
  readonly kind: 'relation';
  readonly name: RelationName;
  /** Points by index; a relation on a circle has the circle's index first. */
  readonly args: readonly number[];
}

export type Claim = Equation | Bound | Relation | { readonly kind: 'contradiction' };

export type AlgebraName =
  | 'Substitution'
  | 'Evaluation'
  | 'Solving an equation'
  | 'Solving for a ratio'
  | 'Solving for one unknown'
  | 'Solving a linear system'
  | 'Combining equations'
  | 'Contradiction';

export type Example = ReadonlyMap<Quantity, number>;

export type Reason =
  /** `drawnChoice` names the choice that the diagram had to make for the literal to mean this. */
  | {
      readonly by: 'literal';
      readonly literal: number;
      readonly drawnChoice?: string;
      readonly roundedBy?: number;
      readonly alongWith?: readonly number[];
    }
  /** An incidence or shape that the figure has. */
  | { readonly by: 'figure' }
  | { readonly by: 'theorem'; readonly theorem: Theorem; readonly args: readonly number[]; readonly premises: Fact[] }
  /** `example` has numbers that meet the premises, where those are too many to find any by trying. */
  | { readonly by: 'algebra'; readonly name: AlgebraName; readonly premises: Fact[]; readonly example?: Example }
  /** A linear consequence of earlier facts. Which ones is worked out only if a proof needs it. */
  | { readonly by: 'table' };

/** A node of the hypergraph, with the hyperedge that leads to it. Premises always have smaller ids. */
export interface Fact<Kind extends Claim = Claim> {
  readonly id: number;
  readonly claim: Kind;
  readonly reason: Reason;
}

export const equal = (left: Expression, right: Expression): Equation => ({ kind: 'equation', left, right });

export const relation = (name: RelationName, ...args: readonly number[]): Relation => ({
  kind: 'relation',
  name,
  args,
});

export function premisesOf({ reason }: Fact): Fact[] {
  return reason.by === 'theorem' || reason.by === 'algebra' ? reason.premises : [];
}

export function expressionsOf(claim: Claim): Expression[] {
  if (claim.kind === 'equation') return [claim.left, claim.right];
  return claim.kind === 'bound' ? [claim.quantity] : [];
}
