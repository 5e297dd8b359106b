import type { Account, SupportKind } from '../audit/account/entries.ts';
import { chunks } from '../common/lists.ts';
import { printMath } from '../language/math.ts';
import { parseLiteral } from '../language/parse.ts';
import { pointNamesIn } from '../language/term.ts';
import { plainText } from '../language/typeset.ts';
import type { Premise, ProofStep, Statement } from '../solver/verdict.ts';
import { isIncidence, isOnLine, withLinesNamed } from './clauses.ts';
import type { ProblemPage } from './page.ts';
import { pointsNamedIn } from './prose.ts';
import { Scene } from './scene.ts';

// Keeps a proof to the names that its reader has, as far as it can.

/** The words that have a capital and are no names: the article A, and such as "In", "As" and "Find". */
const WORDS = /(?:^|[.?!] )A (?=[a-z]{3})|\b(?:I[nft]|A[snt]|Rt|On|To|By)\b|[A-Z][a-z]{2}/g;

const namesIn = (text: string): string[] =>
  plainText(text)
    .replace(WORDS, ' ')
    .match(/[A-Z]\d?'*/g) ?? [];

/** A page whose picture has been read. */
export interface Sight extends ProblemPage {
  account: Account;
  scene: Scene;
  /** The names that the picture prints. Beside those, one that the question uses is printed too, or is placed by the question. */
  printed: ReadonlySet<string>;
}

export function sightOf(page: ProblemPage | undefined): Sight | undefined {
  const account = page?.account;
  if (!page || !account?.items.some(({ boxes }) => boxes.length > 0)) return undefined;
  const names = account.items
    .filter(({ kind, status }) => kind === 'name' && status === 'used')
    .map(({ content }) => content);
  const printed = new Set(names.length > 0 ? [...names, ...namesIn(page.text)] : []);
  return { ...page, account, scene: new Scene(page.formalization, account), printed };
}

/** Two lines that a question relates, as in "AB ⊥ CD" or "AB is parallel to CD". */
const RELATED_LINES = /\b([A-Z]{2}) ?(?:[⊥∥]|(?:is )?(?:parallel|perpendicular)(?: to)?) ?([A-Z]{2})\b/g;

/** Parallels that a question calls by their letters, as in "p ∥ q". */
const LETTERED_PARALLELS = /\b([a-z]) (?:∥|parallel) ([a-z])\b/;

const MARKED_PARALLELS = 'the two marked lines are parallel';

/**
 * Labels name a line by any two of its points. A reader gets the two that the question has for it, or else two that have
 * names, or that the proof needs anyway. A marked right angle is told of its whole lines, so that it covers the angles beside it.
 */
export function withPlainLineNames(
  proof: readonly ProofStep[],
  { text, formalization, scene, printed, account: { supports } }: Sight,
): ProofStep[] {
  const isOfLines = ({ relation }: Statement): boolean => relation === 'parallel' || relation === 'perpendicular';
  const statements = proof.flatMap(({ conclusion, premises }) => [conclusion, ...premises]);
  const needed = pointsNamedIn(statements.filter((each) => !isOfLines(each) && !isIncidence(each.relation)));
  const rankOf = (name: string): number => (printed.has(name) ? 0 : needed.includes(name) ? 1 : 2);
  const isAtHand = (name: string): boolean => rankOf(name) < 2;
  const inQuestion = [...plainText(text).matchAll(RELATED_LINES)].map(([, ...pair]) => pair.map((line) => [...line]));
  const hasOneParallel = formalization.literals.filter((each) => each.text.startsWith('Parallel(')).length === 1;
  const [, one, other] = LETTERED_PARALLELS.exec(plainText(text)) ?? [];
  const wordsForParallels: Partial<Record<SupportKind, Statement>> = {
    printed: { text: MARKED_PARALLELS, latex: `\\text{${MARKED_PARALLELS}}` },
    stated: one ? { text: `${one} ∥ ${other}`, latex: `${one} \\parallel ${other}` } : undefined,
  };

  const renamed = (said: Premise): Premise => {
    if (!isOfLines(said)) return said;
    const own = [...chunks(said.points ?? [], 2)];
    const strokes = own.map((ends) => scene.strokeThrough(ends)?.map(({ name }) => name) ?? ends);
    const source = supports[said.literal ?? -1]?.kind;
    const liesOn = (line: string[], stroke: string[]): boolean => line.every((name) => stroke.includes(name));
    const asked = inQuestion.find((pair) => strokes.every((stroke) => pair.some((line) => liesOn(line, stroke))));
    if (asked && source === 'stated' && asked.flat().every(isAtHand)) return withLinesNamed(said, asked);

    const isWhole = said.relation === 'perpendicular' && (source === 'printed' || said.stated !== undefined);
    const lines = own.map((ends, index) => {
      const stroke = strokes[index] as string[];
      const usable = stroke.filter(isAtHand);
      const best =
        isWhole && usable.length > 1
          ? usable.toSpliced(1, usable.length - 2)
          : [...new Set([...ends, ...stroke])].sort((a, b) => rankOf(a) - rankOf(b)).slice(0, 2);
      return liesOn(ends, best) ? ends : best;
    });
    const isOnlyPair = said.relation === 'parallel' && hasOneParallel && !said.stated;
    const withoutPoints = isOnlyPair && source && wordsForParallels[source];
    return withoutPoints && (source === 'stated' || !lines.flat().every(isAtHand))
      ? { ...said, ...withoutPoints, points: [] }
      : withLinesNamed(said, lines);
  };
  return proof.map((step) => ({ ...step, conclusion: renamed(step.conclusion), premises: step.premises.map(renamed) }));
}

/** That the centre and the ends of a stated diameter lie where they do is credited to the question, and not to the picture. */
export function withStatedDiameters(
  premises: readonly Premise[],
  { formalization, account: { supports } }: Sight,
): Premise[] {
  const diameters = formalization.literals.flatMap(({ text }, literal) => {
    const term = supports[literal]?.kind === 'stated' ? parseLiteral(text).term : undefined;
    if (term?.name !== 'IsDiameterOf') return [];
    const points = pointNamesIn(term);
    const isAmong = (premise: Premise): boolean => premise.points?.every((each) => points.includes(each)) ?? false;
    const isUsed = premises.some((premise) => isOnLine(premise) && isAmong(premise));
    return isUsed ? [{ literal, stated: { ...printMath(term), points }, isAmong }] : [];
  });
  return premises.map((premise) => {
    const diameter = isIncidence(premise.relation) && diameters.find(({ isAmong }) => isAmong(premise));
    return diameter ? { ...premise, literal: diameter.literal, stated: diameter.stated } : premise;
  });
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
