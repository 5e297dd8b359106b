import { getOrInsert } from '../../common/lists.ts';
import { addScaled, cleanSum } from '../../common/polynomial.ts';
import type { Sparse } from '../algebra/echelon.ts';
import { isQuantity } from '../algebra/expression.ts';
import { affineIn, type Form } from '../algebra/form.ts';
import { type AlgebraName, type Equation, type Fact, premisesOf } from '../facts/claim.ts';
import { gapOf, type Knowledge } from '../facts/knowledge.ts';
import { DUST, NEGLIGIBLE } from '../tolerances.ts';

const MAX_EXCHANGES = 30;
const MAX_ALTERNATIVES = 200;
const COST_OF_GIVEN = 0.1;
const COST_OF_REUSE = 0.01;

/**
 * The part of the hypergraph that leads to these facts, premises first, with every linear consequence written as a
 * step. With `minimize` each such step rests on the cheapest equations that an exchange search finds.
 */
export function extractProof(known: Knowledge, ends: readonly Fact[], minimize: boolean): Fact[] {
  return new Extraction(known, minimize).of(ends);
}

/** A combination of equations that sums to nothing. Its first fact is its latest. */
interface Redundancy {
  ids: number[];
  shares: Sparse;
}

class Extraction {
  readonly #known: Knowledge;
  readonly #minimize: boolean;
  readonly #proof: Fact[] = [];
  readonly #written = new Map<Fact, Fact | undefined>();
  readonly #consequences: Fact<Equation>[] = [];
  /** These three are by the facts' ids. A cost is NaN until it is needed. */
  readonly #weights: Float64Array;
  readonly #isWritten: Uint8Array;
  readonly #costs: Float64Array;
  readonly #redundancies = new Map<number, Redundancy[]>();

  constructor(known: Knowledge, minimize: boolean) {
    this.#known = known;
    this.#minimize = minimize;
    this.#weights = new Float64Array(known.facts.length);
    this.#isWritten = new Uint8Array(known.facts.length);
    this.#costs = new Float64Array(known.facts.length).fill(Number.NaN);
  }

