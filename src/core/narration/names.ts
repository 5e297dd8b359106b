import type { Account } from '../audit/account/entries.ts';
import { chunks } from '../common/lists.ts';
import { plainText } from '../language/typeset.ts';
import type { Premise, ProofStep, Statement } from '../solver/verdict.ts';
import { withLinesNamed } from './clauses.ts';
import { isIncidence } from './givens.ts';
import { pointsNamedIn } from './prose.ts';
import type { Scene } from './scene.ts';

// Keeps a proof to the names that its reader has, as far as it can.

/** The words that have a capital and are no names: the article A, and such as "In", "As" and "Find". */
const WORDS = /(?:^|[.?!] )A (?=[a-z]{3})|\b(?:I[nft]|A[snt]|Rt|On|To|By)\b|[A-Z][a-z]{2}/g;

const namesIn = (text: string): string[] =>
  plainText(text)
    .replace(WORDS, ' ')
    .match(/[A-Z]\d?'*/g) ?? [];

/** The names that the picture prints. Beside those, one that the question uses is printed too, or is placed by the question. */
export function namesOn(text: string, { items }: Account): Set<string> {
  const printed = items
    .filter(({ kind, status }) => kind === 'name' && status === 'used')
    .map(({ content }) => content);
  return new Set(printed.length > 0 ? [...printed, ...namesIn(text)] : []);
}

/**
 * Labels name a line by any two of its points. A reader gets the two that the question has for it, or else two that have
 * names, or that the proof needs anyway.
 */
export function withPlainLineNames(
  proof: readonly ProofStep[],
  scene: Scene,
  printed: ReadonlySet<string>,
  { items }: Account,
): ProofStep[] {
  const isOfLines = ({ relation }: Statement): boolean => relation === 'parallel' || relation === 'perpendicular';
  const statements = proof.flatMap(({ conclusion, premises }) => [conclusion, ...premises]);
  const needed = pointsNamedIn(statements.filter((each) => !isOfLines(each) && !isIncidence(each.relation)));
  const renamed = (said: Premise): Premise => {
    if (!isOfLines(said)) return said;
    const clause = items.find(({ kind, literals }) => kind === 'clause' && literals.includes(said.literal ?? -1));
    const preferred = [
      namesIn(clause?.content ?? '').filter((name) => printed.has(name)),
      [...printed],
      needed,
      scene.points.map(({ name }) => name),
    ];
    const rankOf = (name: string): number => preferred.findIndex((names) => names.includes(name));
    const lines = [...chunks(said.points ?? [], 2)].map((ends) => {
      const onStroke = scene.strokeThrough(ends)?.map(({ name }) => name) ?? [];
      const best = [...new Set([...ends, ...onStroke])].sort((a, b) => rankOf(a) - rankOf(b)).slice(0, 2);
      return ends.every((end) => best.includes(end)) ? ends : best;
    });
    return withLinesNamed(said, lines);
  };
  return proof.map((step) => ({ ...step, conclusion: renamed(step.conclusion), premises: step.premises.map(renamed) }));
}

/** An incidence is plain to see, so it is left out if it would bring in a point that has no name. Lettered lines keep their letters. */
export function premisesToTell(proof: readonly ProofStep[], printed: ReadonlySet<string> | undefined): Premise[][] {
  const lettered = proof.map(({ premises }) =>
    premises.map((premise) =>
      premise.stated?.points?.length === 0 ? { ...premise.stated, literal: premise.literal } : premise,
    ),
  );
  const spoken = [
    ...proof.map(({ conclusion }) => conclusion),
    ...lettered.flat().filter(({ relation }) => relation === 'onCircle' || !isIncidence(relation)),
  ];
  const known = new Set([...(printed ?? []), ...pointsNamedIn(spoken)]);
  const isWorthTelling = ({ points = [] }: Premise): boolean => !printed || points.every((point) => known.has(point));
  return lettered.map((premises) => premises.filter(isWorthTelling));
}
