import { provesKey } from '../audit/account/standing.ts';
import { leastBy } from '../common/lists.ts';
import { randomStream } from '../common/random.ts';
import { redraw } from '../drawing/redraw/redraw.ts';
import type { AnswerKey } from '../grading/value.ts';
import { VARIANT_CHANGES } from '../problem/variant.ts';
import type { Verdict } from '../solver/verdict.ts';
import { isProved, misnamesShape, readsAsLiterals, verdictOn } from './checks.ts';
import { newKey } from './choices/choices.ts';
import { isNoEasier, isNoHarder } from './difficulty.ts';
import { type Draft, draftOf, pickGoal, styleFor, withNewNames } from './draft.ts';
import type { NewGoal } from './goals.ts';
import { writtenIn } from './key-style.ts';
import type { NewNumbers } from './numbers/search.ts';
import { NumberSupply } from './numbers/supply.ts';
import { type Prepared, prepare } from './prepare.ts';
import { type MadeVariant, type Original, type Shortfall, shortfall, type VariantRequest } from './variant.ts';
import { hasUnitOfLength } from './wording.ts';

/** So many drafts in a row may fail before a problem is given up. */
const MOST_DRAFTS = 30;
/** After so many, a draft does without a new goal. After so many that were misread, it does without new names. */
const MOST_DRAFTS_WITH_GOAL = 12;
const MOST_MISREAD = 4;
/** So many goals are tried for one draft, each at the cost of a proof. */
const MOST_GOALS_TRIED = 3;
/** The first drafts must give a roomy picture. Each that does not lowers the standard by one of so many steps. */
const ROOMINESS_STEPS = 6;

/**
 * Different variants of a verified problem, and the reason if there are too few. The same input gives the same result,
 * and a larger count begins with the variants of a smaller one.
 */
export function makeVariants(
  original: Original,
  request: VariantRequest,
): { variants: MadeVariant[]; shortfall?: Shortfall } {
  const prepared = prepare(original, request.changes);
  if ('kind' in prepared) return { variants: [], shortfall: prepared };
  const maker = new VariantMaker(prepared, request);
  const variants: MadeVariant[] = [];
  while (variants.length < request.count) {
    const next = maker.next();
    if ('kind' in next) return { variants, shortfall: next };
    variants.push(next);
  }
  return { variants };
}

class VariantMaker {
  readonly #prepared: Prepared;
  readonly #changes: VariantRequest['changes'];
  readonly #random: () => number;
  readonly #numbers: NumberSupply | undefined;
  /** Those that have not turned out too easy, too hard, unreadable or used up. */
  readonly #goals: Set<NewGoal>;
  /** Those of them that were tried with the original's numbers. */
  readonly #triedGoals = new Set<NewGoal>();
  readonly #made = new Set<string>();
  readonly #mostRoominess: number;
  #roominess: number;

  constructor(prepared: Prepared, { seed, changes }: VariantRequest) {
    this.#prepared = prepared;
    this.#changes = changes;
    this.#random = randomStream(seed);
    this.#numbers = prepared.search && new NumberSupply(prepared.search, prepared.model.goal, this.#random);
    this.#goals = new Set(prepared.goals);
    this.#mostRoominess = changes.includes('numbers') || changes.includes('layout') ? ROOMINESS_STEPS : 0;
    this.#roominess = this.#mostRoominess;
  }

