import { type Polynomial, plus } from '../../common/polynomial.ts';
import { type Equation, equal, type Fact } from '../facts/claim.ts';
import type { Knowledge } from '../facts/knowledge.ts';
import { ARITHMETIC_NOISE, DUST, NEGLIGIBLE } from '../tolerances.ts';
import { isInRange, minus, type Quantity, rangeOf, times } from './expression.ts';
import { affineIn, formExpression } from './form.ts';
import { isBlurred, isNearlyZero, nearlyTouchesZero } from './noise.ts';
import { asSides, coefficientsIn, degree, isHomogeneous, unknownsOf, withoutCommonFactors } from './polynomial.ts';
import { anglesWith, polynomialRoots, scannedRoots } from './roots.ts';
import { FIRST_OPAQUE, type Substitution } from './substitution.ts';

/** One nonlinear equation, seen through one substitution. */
interface Attempt {
  known: Knowledge;
  fact: Fact<Equation>;
  substitution: Substitution;
}

/** Draws what follows from one nonlinear equation and the linear table. True when the equation is used up. */
export function solveEquation(known: Knowledge, fact: Fact<Equation>): boolean {
  if (known.holdsAtSample(fact.claim)) return true;
  const multiples = known.substitution('multiples');
  if (attempt({ known, fact, substitution: multiples })) return true;
  // Where every unknown is free, the second way of writing them is the same as the first.
  const unknowns = multiples.unknownsIn([fact.claim.left, fact.claim.right]);
  if (unknowns.every((id) => known.table.formOf(id).terms.has(id))) return false;
  return attempt({ known, fact, substitution: known.substitution('forms') });
}

function attempt(context: Attempt): boolean {
  const { known, fact, substitution } = context;
  const [left, right] = substitution.sides(fact.claim);
  known.spend(4 * (left.size + right.size));
  const difference = plus(left, right, -1);
  if (difference.size === 0) return true;
  const isPositive = (id: number): boolean => id < FIRST_OPAQUE && known.quantity(id).kind !== 'variable';
  const polynomial = withoutCommonFactors(difference, isPositive);
  const unknowns = unknownsOf(polynomial);
  const [first, second] = unknowns as [number, number];
  const isTranscendental = unknowns.some((id) => id >= FIRST_OPAQUE);
  if (unknowns.length > 2 && !isTranscendental && degree(polynomial) > 1) return false;
  const magnitude = substitution.magnitude(fact.claim);
  if (isNearlyZero(difference, magnitude)) return true;
  if (isBlurred(difference, magnitude)) return false;
  if (unknowns.length === 0) return contradict(context, []);
  if (isTranscendental) return solveTranscendental(context, polynomial);
  if (unknowns.length === 1) {
    const roots = polynomialRoots(coefficientsIn(polynomial, first));
    const isGrazing = roots.length === 0 && nearlyTouchesZero(difference, magnitude, first);
    return isGrazing || chooseRoot(context, known.quantity(first), roots);
  }
  if (degree(polynomial) === 1) {
    known.derive(equal(...asSides(polynomial, (id) => known.quantity(id))), 'Substitution', premisesOf(context));
    return true;
  }
  if (!unknowns.every(isPositive) || !isHomogeneous(polynomial)) return false;
  const [ratio, ...others] = polynomialRoots(coefficientsIn(polynomial, second)).filter((each) => each > NEGLIGIBLE);
  if (ratio === undefined) return nearlyTouchesZero(difference, magnitude, second) || contradict(context, []);
  if (others.length > 0) return false;
  const multiple = Math.abs(ratio - 1) < DUST ? known.quantity(first) : times(ratio, known.quantity(first));
  known.derive(equal(known.quantity(second), multiple), 'Solving for a ratio', premisesOf(context));
  return true;
}

function solveTranscendental(context: Attempt, polynomial: Polynomial): boolean {
  const { known, fact, substitution } = context;
  const [atom, ...otherAtoms] = unknownsOf(polynomial) as [number, ...number[]];
  const opaque = otherAtoms.length === 0 ? substitution.opaque[atom - FIRST_OPAQUE] : undefined;
  const isTrigonometric = opaque?.op === 'SinOf' || opaque?.op === 'CosOf' || opaque?.op === 'TanOf';
  const [id, ...others] = substitution.unknownsIn(isTrigonometric ? opaque.args : [fact.claim.left, fact.claim.right]);
  if (id === undefined || others.length > 0) return false;
  const unknown = known.quantity(id);
  const [argument] = opaque?.args ?? [];
  if (isTrigonometric && argument !== undefined && known.table.normalForm(argument)) {
    const angleAt = substitution.functionOf(argument);
    const [offset, slope] = [angleAt(0), angleAt(1) - angleAt(0)];
    const values = polynomialRoots(coefficientsIn(polynomial, atom));
    const angles = values.flatMap((value) => anglesWith(opaque.op as 'SinOf', value));
    if (angles.length === 0 && values.some((value) => Math.abs(value) < 1 + ARITHMETIC_NOISE)) return true;
    const roots = angles.map((angle) => (angle - offset) / slope);
    return chooseRoot(context, unknown, roots);
  }
  if (substitution.unknownsIn([fact.claim.left, fact.claim.right]).length > 1) return false;
  const gap = minus(fact.claim.left, fact.claim.right);
  known.spend(2000);
  const roots = scannedRoots(substitution.functionOf(gap), ...rangeOf(unknown));
  // A scan can miss a root, so finding none proves nothing.
  return roots.length > 0 && chooseRoot(context, unknown, roots, false);
}

function chooseRoot(context: Attempt, unknown: Quantity, roots: number[], areAllRoots = true): boolean {
  const { known } = context;
  const verdicts = roots.map((value) => ({ value, objection: objectionTo(known, unknown, value) }));
  const [chosen, ...rivals] = verdicts.filter(({ objection }) => !objection).map(({ value }) => value);
  if (chosen !== undefined && rivals.length > 0) {
    known.undecided.set(unknown, [chosen, ...rivals]);
    return false;
  }
  const objections = verdicts.flatMap(({ objection }) => objection ?? []);
  if (chosen === undefined) return areAllRoots && contradict(context, objections);
  const { left, right } = context.fact.claim;
  const operation = left === unknown || right === unknown ? 'Evaluation' : 'Solving an equation';
  known.derive(equal(unknown, chosen), operation, [...premisesOf(context), ...objections]);
  return true;
}

/** The facts by which this value would put a quantity out of its range; undefined if it would not. */
function objectionTo(known: Knowledge, unknown: Quantity, value: number): Fact[] | undefined {
  if (!isInRange(unknown, value)) return [];
  const form = known.table.formOf(unknown.id);
  for (const quantity of known.figure.quantities) {
    const relation = affineIn(known.table.formOf(quantity.id), form);
    if (!relation) continue;
    const implied = relation.slope * value + relation.offset;
    const bound = known.boundBrokenBy(quantity, implied);
    if (!bound && isInRange(quantity, implied)) continue;
    const link = { terms: new Map([[unknown.id, relation.slope]]), constant: relation.offset };
    const links = quantity === unknown ? [] : [equal(quantity, formExpression(link, known.figure.quantities))];
    return [...links.map((each) => known.implied(each)), ...(bound ? [bound] : [])];
  }
  return undefined;
}

function premisesOf({ known, fact, substitution }: Attempt): Fact[] {
  return [fact, ...substitution.equationsFor([fact.claim.left, fact.claim.right]).map((each) => known.implied(each))];
}

function contradict(context: Attempt, objections: Fact[]): true {
  context.known.contradict([...premisesOf(context), ...objections]);
  return true;
}
