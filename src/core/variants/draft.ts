import { drawSample } from '../common/random.ts';
import { applyPatches } from '../language/fault.ts';
import type { Renaming } from '../language/rename.ts';
import type { Literal } from '../problem/formalization.ts';
import type { VariantChange } from '../problem/variant.ts';
import { isSame, placesOf } from './exact.ts';
import type { NewGoal } from './goals.ts';
import { type KeyStyle, withRounding, writtenIn } from './key-style.ts';
import type { Measure } from './model.ts';
import { newNames, renamedLiteral, renamedQuestion } from './names.ts';
import { rewritingFor } from './numbers/givens.ts';
import type { NewNumbers } from './numbers/search.ts';
import type { Prepared } from './prepare.ts';
import { inAgreement } from './wording.ts';

/** A variant's words and literals, before it is drawn and proved. */
export interface Draft {
  text: string;
  /** In the order of the original's. */
  literals: Literal[];
  renaming?: Renaming;
  /** What it asks for, and the model's figure with its numbers. */
  goal: Measure;
  x: Float64Array;
  changes: VariantChange[];
}

/** A given that becomes the key was written with so many decimals at most. */
const AS_GIVEN: KeyStyle = { kind: 'decimal', places: 2 };

export const styleFor = ({ style }: Prepared, goal?: NewGoal): KeyStyle => (goal?.exchanged ? AS_GIVEN : style);

/** One of the goals whose value with these numbers is plain, and cannot be copied from the page. */
export function pickGoal(
  prepared: Prepared,
  goals: readonly NewGoal[],
  x: Float64Array,
  random: () => number,
): NewGoal | undefined {
  const old = prepared.model.goal.formula.at(x);
  const fit = goals.filter((goal) => {
    const value = goal.measure.formula.at(x);
    const givens = prepared.givens.filter((given) => given !== goal.exchanged && !given.label.hasVariable);
    const known = [old, 90, 180, ...givens.map(({ part }) => part.formula.at(x))];
    const isNew = known.every((each) => !isSame(each, value)) && !isSame(value, prepared.model.goal.value);
    const canBeGiven = !goal.exchanged || placesOf(old) <= placesOf(goal.exchanged.part.value);
    const style = styleFor(prepared, goal);
    const written = writtenIn(style, value);
    // A question that says how to round needs something to round.
    return isNew && canBeGiven && written && (style.kind !== 'rounded' || written.isRounded);
  });
  // There are far more other quantities than exchanges, so the kind is drawn first.
  const kinds = [...Map.groupBy(fit, ({ exchanged }) => exchanged !== undefined).values()];
  return drawSample(drawSample(kinds, 1, random)[0] ?? [], 1, random)[0];
}

export function draftOf(prepared: Prepared, numbers: NewNumbers | undefined, goal: NewGoal | undefined): Draft {
  const { text, formalization, model } = prepared;
  const x = numbers?.x ?? model.figure.x;
  const chosen = new Map([...(numbers?.numbers ?? [])].filter(([given]) => given !== goal?.exchanged));
  const renumbered = rewritingFor(chosen);
  const asked = goal?.rewrite(String(Number(model.goal.formula.at(x).toFixed(3))));
  const question = applyPatches(text, [...renumbered.question, ...(asked?.question ?? [])]);
  const measure = goal?.measure ?? model.goal;
  const key = writtenIn(styleFor(prepared, goal), measure.formula.at(x));
  return {
    text: prepared.keepsText ? text : withRounding(inAgreement(question), key),
    literals: formalization.literals.map((literal, index) => ({
      ...literal,
      text: asked?.literals.get(index) ?? applyPatches(literal.text, renumbered.literals.get(index) ?? []),
    })),
    goal: measure,
    x,
    changes: [...(numbers ? (['numbers'] as const) : []), ...(goal ? (['goal'] as const) : [])],
  };
}

export function withNewNames(draft: Draft, { names }: Prepared, random: () => number): Draft {
  const chosen = newNames(names, draft.text, random);
  if (!chosen) return draft;
  return {
    ...draft,
    text: renamedQuestion(draft.text, chosen),
    literals: draft.literals.map((literal) => ({ ...literal, text: renamedLiteral(literal.text, chosen) })),
    renaming: chosen.points,
    changes: [...draft.changes, 'names'],
  };
}
