import { firstResult, getOrInsert, type Triple } from '../../common/lists.ts';
import { printMath } from '../../language/math.ts';
import { isCall, type Term } from '../../language/term.ts';
import { halves, type RelationName } from '../../relations/definitions.ts';
import { isQuantity, type Quantity, type QuantityKind, quantitiesIn } from '../algebra/expression.ts';
import { expressionsOf, type Fact, premisesOf } from '../facts/claim.ts';
import type { Figure } from '../figure/figure.ts';
import { atom, call } from '../figure/terms.ts';
import type { FigureClaims } from '../reading/problem.ts';
import type { ReadableProof } from './readable.ts';

/** Quantities whose names are phrases, which read badly inside a formula. Each takes the first letter that is free. */
const LETTERS: Partial<Record<QuantityKind, string>> = {
  radius: 'rRs',
  diameter: 'dD',
  distance: 'hdt',
  height: 'hdt',
  base: 'bc',
  scale: 'kq',
};

const quantitiesOf = ({ claim }: Fact): Quantity[] => [...quantitiesIn(expressionsOf(claim))];
const isPlainAngle = ({ kind, points }: Quantity): boolean => kind === 'angle' && points.length === 3;

const OF_LINES: readonly RelationName[] = [
  'between',
  'collinear',
  'parallel',
  'perpendicular',
  'tangent',
  'bisects',
  'circumscribed',
];

/**
 * The sets of points from which a step takes the names of its angles, the most fitting first: each polygon's corners, the
 * points on its circles, those with the centres, and those with the points on its chords.
 */
function groupsIn(fact: Fact, figure: Figure): (readonly number[])[] {
  const relations = [fact, ...premisesOf(fact)].flatMap(({ claim }) => (claim.kind === 'relation' ? [claim] : []));
  const argsOf = (wanted: RelationName): (readonly number[])[] =>
    relations.filter(({ name }) => name === wanted).map(({ args }) => args);
  const onCircles = argsOf('onCircle').flatMap((args) => args.slice(1));
  const centres = argsOf('onCircle').map(([circle]) => figure.circle(circle as number).centre);
  const onChords = centres.length > 0 ? argsOf('between').flat() : [];
  const polygons = relations.flatMap(({ name, args }): (readonly number[])[] => {
    if (name === 'similar' || name === 'congruent') return halves(args);
    return name === 'onCircle' || OF_LINES.includes(name) ? [] : [args];
  });
  return [...polygons, onCircles, [...onCircles, ...centres], [...onCircles, ...centres, ...onChords]];
}

const hasTriangle = (fact: Fact): boolean =>
  premisesOf(fact).some(({ claim }) => claim.kind === 'relation' && claim.name === 'polygon');

/** The one name that each quantity has throughout a proof for readers. */
export class Spelling {
  readonly names = new Map<Quantity, Term>();
  /** Those that a letter stands for. */
  readonly lettered = new Set<Quantity>();
  /** For each step, the angles that its own figure would name otherwise, each with that other name. */
  readonly otherNames = new Map<Fact, [Term, Term][]>();
  readonly #figure: Figure;
  /** The points by which each angle is named. */
  readonly #spelled = new Map<Quantity, Triple>();
  readonly #rayEnds = new Map<string, number>();

  constructor({ facts, numbered }: ReadableProof, problem: FigureClaims) {
    const { drawing, goal } = problem;
    this.#figure = drawing.figure;
    for (const [angle, label] of numbered) this.names.set(angle, label.term());
    const given = facts.filter(({ reason }) => reason.by === 'literal').flatMap(quantitiesOf);
    for (const angle of [...quantitiesIn(goal && 'find' in goal ? [goal.find] : []), ...given])
      if (isPlainAngle(angle) && !numbered.has(angle)) this.#keep(angle, angle.points as Triple);
    const steps = facts.filter(({ reason }) => reason.by === 'theorem');
    const uses = steps
      .toSorted((a, b) => Number(hasTriangle(b)) - Number(hasTriangle(a)))
      .flatMap((fact) =>
        [...new Set([fact, ...premisesOf(fact)].flatMap(quantitiesOf))]
          .filter((angle) => isPlainAngle(angle) && !numbered.has(angle))
          .map((angle) => ({ fact, angle })),
      );
    for (const { fact, angle } of uses) this.#nameAsIn(fact, angle);
    for (const { angle } of uses) this.#nameByKnownRays(angle);
    this.#nameGoal(problem);
    const quantities = new Set(facts.flatMap(quantitiesOf));
    for (const quantity of quantities) this.#shorten(quantity);
    this.#assignLetters(quantities);
  }

