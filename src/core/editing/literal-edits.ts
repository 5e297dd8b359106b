import type { Formalization, Literal } from '../problem/formalization.ts';

export function addLiterals(formalization: Formalization, added: readonly Literal[]): Formalization {
  return { ...formalization, literals: [...formalization.literals, ...added] };
}

/** White space does not count, and repeats go too. */
export function removeLiterals(formalization: Formalization, texts: readonly string[]): Formalization {
  const bare = (text: string): string => text.replace(/\s/g, '');
  const removed = new Set(texts.map(bare));
  return { ...formalization, literals: formalization.literals.filter(({ text }) => !removed.has(bare(text))) };
}

/** Replaces the literals of one origin. They keep their places among the others, so an export's order holds. */
export function setLiterals(
  formalization: Formalization,
  origin: Literal['origin'],
  texts: readonly string[],
): Formalization {
  const fresh = texts.map((text) => ({ text, origin }));
  const last = formalization.literals.findLastIndex((literal) => literal.origin === origin);
  const literals = formalization.literals.flatMap((literal, index) =>
    literal.origin === origin ? fresh.splice(0, index === last ? fresh.length : 1) : [literal],
  );
  return { ...formalization, literals: [...literals, ...fresh] };
}

export function switchOrigin(formalization: Formalization, index: number): Formalization {
  const literals = formalization.literals.map(
    (literal, at): Literal =>
      at === index ? { ...literal, origin: literal.origin === 'text' ? 'diagram' : 'text' } : literal,
  );
  return { ...formalization, literals };
}
