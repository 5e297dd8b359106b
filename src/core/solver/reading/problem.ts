import { areDistinct, cycleKey, type Pair, sidesOf, type Triple, uniqueBy } from '../../common/lists.ts';
import { CORNER_COUNTS } from '../../language/shapes.ts';
import { atomsOf, type Call, hasOpening, type Term } from '../../language/term.ts';
import type { Keypoint } from '../../problem/formalization.ts';
import { type Expression, quantitiesIn } from '../algebra/expression.ts';
import type { WorkLimit } from '../budget.ts';
import { type Claim, expressionsOf, type Reason, relation } from '../facts/claim.ts';
import { DrawnSegments } from '../figure/drawing.ts';
import { Figure } from '../figure/figure.ts';
import type { FigureCircle } from '../figure/incidence.ts';
import type { Sketch } from '../figure/layout.ts';
import { cross, distance, inDrawnOrder, Layout, placeCentre, xOf, yOf } from '../figure/layout.ts';
import {
  bendingCollinearities,
  sightedCollinearities,
  sightedContact,
  withSightedPoints,
} from '../figure/sightings.ts';
import { type Constraint, sketchesOf } from '../figure/sketch.ts';
import { DOUBTING, KEYPOINT_ERROR, TRUE_TO_SCALE } from '../tolerances.ts';
import type { SolverInput, SolverNote, SolverOptions } from '../verdict.ts';
import { constraintsOf } from './constraints.ts';
import { contactChoices, conventionsOf } from './conventions.ts';
import { type ParsedInput, Points, parseEntries, quoted } from './entries.ts';
import { type Goal, isGoal, readGoal } from './goal.ts';
import { type Context, Scope, Unusable } from './scope.ts';
import { claimsOf } from './statements.ts';
import { Survey } from './survey.ts';

export interface Given {
  claim: Claim;
  reason: Extract<Reason, { by: 'literal' }>;
}

/** The input, as a figure and claims about it. */
export interface FigureClaims {
  drawing: DrawnSegments;
  /** The segments that the picture has. The drawing also has those that literals name. */
  inked: readonly Pair[];
  givens: Given[];
  /** Undefined if there is none, or if it cannot be used. */
  goal: Goal | undefined;
  /** By their index in the input. */
  terms: Map<number, Call>;
  notes: SolverNote[];
  /** The conventions that these claims rest on, in words. */
  assumptions: string[];
  /** What the literals and those conventions say of order and side, where some points have no keypoint. */
  statedOrder: readonly Constraint[];
  /** Literals that the solver added, by index, each with the name of the step that introduces it. */
  added?: ReadonlyMap<number, string>;
}

/** Reads the input as the literals have it, or with its incidences as the diagram has them. */
export class ClaimReader {
  readonly #input: SolverInput;
  readonly #options: SolverOptions;
  readonly #points: Points;
  readonly #entries: ParsedInput[];
  readonly #survey: Survey;
  readonly #layout: Layout;
  readonly #budget: WorkLimit;
  readonly #constraints: Constraint[];

