import { cornersOf, type Triple } from '../../common/lists.ts';
import { hasOpening, isCall, walk } from '../../language/term.ts';
import { halves } from '../../relations/definitions.ts';
import { type Quantity, quantitiesIn } from '../algebra/expression.ts';
import { type Claim, expressionsOf, type Fact, premisesOf } from '../facts/claim.ts';
import { call } from '../figure/terms.ts';
import type { FigureClaims } from '../reading/problem.ts';
import type { Explanation, Premise, Statement } from '../verdict.ts';
import { type AddedPoint, addedPoints } from './added-points.ts';
import { measuredBy } from './answer.ts';
import { readable } from './readable.ts';
import { ruleOf } from './rules.ts';
import { Spelling } from './spelling.ts';
import { Typesetter } from './statement.ts';
import { linesToShow } from './working/lines.ts';
import { isOperation } from './working/rewrite.ts';
import { workingOf } from './working/working.ts';

/** Literals that the solver reads as other claims, so that a reader must be told both. */
const REWORDED = new Set<string>([
  'IsDiameterOf',
  'IsRadiusOf',
  'IsChordOf',
  'IsAltitudeOf',
  'IsMedianOf',
  'IsMidsegmentOf',
  'IsHypotenuseOf',
  'IsBaseOf',
]);

/** All that a reader gets beyond a proof's bare claims. */
export class Explainer {
  readonly facts: Fact[];
  readonly typesetter: Typesetter;
  readonly addedPoints: AddedPoint[];
  readonly #problem: FigureClaims;
  readonly #spelling: Spelling;
  readonly #unexplained: Set<Quantity>;

  constructor(proof: readonly Fact[], problem: FigureClaims) {
    const plain = readable(proof, problem);
    this.facts = plain.facts;
    this.addedPoints = addedPoints(problem);
    this.#problem = problem;
    this.#spelling = new Spelling(plain, problem);
    this.#unexplained = new Set(this.#spelling.lettered);
    this.typesetter = new Typesetter(problem.drawing.figure, this.#spelling.names);
  }

  explain(fact: Fact): Explanation {
    const sameAngles = this.#spelling.otherNames
      .get(fact)
      ?.map((pair) => pair.map((each) => this.typesetter.term(each)) as [Statement, Statement]);
    return {
      ...(fact.reason.by === 'theorem' ? ruleOf(fact, fact.reason.theorem.name) : this.#worked(fact)),
      ...(sameAngles && { sameAngles }),
      ...this.#shared(fact),
      ...this.#region(fact),
      ...this.#newLetters(fact),
    };
  }

  /** The literal as it is written, where that is not what the claim says. */
  asStated(claim: Claim, literal: number): Pick<Premise, 'stated'> {
    const term = this.#problem.terms.get(literal);
    if (!term || hasOpening(term)) return {};
    const hasLetteredLine = [...walk(term)].some((part) => isCall(part, 'Line') && part.args.length === 1);
    const isReworded =
      (REWORDED.has(term.name) && !(claim.kind === 'relation' && claim.name === 'midsegment')) ||
      (term.name === 'Congruent' && isCall(term.args[0], 'Circle')) ||
      (isCall(term, 'InscribedIn', 'CircumscribedTo') && claim.kind === 'relation' && claim.name === 'onCircle') ||
      (term.name === 'IsMidpointOf' && isCall(term.args[1], 'Arc', 'Major', 'Minor')) ||
      (hasLetteredLine && claim.kind === 'relation' && (claim.name === 'parallel' || claim.name === 'perpendicular'));
    return isReworded ? { stated: this.typesetter.term(term) } : {};
  }

  #worked(fact: Fact): Explanation {
    const { chains = [], rejected } = workingOf(fact) ?? {};
    const working = linesToShow(chains, fact, this.typesetter);
    if (working.length === 0) return {};
    if (!rejected) return { working };
    const [root, gives] = [rejected.root, rejected.gives].map((each) => each && this.typesetter.claim(each));
    return { working, rejected: { root: root as Statement, gives } };
  }

  /** A side or an angle that two triangles share is no premise, since it has one identity. */
  #shared(fact: Fact): Explanation {
    const { claim } = fact;
    if (premisesOf(fact).some((premise) => premise.claim.kind === 'relation' && premise.claim.name === 'parallel'))
      return {};
    if (claim.kind !== 'relation' || !['similar', 'congruent'].includes(claim.name) || claim.args.length > 6) return {};
    const { figure: f } = this.#problem.drawing;
    const [one, other] = halves(claim.args).map(cornersOf) as [Triple[], Triple[]];
    const shared = one.flatMap(([a, vertex, b], index) => {
      const partner = other[index] as Triple;
      const isSideShared = claim.name === 'congruent' && f.length(vertex, b) === f.length(partner[1], partner[2]);
      return [
        ...(f.angle(a, vertex, b) === f.angle(...partner) ? [f.terms.shape('Angle', a, vertex, b)] : []),
        ...(isSideShared ? [f.terms.line(vertex, b)] : []),
      ];
    });
    return shared.length > 0 ? { shared: shared.map((term) => this.typesetter.term(term)) } : {};
  }

  #region(fact: Fact): Explanation {
    const { goal } = this.#problem;
    if (fact !== this.facts.at(-1) || !goal || !('find' in goal) || !isOperation(goal.find)) return {};
    return measuredBy(goal.find) === 'area' ? { region: this.typesetter.expression(goal.find) } : {};
  }

  #newLetters(fact: Fact): Explanation {
    const spoken = quantitiesIn([fact, ...premisesOf(fact)].flatMap(({ claim }) => expressionsOf(claim)));
    const letters = [...spoken]
      .filter((quantity) => this.#unexplained.delete(quantity))
      .map((quantity) => ({ letter: this.typesetter.expression(quantity), meaning: this.#meaningOf(quantity) }));
    return letters.length > 0 ? { letters } : {};
  }

  #meaningOf(quantity: Quantity): Statement {
    if (quantity.kind !== 'distance') return this.typesetter.term(quantity.term());
    const { terms } = this.#problem.drawing.figure;
    const [from, ...line] = quantity.points.map((point) => terms.point(point));
    const [point, to] = [from, call('Line', ...line)].map((term) =>
      this.typesetter.term(term as NonNullable<typeof term>),
    ) as [Statement, Statement];
    return {
      text: `distance from ${point.text} to line ${to.text}`,
      latex: `\\text{distance from }${point.latex}\\text{ to line }${to.latex}`,
      points: [...(point.points ?? []), ...(to.points ?? [])],
    };
  }
}