  #ray(vertex: number, point: number): string {
    return `${vertex} ${this.#figure.ray(vertex, point)}`;
  }

  #keep(angle: Quantity, [a, vertex, b]: Triple): void {
    this.#spelled.set(angle, [a, vertex, b]);
    for (const end of [a, b]) getOrInsert(this.#rayEnds, this.#ray(vertex, end), () => end);
  }

  #name(angle: Quantity, points: Triple): void {
    this.#keep(angle, points);
    this.names.set(angle, call('MeasureOf', this.#figure.terms.shape('Angle', ...points)));
  }

  /** An angle takes its letters from the first step that has a triangle or a circle for it. Later ones note their own. */
  #nameAsIn(fact: Fact, angle: Quantity): void {
    const known = this.#spelled.get(angle);
    const [a, vertex, b] = known ?? (angle.points as Triple);
    const own = firstResult(groupsIn(fact, this.#figure), (group): Triple | undefined => {
      const [one, other] = [a, b].map((end) =>
        [end, ...group].find(
          (p) => group.includes(p) && p !== vertex && this.#ray(vertex, p) === this.#ray(vertex, end),
        ),
      );
      return group.includes(vertex) && one !== undefined && other !== undefined ? [one, vertex, other] : undefined;
    });
    if (!own || `${known}` === `${own}`) return;
    const { terms } = this.#figure;
    if (!known) this.#name(angle, own);
    else
      getOrInsert(this.otherNames, fact, () => []).push([terms.shape('Angle', ...known), terms.shape('Angle', ...own)]);
  }

  #nameByKnownRays(angle: Quantity): void {
    if (this.#spelled.has(angle)) return;
    const [a, vertex, b] = angle.points as Triple;
    const endFor = (end: number): number => this.#rayEnds.get(this.#ray(vertex, end)) ?? end;
    this.#name(angle, [endFor(a), vertex, endFor(b)]);
  }

  /** The arc that the question calls ADC is not to become arc AC. */
  #nameGoal({ goal, terms }: FigureClaims): void {
    if (!goal || !('find' in goal) || !isQuantity(goal.find) || goal.find.circle === undefined) return;
    const asked = terms.get(goal.literal)?.args[0];
    if (isCall(asked, 'MeasureOf', 'LengthOf') && isCall(asked.args[0], 'Arc')) this.names.set(goal.find, asked);
  }

  /** "Area of ABCD" says as much as "area of quadrilateral ABCD", and does not call a square by a weaker name. */
  #shorten(quantity: Quantity): void {
    const { kind, points } = quantity;
    if ((kind !== 'area' && kind !== 'perimeter') || points.length < 4) return;
    this.names.set(
      quantity,
      call(kind === 'area' ? 'AreaOf' : 'PerimeterOf', this.#figure.terms.shape('Line', ...points)),
    );
  }

  #assignLetters(quantities: ReadonlySet<Quantity>): void {
    const variables = this.#figure.mentioned('variable').map((variable) => printMath(variable.term()).text);
    const taken = new Set([...this.#figure.names, ...variables]);
    for (const quantity of quantities) {
      const letter = [...(LETTERS[quantity.kind] ?? '')].find((each) => !taken.has(each));
      if (!letter) continue;
      taken.add(letter);
      this.lettered.add(quantity);
      this.names.set(quantity, atom('variable', letter));
    }
  }
}