  of(ends: readonly Fact[]): Fact[] {
    for (const { claim, id } of this.#minimize ? this.#known.redundant : []) {
      const { sources } = this.#known.table.reduce(gapOf(claim) as Form, id);
      const redundancy = { ids: [...sources.keys()], shares: sources };
      for (const source of redundancy.ids) {
        const others = getOrInsert(this.#redundancies, source, () => []);
        if (others.length < MAX_ALTERNATIVES) others.push(redundancy);
      }
    }
    // Without minimizing, every step of the search is written, also those that the ends do not need.
    const isStep = ({ reason }: Fact): boolean => reason.by === 'theorem' || reason.by === 'algebra';
    if (!this.#minimize) this.#writeAll(this.#known.facts.filter((fact) => isStep(fact) && !ends.includes(fact)));
    for (const end of ends) this.#write(end, true);
    return this.#proof;
  }

  /** Undefined for an equation that needs no reason, such as AB = AB. */
  #write(fact: Fact, isEnd = false): Fact | undefined {
    if (!isEnd && this.#written.has(fact)) return this.#written.get(fact);
    const written =
      fact.reason.by === 'table' ? this.#writeConsequence(fact as Fact<Equation>, isEnd) : this.#writeStep(fact);
    this.#written.set(fact, written);
    this.#isWritten[fact.id] = 1;
    return written;
  }

  #writeStep(fact: Fact): Fact {
    const premises = this.#writeAll(premisesOf(fact));
    const written = 'premises' in fact.reason ? { ...fact, reason: { ...fact.reason, premises } } : fact;
    this.#proof.push(written);
    return written;
  }

  #writeAll(facts: readonly Fact[]): Fact[] {
    return [...new Set(facts.flatMap((fact) => this.#write(fact) ?? []))];
  }

  #writeConsequence(fact: Fact<Equation>, isEnd: boolean): Fact | undefined {
    const gap = gapOf(fact.claim) as Form;
    if (gap.terms.size === 0 && !isEnd) return undefined;
    const saysTheSame = ({ claim }: Fact): boolean => {
      const other = affineIn(gapOf(claim as Equation) as Form, gap);
      const isPlain = !isEnd || (isQuantity((claim as Equation).left) && typeof (claim as Equation).right === 'number');
      return other?.offset === 0 && Math.abs(Math.abs(other.slope) - 1) < NEGLIGIBLE && isPlain;
    };
    const earlier = isEnd ? undefined : this.#consequences.find(saysTheSame);
    if (earlier) return earlier;
    const sources = this.#sourcesOf(fact);
    const [first] = sources;
    if (first && sources.length === 1 && saysTheSame(first) && (this.#minimize || !isEnd)) return this.#write(first);
    const premises = this.#writeAll(sources);
    const written = { ...fact, reason: { by: 'algebra', name: operationOn(premises), premises } } as const;
    this.#proof.push(written);
    this.#consequences.push(written);
    return written;
  }

  #sourcesOf(fact: Fact<Equation>): Fact[] {
    let sources = this.#basisFor(fact);
    for (let round = 0; round < MAX_EXCHANGES && this.#minimize; round++) {
      const better = this.#cheaper(sources, fact.id);
      if (!better) break;
      sources = better;
    }
    return [...sources.keys()].sort((a, b) => a - b).map((id) => this.#known.facts[id] as Fact);
  }

  #basisFor(fact: Fact): Sparse {
    const { sources } = this.#known.table.reduce(gapOf(fact.claim as Equation) as Form);
    return new Map([...sources].filter(([id, weight]) => id < fact.id && Math.abs(weight) > DUST));
  }

  /** Adding a redundancy changes the sources but not what they prove. Only facts before `limit` keep the graph acyclic. */
  #cheaper(sources: Sparse, limit: number): Sparse | undefined {
    const weights = this.#weights;
    for (const [id, weight] of sources) weights[id] = weight;
    let best: { redundancy: Redundancy; factor: number } | undefined;
    let least = -NEGLIGIBLE;
    for (const [id, weight] of sources) {
      for (const redundancy of this.#redundancies.get(id) ?? []) {
        if ((redundancy.ids[0] as number) >= limit) break;
        const factor = -weight / (redundancy.shares.get(id) as number);
        const change = this.#changeOfCost(redundancy, factor);
        if (change < least) [best, least] = [{ redundancy, factor }, change];
      }
    }
    for (const id of sources.keys()) weights[id] = 0;
    if (!best) return undefined;
    const changed = new Map(sources);
    addScaled(changed, best.redundancy.shares, best.factor);
    return changed;
  }

  /** What the sources in `#weights` gain and lose if this multiple of a redundancy is added to them. */
  #changeOfCost({ ids, shares }: Redundancy, factor: number): number {
    let change = 0;
    for (let i = 0; i < ids.length; i++) {
      const id = ids[i] as number;
      const weight = this.#weights[id] as number;
      if (weight !== 0 && cleanSum(weight, factor * (shares.get(id) as number)) !== 0) continue;
      const price = this.#isWritten[id] ? COST_OF_REUSE : this.#cost(id);
      change += weight === 0 ? price : -price;
    }
    return change;
  }

  /** About the number of steps that a fact brings into a proof. */
  #cost(id: number): number {
    if (Number.isNaN(this.#costs[id])) this.#findCost(this.#known.facts[id] as Fact);
    return this.#costs[id] as number;
  }

  #findCost(fact: Fact): void {
    const { by } = fact.reason;
    const premises = by === 'table' ? [...this.#basisFor(fact).keys()] : premisesOf(fact).map(({ id }) => id);
    const own = by === 'literal' ? COST_OF_GIVEN : by === 'figure' || (by === 'table' && premises.length < 2) ? 0 : 1;
    this.#costs[fact.id] = premises.reduce((sum, id) => sum + this.#cost(id), own);
  }
}

export function operationOn(premises: readonly Fact[]): AlgebraName {
  if (premises.length < 2) return premises.length === 0 ? 'Evaluation' : 'Solving an equation';
  const isDefinition = ({ claim }: Fact): boolean => claim.kind === 'equation' && isQuantity(claim.left);
  return premises.filter((premise) => !isDefinition(premise)).length < 2 ? 'Substitution' : 'Solving a linear system';
}
