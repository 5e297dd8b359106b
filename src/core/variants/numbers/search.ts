import { drawSample } from '../../common/random.ts';
import { atomsOf, type Term } from '../../language/term.ts';
import type { Formula } from '../../relations/formula.ts';
import { type Condition, GradientSpan, lengthOf, satisfy } from '../../solver/construction/least-squares.ts';
import { SAME_ON_FIGURE } from '../../solver/tolerances.ts';
import { isWhole } from '../exact.ts';
import { type KeyStyle, writtenIn } from '../key-style.ts';
import { type Measure, type Model, powerOf } from '../model.ts';
import { type Dial, dialOf, goalDial, multipleOf, targetFor, wholeDial } from './dials.ts';
import type { Given } from './givens.ts';
import { isSpecialAngle, routeOf, sidesOfTriples, stepsOf } from './kept.ts';
import { coefficientsFor, type Numbers, numbersWithValue, stepOf, suitsAsSize } from './labels.ts';
import { hasNewEquals, hasNewTwins, keepsAngles } from './plain.ts';
import { leastWholeFactor, Size } from './size.ts';

/** New numbers for the givens, and the model's figure with them. */
export interface NewNumbers {
  numbers: Map<Given, Numbers>;
  x: Float64Array;
}

/** What holds in every figure that a try may reach. */
interface Rules {
  conditions: Condition[];
  span: GradientSpan;
  /** These were whole, and stay so. */
  whole: Dial[];
}

/** A figure, with the values that were chosen to reach it. */
interface Reached {
  x: Float64Array;
  targets: Map<Dial, number>;
}

const UNLIMITED = { spend: (): void => {} };
/** A figure meets its targets this well, so that an exact value can be told from its digits. */
const EXACT = 1e-13;
/** The share of tries in which angles that were multiples of 5 stay so. */
const KEEPS_FIVES = 0.4;
/** From this boldness on, every other try lets go of the route. */
const LETS_GO_FROM = 0.3;
/** The share of tries that choose the variables' values before any other. */
const VARIABLES_FIRST = 0.7;
const NEARLY_ZERO = 1e-6;
/** The share of tries that keep the shape and only change its size, when the search is at its boldest. */
const SAME_SHAPE = 0.2;
/** Rounding a given may move a rounded key by this share of its last place. */
const MOST_KEY_ERROR = 0.2;

/**
 * Finds new numbers without proving anything. Each try chooses values for as many measures as the figure leaves free,
 * moves the figure there, and reads the other givens off it. So redundant givens agree by construction.
 */
export class NumberSearch {
  readonly #model: Model;
  readonly #style: KeyStyle;
  readonly #givens: readonly Given[];
  readonly #size: Size;
  /** The givens whose labels can take any value, and those such as `3x`, which tie their part to a variable. */
  readonly #sized = new Map<Given, Dial>();
  readonly #multiples: Given[];
  readonly #variables = new Map<string, Dial>();
  /** The variables that are positive in the original, also those of labels that cannot change. */
  readonly #positives: Measure[] = [];
  readonly #goal: Dial | undefined;
  readonly #strict: Rules;
  readonly #loose: Rules;
  /** The original's numbers hold together only as rounded ones. */
  readonly #isRounded: boolean;

