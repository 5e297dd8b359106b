import { statedIn } from '../compare/stated.ts';
import { type Edit, literalEdit } from '../editing/edits.ts';
import { pointNamedTwice } from '../language/collapse.ts';
import { parseLiteral } from '../language/parse.ts';
import { pointsIn, renameInLiteral } from '../language/rename.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import { knownPoints, repeats } from './literals.ts';

/** Fixes that take no judgement of the geometry, in the order in which they apply. */
export const MECHANICAL_FIXES = {
  syntax: {
    label: 'Correct brackets and spelling in malformed literals',
    support: 'This is the nearest literal that parses.',
  },
  capitals: {
    label: 'Write a small letter as the capital that names a point',
    support: 'The figure has this name as a capital.',
  },
  repeats: { label: 'Remove repeated literals', support: 'Another literal says the same.' },
} as const;

export type MechanicalFix = keyof typeof MECHANICAL_FIXES;
export const MECHANICAL_FIX_NAMES = Object.keys(MECHANICAL_FIXES) as MechanicalFix[];

export interface FixedLiteral {
  fix: MechanicalFix;
  edit: Edit;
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
      const text = fixed[index] ?? null;
      const fresh = text === null ? undefined : { ...literal, text };
      if (text !== literal.text) changes.push({ fix, edit: literalEdit(literal, fresh) });
      return fresh ? [fresh] : [];
    });
    content = { ...content, literals };
  }
  return { content, changes };
}
