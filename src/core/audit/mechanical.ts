import { pointNamedTwice } from '../language/collapse.ts';
import { parseLiteral } from '../language/parse.ts';
import { pointsIn, renameInLiteral } from '../language/rename.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import { statedIn } from './case.ts';
import { knownPoints, repeats } from './literals.ts';

/** Fixes that take no judgement of the geometry, in the order in which they apply. */
export const MECHANICAL_FIXES = {
  syntax: 'Correct brackets and spelling in malformed literals',
  capitals: 'Write a small letter as the capital that names a point',
  repeats: 'Remove repeated literals',
} as const;

export type MechanicalFix = keyof typeof MECHANICAL_FIXES;
export const MECHANICAL_FIX_NAMES = Object.keys(MECHANICAL_FIXES) as MechanicalFix[];

export interface FixedLiteral {
  fix: MechanicalFix;
  before: string;
  /** Null if it is removed. */
  after: string | null;
}

type Fixer = (formalization: Formalization) => (string | null)[];

const FIXERS: Record<MechanicalFix, Fixer> = {
  syntax: ({ literals }) =>
    literals.map(
      ({ text }) => parseLiteral(text).diagnostics.find(({ severity }) => severity === 'error')?.fix ?? text,
    ),
  capitals(formalization) {
    const known = knownPoints(formalization);
    return formalization.literals.map(({ text }) => {
      const names = pointsIn(text);
      const small = names.filter((name) => !known.has(name) && known.has(name.toUpperCase()));
      const renamed = renameInLiteral(text, new Map(small.map((name) => [name, name.toUpperCase()])));
      // In Line(X, x), the x is no slip for X.
      return statedIn([{ text: renamed }]).some(({ term }) => pointNamedTwice(term)) ? text : renamed;
    });
  },
  repeats({ literals }) {
    const indexed = statedIn(literals.map((literal, index) => ({ ...literal, index })));
    const dropped = new Set(repeats(indexed).map(([, again]) => again.index));
    return literals.map(({ text }, index) => (dropped.has(index) ? null : text));
  },
};

export function fixMechanically(
  formalization: Formalization,
  fixes: readonly MechanicalFix[] = MECHANICAL_FIX_NAMES,
): { content: Formalization; changes: FixedLiteral[] } {
  let content = formalization;
  const changes: FixedLiteral[] = [];
  for (const fix of MECHANICAL_FIX_NAMES.filter((name) => fixes.includes(name))) {
    const fixed = FIXERS[fix](content);
    const literals = content.literals.flatMap((literal, index): Literal[] => {
      const after = fixed[index] ?? null;
      if (after !== literal.text) changes.push({ fix, before: literal.text, after });
      return after === null ? [] : [{ ...literal, text: after }];
    });
    content = { ...content, literals };
  }
  return { content, changes };
}
