import type { Account } from '../audit/account/entries.ts';
import { chunks, sidesOf, uniqueBy } from '../common/lists.ts';
import type { FigureParts } from '../language/figure-parts.ts';
import { plainText } from '../language/typeset.ts';
import { pointNames } from '../problem/formalization.ts';
import type { Premise, ProofStep, Statement, Verdict } from '../solver/verdict.ts';
import { named, withLinesNamed } from './clauses.ts';
import { givenSentences, isIncidence } from './givens.ts';
import { introduce } from './introductions.ts';
import type { ProblemPage } from './page.ts';
import { asWords, inTurn, listed, type Prose, pointsNamedIn, say } from './prose.ts';
import { Scene } from './scene.ts';
import { remarkOn, sentencesOf } from './steps.ts';

export interface ToldStep {
  number: number;
  sentences: Prose;
  /** Lines of arithmetic, which go beneath the sentences, and a remark that follows them. */
  working: Statement[];
  remark: Prose;
  parts: FigureParts;
}

/** A proof in words. The window, Markdown, LaTeX and `chat` only lay it out. */
export interface ToldProof {
  /** Paragraphs that name the unnamed, and say where the givens come from. */
  opening: Prose[];
  steps: ToldStep[];
  /** Every point that it names. */
  points: string[];
  /** Those of them that neither the page nor the opening identifies. */
  undescribed: string[];
}

export function tell(
  { proof: found, notes }: Pick<Verdict, 'proof'> & Partial<Verdict>,
  page?: ProblemPage,
): ToldProof {
  const account = page?.account;
  const scene = page && account && hasSeenPicture(account) ? new Scene(page.formalization, account) : undefined;
  const printed = page && account && scene ? namesOn(page, account) : undefined;
  const proof = scene && printed ? withPlainLineNames(found, scene, printed) : found;
  const premises = premisesToTell(proof, printed);
  const drawn = new Set<string>();
  const steps = proof.map((step, index): ToldStep => {
    const sentences = sentencesOf(step, premises[index] as Premise[]);
    const lacking =
      scene && step.kind === 'theorem' ? segmentsToDraw(step, pointsNamedIn(sentences), scene, drawn) : [];
    return {
      number: step.number,
      sentences: inTurn([lacking.length > 0 ? say`Draw ${listed(lacking)}.` : [], sentences]),
      working: step.working ?? [],
      remark: remarkOn(step),
      parts: step.parts,
    };
  });
  const letters = proof
    .flatMap((step) => step.letters ?? [])
    .map(({ letter, meaning }) => say`${letter} for the ${asWords(meaning)}`);
  const facts = [
    ...(letters.length > 0 ? [say`Write ${listed(letters)}.`] : []),
    ...(notes ?? []).flatMap(({ kind, message }) => (kind === 'units' ? [[message]] : [])),
    ...givenSentences(premises.flat(), account),
    ...proof.flatMap(({ region }) => (region ? [say`The area that we need is ${region}.`] : [])),
  ];
  const points = [...new Set(pointsNamedIn([...facts.flat(), ...steps.flatMap(({ sentences }) => sentences)]))];
  // A step defines each point that the solver added.
  const own = page && pointNames(page.formalization);
  const { sentences = [], undescribed = [] } =
    scene && printed
      ? introduce(
          points.filter((name) => own?.has(name)),
          scene,
          printed,
        )
      : {};
  return { opening: [inTurn(sentences), inTurn(facts)].filter(({ length }) => length > 0), steps, points, undescribed };
}

const hasSeenPicture = ({ items }: Account): boolean => items.some(({ boxes }) => boxes.length > 0);

/** The names that the picture prints. Beside those, one that the question uses is printed too, or is placed by the question. */
function namesOn({ text }: ProblemPage, { items }: Account): Set<string> {
  const printed = items
    .filter(({ kind, status }) => kind === 'name' && status === 'used')
    .map(({ content }) => content);
  const question = plainText(text).replace(/(?:^|[.?!] )A (?=[a-z]{3})/g, ' ');
  const asked = question.match(/[A-Z](?![a-z]{2})(?!(?<=\bI)[nft]\b|(?<=\bA)[snt]\b|(?<=\bR)t)\d?'*/g) ?? [];
  return new Set(printed.length > 0 ? [...printed, ...asked] : []);
}

/** Labels name a line by any two of its points. A reader gets two that have names, or that the proof needs anyway. */
function withPlainLineNames(proof: readonly ProofStep[], scene: Scene, printed: ReadonlySet<string>): ProofStep[] {
  const isOfLines = ({ relation }: Statement): boolean => relation === 'parallel' || relation === 'perpendicular';
  const statements = proof.flatMap(({ conclusion, premises }) => [conclusion, ...premises]);
  const needed = new Set(pointsNamedIn(statements.filter((each) => !isOfLines(each) && !isIncidence(each.relation))));
  const rankOf = (name: string): number => (printed.has(name) ? 0 : needed.has(name) ? 1 : 2);
  const plainest = (ends: string[]): string[] => {
    const names = scene.strokeThrough(ends)?.map(({ name }) => name) ?? [];
    const best = [...new Set([...ends, ...names])].sort((a, b) => rankOf(a) - rankOf(b)).slice(0, 2);
    return ends.every((end) => best.includes(end)) ? ends : best;
  };
  const renamed = <Said extends Statement>(each: Said): Said =>
    isOfLines(each) ? { ...each, ...withLinesNamed(each, [...chunks(each.points ?? [], 2)].map(plainest)) } : each;
  return proof.map((step) => ({ ...step, conclusion: renamed(step.conclusion), premises: step.premises.map(renamed) }));
}

/** An incidence is plain to see, so it is left out if it would bring in a point that has no name. Lettered lines keep their letters. */
function premisesToTell(proof: readonly ProofStep[], printed: ReadonlySet<string> | undefined): Premise[][] {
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

/** The segments of a step that the picture lacks, and that no earlier step has `drawn`. */
function segmentsToDraw(
  { parts }: ProofStep,
  spoken: readonly string[],
  scene: Scene,
  drawn: Set<string>,
): Statement[] {
  const arms = parts.angles.flatMap((angle) => (angle.length === 3 ? [angle.slice(0, 2), angle.slice(1)] : []));
  const isPlaced = (name: string): boolean =>
    spoken.includes(name) && scene.points.some((point) => point.name === name);
  const lacking = [...parts.segments, ...arms, ...parts.polygons.flatMap(sidesOf)]
    .map((ends) => ends.toSorted())
    .filter((ends) => ends.every(isPlaced) && !scene.strokeThrough(ends) && !drawn.has(`${ends}`));
  for (const ends of lacking) drawn.add(`${ends}`);
  return uniqueBy(lacking, String).map((ends) => named(...ends));
}
