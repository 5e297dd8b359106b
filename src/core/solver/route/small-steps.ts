import { leastBy, pairsOf } from '../../common/lists.ts';
import { addScaled, cleanSum } from '../../common/polynomial.ts';
import { Echelon } from '../algebra/echelon.ts';
import { type Quantity, quantitiesIn, signedSum } from '../algebra/expression.ts';
import type { Form } from '../algebra/form.ts';
import { type Equation, equal, expressionsOf, type Fact } from '../facts/claim.ts';
import { isVariable, isWhole } from '../proof/working/rewrite.ts';
import { DUST } from '../tolerances.ts';
import { PLAIN_EQUATIONS } from './algebra-costs.ts';

/** A linear equation that is written already. */
export interface Linear {
  fact: Fact;
  form: Form;
}

/** Writes one step of algebra. */
export type StepWriter = (claim: Equation, premises: Fact[]) => Fact;

/** An equation that subtracts a number is as hard to read as one with this many more terms. */
const SUBTRACTION_IN_TERMS = 2.5;
const SMALL_DENOMINATORS = [1, 2, 3, 4, 5, 6];

/**
 * Writes the steps that lead from many linear equations towards a wanted one, and returns the few premises that are left for
 * its own step. Unknowns that can be found are found first, and otherwise two equations are joined at a time.
 */
export function narrowedPremises(
  wanted: Form,
  given: Linear[],
  quantities: readonly Quantity[],
  write: StepWriter,
): Fact[] {
  let equations = sourcesOf(wanted, given);
  for (let round = 0; round < 2 * given.length; round++) {
    const value = nextValue(wanted, equations, quantities);
    const next = nextPair(value?.from ?? equations) ?? value;
    if (!next) break;
    const premises = next.from.map(({ fact }) => fact);
    const found = { fact: write(asEquation(next.form, quantities), premises), form: next.form };
    equations = sourcesOf(wanted, [found, ...equations.toSorted((a, b) => a.form.terms.size - b.form.terms.size)]);
  }
  return equations.map(({ fact }) => fact);
}

interface Intermediate {
  form: Form;
  from: Linear[];
}

const isValue = ({ form }: Linear): boolean => form.terms.size === 1;

/** Values, and givens such as AB = AC or AB = 2x + y, are only put in. */
function isCounted({ fact, form }: Linear): boolean {
  const measures = [...quantitiesIn(expressionsOf(fact.claim))].filter((each) => !isVariable(each));
  const isPutIn = fact.reason.by === 'literal' && (form.terms.size === 2 || measures.length === 1);
  return form.terms.size > 1 && !isPutIn;
}

function tableOf(equations: readonly Linear[]): Echelon {
  const table = new Echelon((column) => column);
  for (const [index, { form }] of equations.entries()) table.add(form, index);
  return table;
}

/** Those of the equations that the wanted one needs. Earlier ones are preferred. */
function sourcesOf(wanted: Form, equations: readonly Linear[], table = tableOf(equations)): Linear[] {
  const { sources } = table.reduce(wanted);
  return equations.filter((_, index) => Math.abs(sources.get(index) ?? 0) > DUST);
}

/** A variable is always worth a step of its own. Another quantity is if it takes an equation out of a crowded step. */
function nextValue(wanted: Form, equations: Linear[], quantities: readonly Quantity[]): Intermediate | undefined {
  const table = tableOf(equations);
  const count = equations.filter(isCounted).length;
  const isStated = (id: number): boolean =>
    [wanted, ...equations.map(({ form }) => form)].some(({ terms }) => terms.size === 1 && terms.has(id));
  const values = [...table.rows].flatMap(([id, { terms, constant }]) => {
    if (terms.size > 1 || isStated(id)) return [];
    const form = { terms, constant };
    const from = sourcesOf(form, equations, table);
    const [own, isLetter] = [from.filter(isCounted).length, quantities[id]?.kind === 'variable'];
    const isUseful = isLetter
      ? from.length < equations.length || !isVariableValue(wanted, quantities)
      : own > 0 && (own < count || wanted.terms.has(id));
    return isUseful ? [{ form, from, rank: 2 * own - Number(isLetter) + from.length / equations.length / 2 }] : [];
  });
  return leastBy(values, ({ rank }) => rank);
}

function isVariableValue({ terms }: Form, quantities: readonly Quantity[]): boolean {
  return terms.size === 1 && [...terms.keys()].every((id) => quantities[id]?.kind === 'variable');
}

/** The two equations whose sum is shortest, with the values put in. */
function nextPair(equations: Linear[]): Intermediate | undefined {
  const counted = equations.filter(isCounted);
  if (counted.length <= PLAIN_EQUATIONS) return undefined;
  const values = equations.filter(isValue);
  const sums = pairsOf(counted).flatMap(([one, other]) =>
    [...one.form.terms.keys()]
      .filter((id) => other.form.terms.has(id) && !values.some(({ form }) => form.terms.has(id)))
      .filter((id) => equations.every((each) => each === one || each === other || !each.form.terms.has(id)))
      .map((id) => {
        const joined = eliminated(id, one.form, other.form);
        const used = values.filter(({ form }) => joined.terms.has(soleUnknown(form)));
        const form = used.reduce((rest, { form: value }) => eliminated(soleUnknown(value), rest, value), joined);
        return { form, from: [one, other, ...used] };
      }),
  );
  return leastBy(
    sums.filter(({ form }) => form.terms.size > 0),
    ({ form }) => clumsinessOf(form),
  );
}

/** Its number of terms, and more if one side has to subtract a number. */
function clumsinessOf({ terms, constant }: Form): number {
  const hasBothSigns = new Set([...terms.values()].map(Math.sign)).size > 1;
  return terms.size + (hasBothSigns && constant !== 0 && terms.size > 2 ? SUBTRACTION_IN_TERMS : 0);
}

const soleUnknown = ({ terms }: Form): number => terms.keys().next().value as number;

function eliminated(id: number, form: Form, other: Form): Form {
  const factor = -(form.terms.get(id) as number) / (other.terms.get(id) as number);
  const terms = new Map(form.terms);
  addScaled(terms, other.terms, factor);
  return { terms, constant: cleanSum(form.constant, factor * other.constant) };
}

/** With positive and, if possible, small whole coefficients, and the shorter side first. */
function asEquation({ terms, constant }: Form, quantities: readonly Quantity[]): Equation {
  const coefficients = [...terms.values()];
  const positives = coefficients.filter((each) => each > 0).length;
  const isTurned = positives === 0 || (positives < terms.size && 2 * positives > terms.size);
  const least = Math.min(...coefficients.map(Math.abs));
  const clears = (factor: number): boolean => coefficients.every((each) => isWhole((factor * each) / least));
  const unit = (isTurned ? -least : least) / (SMALL_DENOMINATORS.find(clears) ?? 1);
  const side = (sign: number): [number, Quantity | null][] =>
    [...terms].flatMap(([id, each]) =>
      (sign * each) / unit > 0 ? [[(sign * each) / unit, quantities[id] as Quantity]] : [],
    );
  return equal(signedSum(side(1)), signedSum([...side(-1), [-constant / unit, null]]));
}
