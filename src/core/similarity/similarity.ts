import { pairByPlace, translatePoints } from '../compare/align.ts';
import { Incidences, saysNothing } from '../compare/facts.ts';
import { keysAmong, statedIn } from '../compare/stated.ts';
import { parseLiteral } from '../language/parse.ts';
import { type Renaming, renameInLiteral } from '../language/rename.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import { emptyFormalization } from '../problem/formalization.ts';

export type Comparable = Pick<Formalization, 'points' | 'literals'> & Partial<Pick<Formalization, 'lines'>>;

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

export function similarity(candidate: Comparable, reference: Comparable, mode: SimilarityMode): Similarity {
  const whole = (figure: Comparable): Formalization => ({ ...emptyFormalization(), ...figure });
  const named =
    mode === 'aligned'
      ? translated(reference.literals, translatePoints(whole(reference), whole(candidate)))
      : reference.literals;
  const [ours, theirs] =
    mode === 'raw'
      ? [byKey(candidate.literals, rawKey), byKey(named, rawKey)]
      : byCanonicalKey(candidate.literals, named);
  const missing = [...theirs].filter(([key]) => !ours.has(key)).map(([, literal]) => literal);
  const extra = [...ours].filter(([key]) => !theirs.has(key)).map(([, literal]) => literal);
  const shared = ours.size - extra.length;
  const union = ours.size + missing.length;
  return { jaccard: union === 0 ? 1 : shared / union, shared, missing, extra };
}

/** Whether some place has one name here and another there. */
export function namesDiffer(first: Comparable, second: Comparable): boolean {
  return [...pairByPlace(first.points, second.points)].some(([name, other]) => name !== other);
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

export function translated(literals: readonly Literal[], names: Renaming): Literal[] {
  return literals.map((literal) => ({ ...literal, text: renameInLiteral(literal.text, names) }));
}

function rawKey({ text }: Literal): string {
  return text.replace(/\s/g, '');
}

/** An empty key leaves the literal out. */
function byKey(literals: readonly Literal[], keyOf: (literal: Literal) => string): Map<string, Literal> {
  const keyed = new Map<string, Literal>();
  for (const literal of literals) {
    const key = keyOf(literal);
    if (key !== '' && !keyed.has(key)) keyed.set(key, literal);
  }
  return keyed;
}

function byCanonicalKey(ours: Literal[], theirs: Literal[]): [Map<string, Literal>, Map<string, Literal>] {
  const { collinear } = new Incidences([...ours, ...theirs]);
  const keyed = (literals: Literal[]): Map<string, Literal> => {
    const keyOf = keysAmong(statedIn(literals), collinear);
    return byKey(literals, (literal) => {
      const { term, diagnostics } = parseLiteral(literal.text);
      if (term) return saysNothing(term) ? '' : keyOf(term);
      return diagnostics.length > 0 ? `!${rawKey(literal)}` : '';
    });
  };
  return [keyed(ours), keyed(theirs)];
}
