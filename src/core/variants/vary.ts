import { provesKey } from '../audit/account/standing.ts';
import { leastBy } from '../common/lists.ts';
import { randomStream } from '../common/random.ts';
import { redraw } from '../drawing/redraw/redraw.ts';
import type { AnswerKey } from '../grading/value.ts';
import { VARIANT_CHANGES } from '../problem/variant.ts';
import type { Verdict } from '../solver/verdict.ts';
import { isProved, readsAsLiterals, verdictOn } from './checks.ts';
import { newKey } from './choices/choices.ts';
import { type Draft, draftOf, pickGoal, styleFor, withNewNames } from './draft.ts';
import type { NewGoal } from './goals.ts';
import { writtenIn } from './key-style.ts';
import { NumberSupply } from './numbers/supply.ts';
import { type Prepared, prepare } from './prepare.ts';
import { type MadeVariant, type Original, type Shortfall, shortfall, type VariantRequest } from './variant.ts';

/** So many drafts in a row may fail before a problem is given up. */
const MOST_DRAFTS = 30;
/** After so many, a draft does without a new goal. After so many that were misread, it does without new names. */
const MOST_DRAFTS_WITH_GOAL = 12;
const MOST_MISREAD = 4;
/** A variant's proof may have this many times the steps of its original's, and a few more. */
const LONGER_PROOF = { times: 1.5, more: 3 };
/** A new goal takes this many steps at least, unless the original took fewer. */
const LEAST_STEPS = 2;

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
  readonly #made = new Set<string>();

  constructor(prepared: Prepared, { seed, changes }: VariantRequest) {
    this.#prepared = prepared;
    this.#changes = changes;
    this.#random = randomStream(seed);
    this.#numbers = prepared.search && new NumberSupply(prepared.search, prepared.model.goal, this.#random);
    this.#goals = new Set(prepared.goals);
  }

  next(): MadeVariant | Shortfall {
    const [prepared, random] = [this.#prepared, this.#random];
    const failures: Shortfall[] = [];
    const countOf = (kind: Shortfall['kind']): number => failures.filter((each) => each.kind === kind).length;
    while (failures.length < MOST_DRAFTS) {
      const numbers = this.#numbers?.next(failures.length / MOST_DRAFTS);
      if (this.#numbers && !numbers) break;
      const goals = failures.length < MOST_DRAFTS_WITH_GOAL ? [...this.#goals] : [];
      const goal = pickGoal(prepared, goals, numbers?.x ?? prepared.model.figure.x, random);
      const plain = draftOf(prepared, numbers, goal);
      const mayRename = this.#changes.includes('names') && countOf('misread') < MOST_MISREAD;
      const made = this.#finish(mayRename ? withNewNames(plain, prepared, random) : plain, goal);
      if (!('kind' in made)) {
        if (numbers) this.#numbers?.use(numbers);
        return made;
      }
      if (goal && ['unproved', 'misread', 'no-change'].includes(made.kind)) this.#goals.delete(goal);
      failures.push(made);
    }
    const isCommonest = failures.length > MOST_MISREAD && leastBy(failures, ({ kind }) => -countOf(kind));
    return isCommonest || shortfall('few-numbers');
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
      seed: Math.floor(this.#random() * 2 ** 32),
    });
    if ('rejected' in drawn) return shortfall('undrawable', drawn.message);
    const { formalization, picture } = drawn;
    const changes = VARIANT_CHANGES.filter((each) =>
      each === 'layout' ? drawn.isMoved : draft.changes.includes(each),
    );
    // Another style alone makes no new variant.
    const identity = JSON.stringify([text, literals, drawn.isMoved && formalization.points]);
    if (this.#changes.length > 0 && (changes.length === 0 || this.#made.has(identity))) return shortfall('no-change');
    if (text !== oldText && !readsAsLiterals(text, formalization, agreement)) return shortfall('misread');
    const verdict = verdictOn(formalization);
    if (!isProved(verdict, [drawn.value, draft.goal.formula.at(draft.x)]) || !this.#isAsHard(verdict, goal))
      return shortfall('unproved');
    const key = this.#changes.length > 0 ? this.#keyFor(draft, goal, verdict) : this.#prepared.key;
    if (!key || !provesKey(verdict, key)) return shortfall('few-numbers');
    this.#made.add(identity);
    return { text, key, formalization, picture, printed, changes, steps: verdict.proof.length };
  }

  #isAsHard({ proof, usedLiterals }: Verdict, goal: NewGoal | undefined): boolean {
    const { verdict: old, givens } = this.#prepared;
    if (proof.length > LONGER_PROOF.times * old.proof.length + LONGER_PROOF.more) return false;
    const unused = (used: readonly number[]): number =>
      givens.filter(({ mentions }) => !mentions.some(({ literal }) => used.includes(literal))).length;
    const usesGivens = unused(usedLiterals) <= Math.min(unused(old.usedLiterals) + 1, Math.max(0, givens.length - 1));
    return !goal || (proof.length >= Math.min(LEAST_STEPS, old.proof.length) && usesGivens);
  }

  #keyFor({ goal: { dimension }, x }: Draft, goal: NewGoal | undefined, { value }: Verdict): AnswerKey | undefined {
    const { key, model, steps, givens } = this.#prepared;
    const right = writtenIn(styleFor(this.#prepared, goal), value as number);
    const values = [...steps, ...givens.map(({ part }) => part)]
      .filter((step) => step.dimension === dimension)
      .map(({ formula }) => formula.at(x));
    const subject = { dimension, value: value as number, steps: values, keepsUnit: dimension === model.goal.dimension };
    const made = right && newKey(key, right, subject, this.#random);
    // With the original's numbers and goal, its own key will do where no other can be written, as for a negative one.
    return made ?? (goal || this.#numbers ? undefined : key);
  }
}