  constructor(model: Model, allGivens: readonly Given[], style: KeyStyle, isStory: boolean) {
    const { x, conditions, measurements, rounded } = model.figure;
    this.#model = model;
    this.#style = style;
    this.#isRounded = rounded !== 'none';
    const givens = allGivens.filter((given) => style.kind === 'rounded' || !isSpecialAngle(given, model));
    this.#givens = givens;
    this.#size = new Size(givens, x, isStory);
    for (const given of givens.filter(({ label }) => label.size)) this.#sized.set(given, dialOf(given));
    this.#multiples = givens.filter(({ label }) => !label.size);
    this.#goal = goalDial(model.goal, style);
    const inLabels = givens.flatMap(({ label }) => atomsOf(label.term, 'variable').map(({ name }) => name));
    for (const quantity of model.named) {
      const { name } = quantity.term();
      const measure = model.measure(quantity);
      if (inLabels.includes(name)) this.#variables.set(name, wholeDial(measure));
      if (measure.value > NEARLY_ZERO) this.#positives.push(measure);
    }

    const replaced = new Set(givens.flatMap(({ mentions }) => mentions.map(({ condition }) => condition)));
    const repeats = givens.flatMap(({ part, mentions }) =>
      mentions
        .filter((each) => each.part.formula !== part.formula)
        .map((each) => each.part.formula.minus(part.formula)),
    );
    const kept = [
      ...[...conditions, ...measurements].filter((each) => !replaced.has(each)),
      ...repeats.map((formula) => ({ formula })),
    ];
    const span = new GradientSpan(x);
    for (const { formula } of [...kept, ...this.#multiples.map((given) => multipleOf(given, 1))]) span.add(formula);
    const whole = [...this.#variables.values(), ...sidesOfTriples(model).map(wholeDial)];
    this.#loose = { conditions: kept, span, whole };
    const withRoute = span.copy();
    const route = routeOf(model, givens).filter((formula) => withRoute.add(formula));
    const steps = stepsOf(model).filter(({ value }) => isWhole(value));
    const strict = {
      conditions: [...kept, ...route.map((formula) => ({ formula }))],
      span: withRoute,
      whole: [...whole, ...steps.map(wholeDial)],
    };
    this.#strict = this.#hasFreedom(withRoute) ? strict : this.#loose;
  }

  get canChangeNumbers(): boolean {
    return this.#hasFreedom(this.#loose.span);
  }

  get canChangeKey(): boolean {
    return this.#multiples.length > 0 || isFree(this.#model.goal.formula, this.#loose.span);
  }

  #hasFreedom(span: GradientSpan): boolean {
    const dials = [...this.#sized.values(), ...this.#variables.values()];
    return this.#multiples.length > 0 || dials.some(({ formula }) => isFree(formula, span));
  }

  /** One try, which often fails. `boldness`, from 0 to 1, is how far from the original it may go. */
  attempt(boldness: number, random: () => number): NewNumbers | undefined {
    const rules = boldness >= LETS_GO_FROM && random() < 0.5 ? this.#loose : this.#strict;
    const isSameShape = random() < SAME_SHAPE * boldness;
    const numbers = new Map<Given, Numbers>();
    const conditions = [...rules.conditions];
    for (const given of this.#multiples) {
      const coefficient = given.label.coefficient as Term;
      const own = Number(coefficient.name);
      const chosen = isSameShape || random() < 0.5 ? own : (coefficientsFor(given.label, random)[0] as number);
      numbers.set(given, new Map([[coefficient, chosen]]));
      conditions.push(multipleOf(given, chosen / own));
    }
    const dials = this.#freeDials(rules, random);
    const { x } = this.#model.figure;
    const first = isSameShape
      ? { x, targets: new Map(dials.map((dial) => [dial, dial.value])) }
      : this.#moved(x, conditions, this.#targets(dials, boldness, random));
    const reached = first && this.#resized(first, rules, conditions, boldness, random);
    if (!reached || !this.#isPlain(reached.x, rules) || !this.#size.suitsStory(reached.x, boldness)) return undefined;
    const mayRound = this.#isRounded && rules === this.#loose;
    for (const [given, dial] of this.#sized) {
      const own = this.#numbersOf(given, dial.formula.at(reached.x), reached.x, mayRound, random);
      if (!own) return undefined;
      numbers.set(given, own);
    }
    return hasNewTwins(numbers) ? undefined : { numbers, x: reached.x };
  }

  /** Measures that can all be chosen independently. What is chosen is sure to be plain, and what follows may not be. */
  #freeDials({ span, whole }: Rules, random: () => number): Dial[] {
    const results = random() < 0.5 ? [] : [...(this.#goal ? [this.#goal] : []), ...drawSample(whole, 2, random)];
    const others = [...this.#sized.values(), ...results];
    const held = span.copy();
    const [variables, shuffled] = [[...this.#variables.values()], drawSample(others, others.length, random)];
    const dials = random() < VARIABLES_FIRST ? [...variables, ...shuffled] : [...shuffled, ...variables];
    return dials.filter(({ formula }) => held.add(formula));
  }

  #targets(dials: readonly Dial[], boldness: number, random: () => number): Map<Dial, number> {
    const departure = { zoom: this.#size.firstZoom(random), boldness, keepsFives: random() < KEEPS_FIVES };
    return new Map(dials.map((dial) => [dial, targetFor(dial, departure, random)]));
  }

  #moved(from: Float64Array, conditions: readonly Condition[], targets: Map<Dial, number>): Reached | undefined {
    const { system, inequalities } = this.#model.figure;
    const x = from.slice();
    const [sized, target] = [...targets].find(([{ dimension }]) => dimension === 'length') ?? [];
    const zoom = sized && target ? target / sized.formula.at(x) : 0;
    if (zoom > 0 && this.#variables.size === 0) system.unknowns.setScale(x, system.unknowns.scale.at(x) * zoom);
    const wanted = [...conditions, ...[...targets].map(([{ formula }, shift]) => ({ formula, shift }))];
    return satisfy(x, wanted, inequalities, UNLIMITED, EXACT) ? { x, targets } : undefined;
  }

  /** The same shape in a usual size at which its lengths are whole: 2, 3 and 7.5 become 4, 6 and 15. */
  #resized(
    reached: Reached,
    { whole }: Rules,
    conditions: readonly Condition[],
    boldness: number,
    random: () => number,
  ): Reached | undefined {
    const { x, targets } = reached;
    if (!this.#size.isGiven) return reached;
    const [least, most] = this.#size.usualZooms(x, boldness);
    const isUsual = least <= 1 && most >= 1;
    if (isUsual && x !== this.#model.figure.x && this.#isOnSteps(x, whole)) return reached;
    const goal = this.#style.kind === 'decimal' && this.#goal ? [this.#goal] : [];
    const lengths = [...this.#sized.values(), ...whole, ...goal].filter(({ dimension }) => dimension === 'length');
    const unit = leastWholeFactor(lengths.map(({ formula, step }) => formula.at(x) / step));
    if (unit === undefined) return isUsual ? reached : undefined;
    const [from, to] = [Math.max(1, Math.ceil(least / unit)), Math.floor(most / unit)];
    if (from > to) return undefined;
    const factor = unit * (from + Math.floor(random() * (to - from + 1)));
    const scaled = [...targets].map(([dial, value]) => [dial, value * factor ** this.#powerOf(dial)] as const);
    return this.#moved(x, conditions, new Map(scaled));
  }

  /** The x of a side that is labelled `3x` or `x + 2` grows with the figure. */
  #powerOf(dial: Dial): number {
    const labelled = this.#givens.find(
      ({ label }) =>
        !(label.size && label.coefficient) &&
        atomsOf(label.term, 'variable').some(({ name }) => this.#variables.get(name) === dial),
    );
    return powerOf((labelled?.part ?? dial).dimension);
  }

  #isOnSteps(x: Float64Array, whole: readonly Dial[]): boolean {
    return (
      [...this.#sized.values(), ...whole].every(({ formula, step }) => isWhole(formula.at(x) / step)) &&
      writtenIn(this.#style, this.#model.goal.formula.at(x)) !== undefined
    );
  }

  /** Whether a textbook could have chosen this figure's values. */
  #isPlain(x: Float64Array, { whole }: Rules): boolean {
    const { goal } = this.#model;
    if (!writtenIn(this.#style, goal.formula.at(x))) return false;
    if (!whole.every(({ formula }) => isWhole(formula.at(x)) && formula.at(x) > 0.5)) return false;
    // With x = 1, a label such as 9x is no more than its coefficient.
    if ([...this.#variables.values()].some(({ formula, value }) => value > 1.5 && formula.at(x) < 1.5)) return false;
    if (this.#positives.some(({ formula }) => formula.at(x) < NEARLY_ZERO)) return false;
    const parts = this.#givens.map(({ part }) => part);
    return keepsAngles(parts, goal, x) && !hasNewEquals([...parts, goal], x);
  }

  #numbersOf(
    { label }: Given,
    value: number,
    x: Float64Array,
    mayRound: boolean,
    random: () => number,
  ): Numbers | undefined {
    const variable = (name: string): number => this.#variables.get(name)?.formula.at(x) ?? Number.NaN;
    if (label.coefficient) return numbersWithValue(label, value, variable, random);
    if (suitsAsSize(label, value)) return new Map([[label.size as Term, value]]);
    const rounded = Number(value.toFixed(stepOf(label) < 0.1 ? 2 : 1));
    // Each route through the redundant givens must round to the same key.
    const keyError = Math.abs(rounded / value - 1) * this.#model.goal.formula.at(x);
    const keepsKey = this.#style.kind !== 'rounded' || keyError < MOST_KEY_ERROR * 10 ** -this.#style.places;
    // The solver takes only a number with decimals for a rounded one.
    return mayRound && keepsKey && label.term === label.size && !isWhole(rounded)
      ? new Map([[label.size as Term, rounded]])
      : undefined;
  }
}

const isFree = (formula: Formula, span: GradientSpan): boolean => lengthOf(span.outside(formula)) > SAME_ON_FIGURE;