  constructor(input: SolverInput, entries: readonly ParsedInput[], options: SolverOptions, budget: WorkLimit) {
    this.#input = input;
    this.#options = options;
    this.#points = new Points(input, entries);
    this.#entries = this.#points.sorted(entries);
    this.#survey = new Survey(input, this.#entries, this.#points, options.completion !== false);
    const { positions } = this.#points;
    for (const { centre, points } of this.#survey.circles) placeCentre(positions, centre, points);
    this.#budget = budget;
    this.#constraints = this.#constraintsWith(this.#survey.circles);
    this.#layout = this.#sketched(this.#constraints);
  }

  /** Whether a keypoint says where the point lies. */
  isPlaced(point: number): boolean {
    return !Number.isNaN(xOf(this.#points.positions, point));
  }

  asStated(): FigureClaims {
    return this.#read(this.#drawing(this.#survey));
  }

  /** The same incidences, with the order and sides of a figure that meets the literals. */
  laidOutAs({ drawing: { figure } }: FigureClaims, sketch: Sketch): FigureClaims {
    const incidences = {
      collinearities: figure.lines.flatMap((line) => line.collinearities),
      circles: [...figure.circles],
    };
    return this.#read(this.#drawing(incidences, new Layout([sketch], TRUE_TO_SCALE)));
  }

  /** The literals and those that define further points, laid out as a figure that meets them. */
  withPoints(sketch: Sketch, further: readonly (Keypoint & { literals: string[] })[]): FigureClaims {
    const literals = further.flatMap((point) => point.literals);
    const titles = further.flatMap((point) => point.literals.map(() => `Auxiliary point ${point.name}`));
    const first = this.#input.literals.length;
    const defining = parseEntries(literals, []).entries.map(({ index, term }) => ({ index: first + index, term }));
    const points = [
      ...this.#points.names.map((name, index) => ({ name, x: xOf(sketch, index), y: yOf(sketch, index) })),
      ...further,
    ];
    const input = { ...this.#input, literals: [...this.#input.literals, ...literals], points };
    const reader = new ClaimReader(input, [...this.#entries, ...defining], this.#options, this.#budget);
    const problem = reader.#read(reader.#drawing(reader.#survey, new Layout(reader.#layout.sketches, TRUE_TO_SCALE)));
    return { ...problem, added: new Map(defining.map(({ index }) => [index, titles[index - first] as string])) };
  }

  /** Without trusting the order of rays that are drawn nearly along one line. */
  withDoubt(): FigureClaims {
    return this.#read(this.#drawing(this.#survey, new Layout(this.#layout.sketches, DOUBTING)));
  }

  /** Undefined if the diagram shows nothing more than `stated`. */
  asDrawn({ drawing: stated, givens, goal }: FigureClaims): FigureClaims | undefined {
    if (this.#options.diagramFacts === false || this.#options.completion === false) return undefined;
    const { positions } = this.#points;
    // An angle that a literal measures is not to be taken for a straight one.
    const measured = new Set<Expression>(quantitiesIn(givens.flatMap(({ claim }) => expressionsOf(claim))));
    const isInked = (a: number, b: number): boolean =>
      this.#survey.inked.some((ends) => ends.includes(a) && ends.includes(b));
    // Where further segments end at the point, it is likelier to be a foot or a crossing that was placed carelessly.
    const isThinTriangle = ([a, p, b]: readonly [number, number, number]): boolean =>
      sidesOf([a, p, b]).every((side) => isInked(...side)) &&
      Math.abs(cross(positions, a, b, p)) >
        (stated.neighbours(p).length > 2 ? 2 : 1) * KEYPOINT_ERROR * distance(positions, a, b);
    const sighted = sightedCollinearities(stated, positions).filter(
      ({ points }) => !measured.has(stated.figure.angle(...points)) && !isThinTriangle(points),
    );
    const collinearities = [...this.#survey.collinearities, ...sighted];
    const straightened = this.#drawing({ collinearities, circles: this.#survey.circles });
    const circles = withSightedPoints(straightened, positions);
    for (const { claim } of givens) {
      if (claim.kind !== 'relation' || claim.name !== 'tangent') continue;
      const [circle, ...line] = claim.args as Triple;
      const { points } = circles[circle] as FigureCircle;
      const contact = sightedContact(straightened.figure, positions, circle, line);
      if (contact !== undefined && !points.includes(contact)) points.push(contact);
    }
    const hasMore = sighted.length > 0 || circles.some(({ points, sources }) => points.length > sources.size);
    const drawn = hasMore ? this.#read(this.#drawing({ collinearities, circles })) : undefined;
    // Nobody asks for an angle of 0° or 180°.
    const isConstant = (asked: Goal | undefined): boolean =>
      asked !== undefined && 'find' in asked && typeof asked.find === 'number';
    return isConstant(drawn?.goal) && !isConstant(goal) ? undefined : drawn;
  }

  /** Without the incidences that merge two lines of the diagram into one. Undefined if there are none. */
  withLinesApart(): FigureClaims | undefined {
    const { collinearities, circles } = this.#survey;
    const bending =
      this.#options.diagramFacts === false ? [] : bendingCollinearities(collinearities, this.#points.positions);
    if (bending.length === 0) return undefined;
    const problem = this.#read(
      this.#drawing({ collinearities: collinearities.filter((each) => !bending.includes(each)), circles }),
    );
    for (const entry of this.#entries.filter(({ index }) => bending.some(({ source }) => source === index))) {
      problem.notes.push(
        this.#noteOn(entry, 'with the other literals it makes one line of two that the diagram draws apart'),
      );
    }
    return problem;
  }

  /** Without any keypoint: the problem as convention would draw it, once for each choice that convention leaves. */
  byConvention(stated: FigureClaims): FigureClaims[] {
    const { diagramFacts, completion } = this.#options;
    if (diagramFacts === false || completion === false || !this.#points.positions.every(Number.isNaN)) return [];
    const { collinearities, inked } = this.#survey;
    const conventions = conventionsOf(stated.drawing, inked, this.#entries, this.#points);
    return contactChoices(stated).flatMap(({ circles, words }) => {
      const assumed = [...words, ...conventions.map((each) => each.words)];
      if (assumed.length === 0) return [];
      const constraints = [...this.#constraintsWith(circles), ...conventions.flatMap((each) => each.constraints)];
      const layout = this.#sketched(constraints, stated.drawing.rings());
      const problem = this.#read(this.#drawing({ collinearities, circles }, layout));
      problem.statedOrder = constraints;
      problem.givens.push(...conventions.flatMap(({ given }) => given ?? []));
      problem.assumptions = assumed.map((words) => `By convention, ${words}`);
      problem.notes.push({
        kind: 'assumed-layout',
        message: `With no keypoints, it is assumed that ${assumed.join(', and that ')}.`,
      });
      return [problem];
    });
  }

  #constraintsWith(circles: FigureCircle[]): Constraint[] {
    const { collinearities, polygons } = this.#survey;
    const isDrawn = !this.#points.positions.some(Number.isNaN);
    return isDrawn ? [] : constraintsOf(this.#entries, { collinearities, circles, polygons }, this.#points);
  }

  #sketched(constraints: Constraint[], rings: number[][] = []): Layout {
    const outlines = [...this.#survey.polygons.map(({ corners }) => corners), ...rings];
    return new Layout(sketchesOf(this.#points.positions, constraints, outlines, this.#budget));
  }

  #drawing(
    { collinearities, circles }: Pick<Survey, 'collinearities' | 'circles'>,
    layout = this.#layout,
  ): DrawnSegments {
    const completes = this.#options.completion !== false;
    const figure = new Figure({ names: this.#points.names, layout, collinearities, circles, completes });
    const named = this.#survey.polygons.filter(({ corners }) => areDistinct(...corners));
    const declared = uniqueBy(
      named.map(({ corners }) => inDrawnOrder(layout, corners)),
      cycleKey,
    );
    return new DrawnSegments(figure, [...this.#survey.segments, ...declared.flatMap(sidesOf)], declared);
  }

  #read(drawing: DrawnSegments): FigureClaims {
    const entries = this.#entries;
    const context: Context = {
      points: this.#points,
      drawing,
      entries,
      inked: this.#survey.inked,
      readsDiagram: this.#options.diagramFacts !== false,
    };
    const terms = new Map(entries.map(({ index, term }) => [index, term]));
    const problem: FigureClaims = {
      drawing,
      inked: this.#survey.inked,
      givens: [],
      goal: undefined,
      terms,
      notes: [],
      assumptions: [],
      statedOrder: this.#constraints,
    };
    for (const entry of entries) {
      try {
        const scope = new Scope(context);
        const { goal, claims } = isGoal(entry)
          ? readGoal(scope, entry)
          : { goal: undefined, claims: claimsOf(scope, entry.term) };
        problem.goal ??= goal;
        const { index: literal, term } = entry;
        const reason = {
          by: 'literal',
          literal,
          roundedBy: roundingOf(term),
          alongWith: scope.alongWith,
          ...(scope.drawnChoice && { drawnChoice: scope.drawnChoice }),
        } as const;
        problem.givens.push(...[...scope.asides, ...scope.definitions, ...claims].map((claim) => ({ claim, reason })));
      } catch (thrown) {
        if (!(thrown instanceof Unusable)) throw thrown;
        problem.notes.push(this.#noteOn(entry, thrown.reason));
      }
    }
    for (const { corners, term, literal } of this.#survey.polygons) {
      if (CORNER_COUNTS[term.name] === 0 && corners.length > 3) continue;
      problem.givens.push({
        claim: relation('polygon', ...inDrawnOrder(this.#layout, corners)),
        reason: { by: 'literal', literal },
      });
    }
    const drawnOn = new Set(problem.givens.flatMap(({ reason }) => reason.alongWith ?? []));
    problem.notes = problem.notes.filter(({ literal }) => !drawnOn.has(literal as number));
    drawing.figure.keepsSpelling = false;
    return problem;
  }

  #noteOn(entry: ParsedInput, reason: string): SolverNote {
    return {
      kind: hasOpening(entry.term) ? 'unresolved' : isGoal(entry) ? 'goal' : 'unused',
      literal: entry.index,
      message: `${quoted(this.#input.literals[entry.index] as string)} cannot be used: ${reason}.`,
    };
  }
}

/** Half a unit in the last place of the literal's coarsest decimal. Whole numbers count as exact. */
function roundingOf(term: Term): number {
  const places = atomsOf(term, 'number').flatMap(({ name }) => name.split('.')[1]?.length ?? []);
  return places.length > 0 ? 0.5 * 10 ** -Math.min(...places) : 0;
}
