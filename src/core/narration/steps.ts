import { uniqueBy } from '../common/lists.ts';
import { ALL_CASES, CASE } from '../solver/proof/cases.ts';
import type { Premise, ProofStep } from '../solver/verdict.ts';
import { clauseOf, clausesOf, withDiameter } from './clauses.ts';
import { allOf, asWords, capitalizedProse, inTurn, listed, type Prose, say } from './prose.ts';

/** A name that begins with a person's, or with capitals such as SAS, keeps them. */
const OWN_CAPITAL = /^(?:Pyth|\w+'s |[A-Z]{2})/;

/** By their names, the steps that are neither a theorem nor the solving of equations. */
const OWN_SENTENCES: Record<string, (claim: Prose, premises: readonly Premise[]) => Prose> = {
  [CASE]: (claim, premises) =>
    premises.length > 0
      ? say`Since ${listed(clausesOf(premises))}, one case is that ${claim}. Suppose so.`
      : say`Suppose that ${claim}.`,
  [ALL_CASES]: (claim) => say`These are all the cases, and in each that is possible ${claim}.`,
  Given: (claim) => say`So ${claim} needs no further proof.`,
  'Change of unit': (claim) => say`In the unit of the problem, that is ${claim}.`,
  Contradiction: (_, premises) => say`It cannot be that ${listed(clausesOf(premises))}.`,
};

/** A step in whole sentences. If it has working, they lead up to that. */
export function sentencesOf(step: ProofStep, premises: readonly Premise[]): Prose {
  const claim = clauseOf(step.conclusion);
  if (step.definesPoint) {
    const [point = '', words = '', ...rest] = asWords(step.conclusion);
    return say`Let ${point}${String(words).replace(' is ', ' be ')}${rest}.`;
  }
  const own = OWN_SENTENCES[step.theorem];
  if (own) return own(claim, premises);
  if (step.kind === 'added') return say`Take the auxiliary point so that ${claim}.`;
  if (step.kind === 'diagram') return fromDrawing(step, premises);
  const aliases = (step.sameAngles ?? []).map(([one, other]) => say`${one} is the same angle as ${other}`);
  return inTurn([
    step.kind === 'algebra' ? byAlgebra(step, premises) : byTheorem(step, premises),
    aliases.length > 0 ? say`Here ${listed(aliases)}.` : [],
  ]);
}

/** A literal whose meaning only the drawing settles is cited as it is written, and not as a claim. */
export const isWholeLiteral = ({ relation, equation, points }: Premise): boolean => !relation && !equation && !points;

function fromDrawing({ theorem, conclusion }: ProofStep, premises: readonly Premise[]): Prose {
  const [claim, given] = [clauseOf(conclusion), premises.find(isWholeLiteral)];
  if (given) return say`We are given ${asWords(given)}, which by the drawing means that ${claim}.`;
  if (theorem !== 'Which sides of the trapezoid are parallel') return say`We assume from the drawing that ${claim}.`;
  return conclusion.relation === 'parallel'
    ? say`A trapezoid has two parallel sides, and we assume from the drawing that ${claim}.`
    : say`We assume from the drawing which sides are the bases. The median is half their sum, so ${claim}.`;
}

function byTheorem({ conclusion, rule, theorem, shared = [] }: ProofStep, premises: readonly Premise[]): Prose {
  const polygons = uniqueBy(
    premises.filter(({ relation }) => relation === 'polygon'),
    ({ text }) => text,
  );
  const reasons = [
    ...withDiameter(premises.filter(({ relation }) => relation !== 'polygon')),
    ...shared.map((part) => say`the triangles share ${part}`),
  ];
  const [polygon, another] = polygons;
  const isPlaced = polygon && !another && conclusion.relation === undefined && !conclusion.text.includes(polygon.text);
  const why = rule ?? (OWN_CAPITAL.test(theorem) ? theorem : theorem.replace(/^./, (first) => first.toLowerCase()));
  const claim =
    conclusion.relation === undefined ? say`we have ${conclusion}` : say`we know that ${clauseOf(conclusion)}`;
  const leads = [
    ...(isPlaced ? [say`in ${asWords(polygon)}`] : []),
    ...(reasons.length > 0 ? [say`since ${allOf(reasons)}`] : []),
  ];
  return capitalizedProse(say`${listed([...leads, claim], ', ')} (${why}).`);
}

function byAlgebra({ conclusion, working }: ProofStep, premises: readonly Premise[]): Prose {
  const isCitedByNumber = ({ step, isValue }: Premise): boolean => step !== undefined && !isValue;
  const numbers = [...new Set(premises.filter(isCitedByNumber).map(({ step }) => step as number))].sort(
    (a, b) => a - b,
  );
  const values = clausesOf(premises.filter((premise) => !isCitedByNumber(premise)));
  const isRun = numbers.length > 2 && numbers.every((number, index) => number === (numbers[0] as number) + index);
  const steps = say`${numbers.length > 1 ? 'steps' : 'step'} ${isRun ? `${numbers[0]} to ${numbers.at(-1)}` : listed(numbers.map(String))}`;
  const outcome = working ? say`we get:` : say`we get ${conclusion}.`;
  if (numbers.length === 0)
    return values.length > 0 ? say`From ${listed(values)}, ${outcome}` : capitalizedProse(outcome);
  if (values.length === 0) return say`From ${steps}, ${outcome}`;
  const areValues = premises.every((premise) => isCitedByNumber(premise) || premise.isValue);
  return areValues && numbers.length === 1
    ? say`Substituting ${listed(values)} into ${steps}, ${outcome}`
    : say`From ${steps}, with ${listed(values)}, ${outcome}`;
}

/** Why a quadratic's other root is not the answer. */
export function remarkOn({ rejected }: ProofStep): Prose {
  if (!rejected) return [];
  const { root, gives } = rejected;
  return gives
    ? say`The other root, ${root}, would give ${gives}, which is impossible.`
    : say`The other root, ${root}, does not fit the figure.`;
}
