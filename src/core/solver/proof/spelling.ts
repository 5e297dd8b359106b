import { getOrInsert, type Triple } from '../../common/lists.ts';
import { printMath } from '../../language/math.ts';
import type { Term } from '../../language/term.ts';
import { halves, type RelationName } from '../../relations/definitions.ts';
import { type Quantity, type QuantityKind, quantitiesIn } from '../algebra/expression.ts';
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

/** The corners of each polygon that a step speaks of, and its points on circles with their centres. */
function groupsIn(fact: Fact, figure: Figure): (readonly number[])[] {
  const relations = [fact, ...premisesOf(fact)].flatMap(({ claim }) => (claim.kind === 'relation' ? [claim] : []));
  const onCircles = relations.flatMap(({ name, args }) =>
    name === 'onCircle' ? [...args.slice(1), figure.circle(args[0] as number).centre] : [],
  );
  const polygons = relations.flatMap(({ name, args }): (readonly number[])[] => {
    if (name === 'similar' || name === 'congruent') return halves(args);
    return name === 'onCircle' || OF_LINES.includes(name) ? [] : [args];
  });
  return [...polygons, onCircles].filter(({ length }) => length > 2);
}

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

  constructor({ facts, numbered }: ReadableProof, { drawing, goal }: FigureClaims) {
    this.#figure = drawing.figure;
    for (const [angle, label] of numbered) this.names.set(angle, label.term());
    const given = facts.filter(({ reason }) => reason.by === 'literal').flatMap(quantitiesOf);
    for (const angle of [...quantitiesIn(goal && 'find' in goal ? [goal.find] : []), ...given])
      if (isPlainAngle(angle) && !numbered.has(angle)) this.#keep(angle, angle.points as Triple);
    // Steps that have a triangle or a circle choose first.
    const hasFigure = (fact: Fact): boolean => groupsIn(fact, this.#figure).length > 0;
    const steps = facts.filter(({ reason }) => reason.by === 'theorem');
    for (const fact of steps.toSorted((a, b) => Number(hasFigure(b)) - Number(hasFigure(a))))
      this.#spellAngles(fact, numbered);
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

  /** An angle takes its letters from the step's triangles and circles, and otherwise from angles that are already named. */
  #spellAngles(fact: Fact, numbered: ReadonlyMap<Quantity, Quantity>): void {
    const involved = [fact, ...premisesOf(fact)];
    const groups = groupsIn(fact, this.#figure);
    for (const angle of new Set(involved.flatMap(quantitiesOf))) {
      if (!isPlainAngle(angle) || numbered.has(angle)) continue;
      const known = this.#spelled.get(angle);
      const [a, vertex, b] = known ?? (angle.points as Triple);
      const onRay = (group: readonly number[], end: number): number | undefined =>
        [end, ...group].find(
          (p) => group.includes(p) && p !== vertex && this.#ray(vertex, p) === this.#ray(vertex, end),
        );
      const group = groups.find(
        (each) => each.includes(vertex) && [a, b].every((end) => onRay(each, end) !== undefined),
      );
      const endFor = (end: number): number =>
        (group ? onRay(group, end) : known ? end : this.#rayEnds.get(this.#ray(vertex, end))) ?? end;
      const own: Triple = [endFor(a), vertex, endFor(b)];
      const term = this.#figure.terms.shape('Angle', ...own);
      if (known && `${known}` !== `${own}`)
        getOrInsert(this.otherNames, fact, () => []).push([this.#figure.terms.shape('Angle', ...known), term]);
      if (known) continue;
      this.#keep(angle, own);
      this.names.set(angle, call('MeasureOf', term));
    }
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
