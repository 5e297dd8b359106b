import { leastBy, only } from '../common/lists.ts';
import { rootsOfChain } from './algebra/chain.ts';
import { Echelon } from './algebra/echelon.ts';
import { isInRange, isQuantity, type Quantity, quantitiesIn } from './algebra/expression.ts';
import { affineIn, formExpression } from './algebra/form.ts';
import { isSameOnFigure, type Measures } from './construction/freedom.ts';
import { type Claim, type Equation, equal, expressionsOf, type Fact } from './facts/claim.ts';
import type { Knowledge } from './facts/knowledge.ts';
import { entails } from './proof/entailment.ts';
import { extractProof } from './proof/extract.ts';
import { heron } from './theorems/areas.ts';
import { chordLength } from './theorems/chords.ts';
import { slantedDistance } from './theorems/distances.ts';
import { pythagoras } from './theorems/triangles.ts';
import { cosine, lawOfCosines, lawOfSines, sine, tangent } from './theorems/trigonometry.ts';

// Where no triangle can be solved on its own, one angle or length is taken as the unknown. With a wrong value for it,
// triangle after triangle can be solved until one equation fails. The equations on that way have the right value as their root.

const LAWS = [sine, cosine, tangent, lawOfSines, pythagoras, lawOfCosines, slantedDistance, chordLength, heron];

/** The supposed value is off by this share: enough to make an equation fail, and too little to change the figure's order. */
const OFF_BY = 1e-3;

const MOST_CHAINS = 4;

/** Nothing in a trial needs a reason, since only its equations are kept. */
const SUPPOSED = { by: 'figure' } as const;

/** The equations that refute a value. Each one that is not linear comes with the way to its fact. */
interface Refutation {
  equations: Map<Equation, () => Fact>;
  quantities: Set<Quantity>;
}

/** True if one more quantity is now known. The constructed figure says which to try, and near which value. */
export function solveForOneUnknown(known: Knowledge, measures: Measures): boolean {
  const deadEnds = new Set<Quantity>();
  let chains = 0;
  for (const unknown of candidates(known)) {
    if (deadEnds.has(unknown) || !measures.isFixed(unknown)) continue;
    const { trial, refutation } = suppose(known, unknown, measures.of(unknown) * (1 + OFF_BY), measures);
    if (refutation && deriveRoot(known, unknown, measures, refutation)) return true;
    if (refutation && ++chains === MOST_CHAINS) break;
    // A quantity that this one gives would lead no further, and one that is only another name for it the same way.
    const isAsGood = (each: Quantity): boolean =>
      refutation
        ? affineIn(known.table.formOf(each.id), known.table.formOf(unknown.id)) !== undefined
        : trial.isKnown(each);
    for (const each of known.figure.quantities.filter(isAsGood)) deadEnds.add(each);
  }
  return false;
}

/** Angles and lengths that are not known, those first that most of the open equations speak of. */
function candidates(known: Knowledge): Quantity[] {
  const uses = Map.groupBy(
    known.nonlinear.flatMap(({ quantities }) => quantities),
    (quantity) => quantity,
  );
  const open = known.figure.quantities.filter(
    (each) => (each.kind === 'angle' || each.kind === 'length') && !known.isKnown(each),
  );
  return open.sort((a, b) => (uses.get(b)?.length ?? 0) - (uses.get(a)?.length ?? 0));
}

