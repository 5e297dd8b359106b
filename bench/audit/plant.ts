import type { AuditCase } from '../../src/core/audit/case.ts';
import { drawSample } from '../../src/core/common/random.ts';
import { keysAmong, type Stated, statedIn } from '../../src/core/compare/stated.ts';
import { goldValue, isSameValue } from '../../src/core/grading/value.ts';
import { pointNamedTwice } from '../../src/core/language/collapse.ts';
import { applyPatches, replacing } from '../../src/core/language/fault.ts';
import { parseLiteral } from '../../src/core/language/parse.ts';
import { atomsOf, isGoal } from '../../src/core/language/term.ts';
import { choiceLetter } from '../../src/core/problem/fields.ts';

export const ERROR_SORTS = ['wrong key', 'changed number', 'swapped point', 'dropped literal'] as const;
export type ErrorSort = (typeof ERROR_SORTS)[number];

export interface Planted {
  sort: ErrorSort;
  problem: AuditCase;
}

/** One random error: first its sort, evenly among those that the problem allows, then the given, then the change. */
export function plantError(problem: AuditCase, usedLiterals: readonly number[], random: () => number): Planted {
  const { formalization, key } = problem;
  const pick = <Item>(items: readonly Item[]): Item => drawSample(items, 1, random)[0] as Item;
  const stated = statedIn(formalization.literals.map((literal, index) => ({ ...literal, index })));
  const givens = stated.filter(({ index, term }) => usedLiterals.includes(index) && !isGoal(term));
  const rewritten = (change: (given: Stated) => (string | null)[]): AuditCase[][] =>
    givens.map((given) =>
      change(given).map((text) => {
        const literals = formalization.literals.toSpliced(
          given.index,
          1,
          ...(text === null ? [] : [{ text, origin: given.origin }]),
        );
        return { ...problem, formalization: { ...formalization, literals } };
      }),
    );
  const otherKeys = [...key.choices.keys()]
    .filter((index) => !isSameValue(key.choiceValues[index] ?? null, goldValue(key)))
    .map((index) => ({ ...problem, key: { ...key, answer: choiceLetter(index), value: null } }));
  const names = formalization.points.map(({ name }) => name);
  const options: Record<ErrorSort, AuditCase[][]> = {
    'wrong key': [otherKeys],
    'changed number': rewritten(withOtherDigit),
    'swapped point': rewritten((given) => withOtherPoint(given, names, stated)),
    'dropped literal': rewritten(() => [null]),
  };
  const possible = (sort: ErrorSort): AuditCase[][] => options[sort].filter((changes) => changes.length > 0);
  const sort = pick(ERROR_SORTS.filter((each) => possible(each).length > 0));
  return { sort, problem: pick(pick(possible(sort))) };
}

export function withOtherDigit({ text, term }: Stated): string[] {
  return atomsOf(term, 'number').flatMap(({ name, span }) =>
    [...name]
      .flatMap((old, at) =>
        old === '.' ? [] : [...'0123456789'].map((digit) => name.slice(0, at) + digit + name.slice(at + 1)),
      )
      .filter((changed) => changed !== name && Number(changed) > 0 && !/^0\d/.test(changed))
      .map((changed) => applyPatches(text, [replacing(span, changed)])),
  );
}

/** Not where it says the same, as another point of one ray does, or gives itself away, as `Line(A,A)` does. */
function withOtherPoint({ text, term }: Stated, names: readonly string[], stated: readonly Stated[]): string[] {
  const keyOf = keysAmong(stated);
  return atomsOf(term, 'point')
    .flatMap(({ span }) => names.map((name) => applyPatches(text, [replacing(span, name)])))
    .filter((changed) => {
      const after = parseLiteral(changed).term;
      return after !== null && keyOf(after) !== keyOf(term) && !pointNamedTwice(after);
    });
}
