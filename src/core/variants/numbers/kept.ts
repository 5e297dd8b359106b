import { cornersOf, pairsOf } from '../../common/lists.ts';
import type { Formula } from '../../relations/formula.ts';
import { quantitiesIn } from '../../solver/algebra/expression.ts';
import { casesOf } from '../../solver/construction/definitions.ts';
import { type Claim, expressionsOf } from '../../solver/facts/claim.ts';
import { isWhole } from '../exact.ts';
import type { Measure, Model } from '../model.ts';
import type { Given } from './givens.ts';

// What new numbers must leave as it is, for a variant to be solved the way that its original is.

const HOLDS = 1e-7;
/** Angles whose sines a pupil knows by heart are multiples of this. */
const SPECIAL_ANGLE = 15;

/**
 * Formulas that are zero as long as the proof's theorems apply and equal givens stay equal. Most hold for any numbers.
 * The others are what the numbers were chosen for, such as sides in proportion that make two triangles similar.
 */
export function routeOf(model: Model, givens: readonly Given[]): Formula[] {
  const { system, x } = model.figure;
  const holds = (formula: Formula): boolean => Math.abs(formula.at(x)) < HOLDS;
  const formulasOf = (claim: Claim): Formula[] => {
    if (claim.kind === 'equation') return [system.unknowns.of(claim.left).minus(system.unknowns.of(claim.right))];
    if (claim.kind !== 'relation') return [];
    return casesOf(system.unknowns, claim).find(({ zero }) => zero.every(holds))?.zero ?? [];
  };
  const concluded = model.proof.flatMap(({ claim, reason }) => (reason.by === 'theorem' ? formulasOf(claim) : []));
  const plain = givens.filter(({ label }) => !label.hasVariable).map(({ part }) => part);
  const equal = pairsOf(plain)
    .filter(([one, other]) => one.dimension === other.dimension)
    .map(([one, other]) => one.formula.minus(other.formula));
  return [...concluded, ...equal].filter(holds);
}

/** Whether it is an angle such as 30°, through whose sine or tangent the proof reaches an exact key. */
export function isSpecialAngle({ part, label, mentions }: Given, model: Model): boolean {
  if (part.dimension !== 'angle' || label.hasVariable || !isWhole(part.value / SPECIAL_ANGLE)) return false;
  const isUsed = model.proof.some(
    ({ reason }) => reason.by === 'literal' && mentions.some(({ literal }) => literal === reason.literal),
  );
  const concluded = model.proof.flatMap(({ claim }) => expressionsOf(claim));
  const isOfArc = [...quantitiesIn(concluded)].some(({ kind }) => kind === 'arcLength' || kind === 'sectorArea');
  return isUsed && !isOfArc && ['length', 'area', 'ratio'].includes(model.goal.dimension);
}

/** The sides of each right triangle whose sides are all whole. */
export function sidesOfTriples(model: Model): Measure[] {
  const { drawing } = model.figure.system.problem;
  const { figure } = drawing;
  return drawing.triangles.flatMap((corners) => {
    const sides = cornersOf(corners).map(([a, b]) => model.measure(figure.length(a, b)));
    const [a = 0, b = 0, c = 0] = sides.map(({ value }) => value).sort((one, other) => one - other);
    return [a, b, c].every(isWhole) && Math.abs(Math.hypot(a, b) - c) < HOLDS ? sides : [];
  });
}

/** The lengths, angles and other quantities that the proof speaks of. */
export function stepsOf(model: Model): Measure[] {
  return [...quantitiesIn(model.proof.flatMap(({ claim }) => expressionsOf(claim)))]
    .map((quantity) => model.measure(quantity))
    .filter(({ value }) => value > 0);
}