  next(): MadeVariant | Shortfall {
    const [prepared, random] = [this.#prepared, this.#random];
    const failures: Shortfall[] = [];
    const countOf = (kind: Shortfall['kind']): number => failures.filter((each) => each.kind === kind).length;
    let cramped: NewNumbers | undefined;
    while (failures.length < MOST_DRAFTS) {
      const fresh = this.#numbers?.next(failures.length / MOST_DRAFTS);
      const numbers = fresh ?? cramped;
      if (this.#numbers && !numbers) break;
      // The last numbers that there are get the lowest standard.
      if (numbers !== fresh) [this.#roominess, cramped] = [0, undefined];
      const goal = failures.length < MOST_DRAFTS_WITH_GOAL ? this.#nextGoal(numbers) : undefined;
      const plain = draftOf(prepared, numbers, goal);
      const mayRename = this.#changes.includes('names') && countOf('misread') < MOST_MISREAD;
      const made = this.#finish(mayRename ? withNewNames(plain, prepared, random) : plain, goal);
      if (!('kind' in made)) {
        if (numbers) this.#numbers?.use(numbers);
        this.#roominess = Math.min(this.#mostRoominess, this.#roominess + 1);
        return made;
      }
      if (made.kind === 'undrawable' && this.#roominess > 0) {
        [this.#roominess, cramped] = [this.#roominess - 1, numbers];
        continue;
      }
      if (goal && ['unproved', 'misread', 'no-change'].includes(made.kind)) this.#goals.delete(goal);
      failures.push(made);
    }
    const commonest = failures.length > MOST_MISREAD && leastBy(failures, ({ kind }) => -countOf(kind));
    return commonest || shortfall('few-numbers');
  }

  /** A goal that is too easy or too hard is found out on the original, before a picture is drawn for it. */
  #nextGoal(numbers: NewNumbers | undefined): NewGoal | undefined {
    const prepared = this.#prepared;
    for (let tried = 0; tried < MOST_GOALS_TRIED; tried++) {
      const goal = pickGoal(prepared, [...this.#goals], numbers?.x ?? prepared.model.figure.x, this.#random);
      if (!goal || goal.exchanged || this.#triedGoals.has(goal)) return goal;
      this.#triedGoals.add(goal);
      const verdict = verdictOn({ ...prepared.formalization, literals: draftOf(prepared, undefined, goal).literals });
      if (isNoEasier(verdict, prepared) && isNoHarder(verdict, prepared)) return goal;
      this.#goals.delete(goal);
    }
    return undefined;
  }

  /** Draws a draft, proves it and gives it its key. */
  #finish(draft: Draft, goal: NewGoal | undefined): MadeVariant | Shortfall {
    const { template, agreement, text: oldText } = this.#prepared;
    const { text, literals, renaming } = draft;
    const printed = template.printed.map((index) => literals[index]?.text as string);
    const drawn = redraw(template, {
      literals,
      printed,
      renaming,
      changesLayout: this.#changes.includes('layout'),
      roominess: this.#roominess / ROOMINESS_STEPS,
      seed: Math.floor(this.#random() * 2 ** 32),
    });
    if ('rejected' in drawn) return shortfall('undrawable', drawn.message);
    const { formalization, picture } = drawn;
    if (!this.#prepared.keepsText && misnamesShape(formalization))
      return shortfall('undrawable', 'Its kite would be drawn as a rhombus.');
    const changes = VARIANT_CHANGES.filter((each) =>
      each === 'layout' ? drawn.isMoved : draft.changes.includes(each),
    );
    // Another style alone makes no new variant.
    const identity = JSON.stringify([text, literals, drawn.isMoved && formalization.points]);
    if (this.#changes.length > 0 && (changes.length === 0 || this.#made.has(identity))) return shortfall('no-change');
    if (text !== oldText && !readsAsLiterals(text, formalization, agreement)) return shortfall('misread');
    const verdict = verdictOn(formalization);
    const isAsHard = isNoHarder(verdict, this.#prepared) && (!goal || isNoEasier(verdict, this.#prepared));
    if (!isProved(verdict, [drawn.value, draft.goal.formula.at(draft.x)]) || !isAsHard) return shortfall('unproved');
    const key = this.#changes.length > 0 ? this.#keyFor(draft, goal, verdict) : this.#prepared.key;
    if (!key || !provesKey(verdict, key)) return shortfall('few-numbers');
    this.#made.add(identity);
    return { text, key, formalization, picture, printed, changes, steps: verdict.proof.length };
  }

  #keyFor(
    { goal: { dimension }, x, text }: Draft,
    goal: NewGoal | undefined,
    { value }: Verdict,
  ): AnswerKey | undefined {
    const { key, model, steps, givens } = this.#prepared;
    const right = writtenIn(styleFor(this.#prepared, goal), value as number);
    const values = [...steps, ...givens.map(({ part }) => part)]
      .filter((step) => step.dimension === dimension)
      .map(({ formula }) => formula.at(x));
    // The picture prints degree signs, but no unit of length.
    const keepsUnit = dimension === model.goal.dimension && (dimension === 'angle' || hasUnitOfLength(text));
    const subject = { dimension, value: value as number, steps: values, keepsUnit };
    const made = right && newKey(key, right, subject, this.#random);
    // With the original's numbers and goal, its own key will do where no other can be written, as for a negative one.
    return made ?? (goal || this.#numbers ? undefined : key);
  }
}