function suppose(
  known: Knowledge,
  unknown: Quantity,
  value: number,
  onFigure?: Measures,
): { trial: Knowledge; refutation?: Refutation } {
  const { figure } = known;
  const trial = known.blank();
  const factOf = new Map<Claim, () => Fact>(known.nonlinear.map(({ fact }) => [fact.claim, () => fact]));
  for (const quantity of figure.quantities) {
    const form = known.table.formOf(quantity.id);
    const isFlat = form.terms.size === 0 && !isInRange(quantity, form.constant);
    if (!form.terms.has(quantity.id) && !isFlat)
      trial.add(equal(quantity, formExpression(form, figure.quantities)), SUPPOSED);
  }
  for (const claim of [equal(unknown, value), ...factOf.keys()]) trial.add(claim, SUPPOSED);
  for (let version = -1; version !== trial.table.version && !trial.contradiction; ) {
    version = trial.table.version;
    for (const theorem of LAWS) {
      trial.settle();
      for (const args of trial.contradiction ? [] : theorem.match(trial, figure)) {
        known.spend(1);
        if (!trial.isFirstTime(`${theorem.name} ${args}`)) continue;
        const { needs, layout, gives } = theorem.state(figure, ...args);
        // A premise must hold whatever the unknown is.
        if (layout === false || !needs.every((need) => known.follows(need))) continue;
        for (const claim of gives) {
          const premises = (): Fact[] => needs.map((need) => known.factFor(need));
          factOf.set(claim, () => known.record(claim, { by: 'theorem', theorem, args, premises: premises() }));
          trial.add(claim, SUPPOSED);
        }
      }
    }
    trial.settle();
    if (onFigure && version === trial.table.version) takeRootOfFigure(trial, onFigure);
  }
  if (!trial.contradiction) return { trial };
  const used = extractProof(trial, [trial.contradiction], true).map(({ claim }) => claim);
  const equations = new Map(
    used.flatMap((claim) => (factOf.has(claim) ? [[claim as Equation, factOf.get(claim) as () => Fact]] : [])),
  );
  const limited = used.flatMap((claim) => (claim.kind === 'equation' && isQuantity(claim.left) ? [claim.left] : []));
  const quantities = quantitiesIn([unknown, ...[...equations.keys()].flatMap(expressionsOf), ...limited]);
  return { trial, refutation: { equations, quantities } };
}

/** Where an equation has two roots, the way goes on with the figure's. The chain's scan follows both. */
function takeRootOfFigure(trial: Knowledge, onFigure: Measures): void {
  const substitution = trial.substitution('forms');
  for (const [quantity, roots] of trial.undecided) {
    const value = onFigure.of(quantity);
    const [free] = substitution.unknownsIn([quantity]);
    const open = trial.nonlinear.find(({ quantities }) => only(substitution.unknownsIn(quantities)) === free);
    if (trial.isKnown(quantity) || !open) continue;
    const links = substitution.equationsFor([quantity, ...open.quantities]).map((link) => trial.implied(link));
    const root = leastBy(roots, (each) => Math.abs(each - value)) as number;
    trial.derive(equal(quantity, root), 'Solving an equation', [open.fact, ...links]);
    return;
  }
}

function deriveRoot(
  known: Knowledge,
  unknown: Quantity,
  measures: Measures,
  { equations, quantities }: Refutation,
): boolean {
  const expected = measures.of(unknown);
  const chain = [...equations.keys()];
  const roots = rootsOfChain(known, linearRelations(known, quantities), chain, unknown, expected);
  const root = roots?.find((each) => isSameOnFigure(each, expected));
  if (!roots || root === undefined) return false;
  // Another root may put a part of the figure out of its place. The equations that show it are needed too.
  for (const other of roots.filter((each) => each !== root)) {
    const { refutation } = suppose(known, unknown, other);
    if (!refutation) return false;
    for (const [equation, fact] of refutation.equations) equations.set(equation, fact);
    for (const quantity of refutation.quantities) quantities.add(quantity);
  }
  const linear = linearRelations(known, quantities);
  const example = new Map([...quantities].map((each) => [each, measures.of(each)]));
  if (!entails([...equations.keys(), ...linear], equal(unknown, root), example)) return false;
  const premises = [...[...equations.values()].map((fact) => fact()), ...linear.map((each) => known.implied(each))];
  known.add(equal(unknown, root), { by: 'algebra', name: 'Solving for one unknown', premises, example });
  return true;
}

/** All that the linear table says of these quantities, without speaking of any other. */
function linearRelations(known: Knowledge, quantities: Iterable<Quantity>): Equation[] {
  const forms = new Echelon((column) => column);
  return [...quantities].flatMap((quantity) => {
    const rest = forms.reduce(known.table.formOf(quantity.id), quantity.id);
    if (rest.terms.size > 0) {
      forms.insert(rest);
      return [];
    }
    const terms = new Map([...rest.sources].flatMap(([id, weight]) => (id === quantity.id ? [] : [[id, -weight]])));
    return equal(quantity, formExpression({ terms, constant: rest.constant }, known.figure.quantities));
  });
}
