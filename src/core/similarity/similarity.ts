import { Canonicalizer } from '../language/canonical.ts';
import { Collinearity } from '../language/collinear.ts';
import { parseLiteral } from '../language/parse.ts';
import { type Renaming, renameInLiteral, renameInTerm } from '../language/rename.ts';
import type { Call } from '../language/term.ts';
import { isCall } from '../language/term.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import type { Comparable } from './align.ts';
import { namesDiffer, translatePoints } from './align.ts';

export const SIMILARITY_MODES = ['raw', 'canonical', 'aligned'] as const;
export type SimilarityMode = (typeof SIMILARITY_MODES)[number];

export interface Similarity {
  jaccard: number;
  shared: number;
  /** In the reference only. When aligned, they use the candidate's point names. */
  missing: Literal[];
  /** In the candidate only. */
  extra: Literal[];
}

const NO_RENAMING: Renaming = new Map();

export function similarity(candidate: Comparable, reference: Comparable, mode: SimilarityMode): Similarity {
  const renaming = mode === 'aligned' ? translatePoints(reference, candidate) : NO_RENAMING;
  const [ours, theirs] =
    mode === 'raw'
      ? [byKey(candidate.literals, rawKey), byKey(reference.literals, rawKey)]
      : byCanonicalKey(candidate.literals, reference.literals, renaming);
  const missing = [...theirs].filter(([key]) => !ours.has(key)).map(([, literal]) => literal);
  const extra = [...ours].filter(([key]) => !theirs.has(key)).map(([, literal]) => literal);
  const shared = ours.size - extra.length;
  const union = ours.size + missing.length;
  return {
    jaccard: union === 0 ? 1 : shared / union,
    shared,
    missing: missing.map((literal) => ({ ...literal, text: renameInLiteral(literal.text, renaming) })),
    extra,
  };
}

/** Names compare only where both sides give them to the same places. */
export function usualMode(candidate: Comparable, reference: Comparable): SimilarityMode {
  return namesDiffer(candidate, reference) ? 'aligned' : 'canonical';
}

/** Puts another formalization of the same source file into ours' frame, after all our points were dragged at once. */
export function inFrameOf(ours: Formalization, source: Formalization): Formalization {
  const [dx, dy] = [ours.offset[0] - source.offset[0], ours.offset[1] - source.offset[1]];
  if (dx === 0 && dy === 0) return source;
  return {
    ...source,
    offset: ours.offset,
    points: source.points.map(({ name, x, y }) => ({ name, x: x + dx, y: y + dy })),
  };
}

function rawKey({ text }: Literal): string {
  return text.replace(/\s/g, '');
}

/** An empty key leaves the literal out. */
function byKey(literals: readonly Literal[], keyOf: (literal: Literal, index: number) => string): Map<string, Literal> {
  const keyed = new Map<string, Literal>();
  literals.forEach((literal, index) => {
    const key = keyOf(literal, index);
    if (key !== '' && !keyed.has(key)) keyed.set(key, literal);
  });
  return keyed;
}

function byCanonicalKey(
  ours: Literal[],
  theirs: Literal[],
  renaming: Renaming,
): [Map<string, Literal>, Map<string, Literal>] {
  const ourTerms = ours.map(({ text }) => parseLiteral(text).term);
  const theirTerms = theirs
    .map(({ text }) => parseLiteral(text).term)
    .map((term) => term && renameInTerm(term, renaming));
  // Both sides' collinear points count, so that one missing PointLiesOnLine is one difference and not many.
  const collinear = new Collinearity([...ourTerms, ...theirTerms].filter((term) => term !== null));
  const keyed = (literals: Literal[], terms: (Call | null)[]): Map<string, Literal> => {
    const canonical = new Canonicalizer(
      terms.filter((term) => term !== null),
      collinear,
    );
    return byKey(literals, (literal, index) => {
      const term = terms[index];
      if (term) return isCall(term, 'Line', 'Point', 'Counterclockwise') ? '' : canonical.keyOf(term);
      return parseLiteral(literal.text).diagnostics.length > 0 ? `!${rawKey(literal)}` : '';
    });
  };
  return [keyed(ours, ourTerms), keyed(theirs, theirTerms)];
}
