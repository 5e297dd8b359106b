import { sidesOf, uniqueBy } from '../common/lists.ts';
import type { FigureParts } from '../language/figure-parts.ts';
import { pointNames } from '../problem/formalization.ts';
import { slantedDistance } from '../solver/theorems/distances.ts';
import type { Premise, ProofStep, Statement, Verdict } from '../solver/verdict.ts';
import { withPlainAngleNames } from './angle-names.ts';
import { named } from './clauses.ts';
import { givenSentences } from './givens.ts';
import { introduce } from './introductions.ts';
import { premisesToTell, sightOf, withPlainLineNames, withStatedDiameters } from './names.ts';
import type { ProblemPage } from './page.ts';
import { asWords, inTurn, listed, type Prose, pointsNamedIn, say } from './prose.ts';
import type { Scene } from './scene.ts';
import { isWholeLiteral, remarkOn, sentencesOf } from './steps.ts';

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
  const sight = sightOf(page);
  const { scene, printed } = sight ?? {};
  const proof = (sight ? withPlainLineNames(withPlainAngleNames(found, sight), sight) : found).map(withoutIdleTriangle);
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
  const letters = uniqueBy(
    proof.flatMap((step) => step.letters ?? []),
    ({ letter }) => letter.text,
  ).map(({ letter, meaning }) => say`${letter} for the ${asWords(meaning)}`);
  const givens = premises.flat().filter((premise) => !isWholeLiteral(premise));
  const facts = [
    ...(letters.length > 0 ? [say`Write ${listed(letters)}.`] : []),
    ...(notes ?? []).flatMap(({ kind, message }) => (kind === 'units' ? [[message]] : [])),
    ...givenSentences(sight ? withStatedDiameters(givens, sight) : givens, page?.account),
    ...proof.flatMap(({ region }) => (region ? [say`The area that we need is ${region}.`] : [])),
  ];
  const points = [...new Set(pointsNamedIn([...facts.flat(), ...steps.flatMap(({ sentences }) => sentences)]))];
  // A step defines each point that the solver added.
  const labelled = page && pointNames(page.formalization);
  const own = points.filter((name) => labelled?.has(name));
  const { sentences = [], undescribed = [] } = sight ? introduce(own, sight.scene, sight.printed) : {};
  return { opening: [inTurn(sentences), inTurn(facts)].filter(({ length }) => length > 0), steps, points, undescribed };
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

/** This step's triangle only says that the angle is not flat. A reader would take it for the right triangle of the sine. */
function withoutIdleTriangle(step: ProofStep): ProofStep {
  if (step.theorem !== slantedDistance.name) return step;
  return { ...step, premises: [], parts: { ...step.parts, polygons: [] } };
}
