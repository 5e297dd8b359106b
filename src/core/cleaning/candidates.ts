import { fixMechanically, MECHANICAL_FIXES } from '../audit/mechanical.ts';
import { type FigureDifference, figureDifferences, neededEdits, pointsAddedBy } from '../compare/differences.ts';
import { applyChanges, describeEdit, type Edit, literalEdit } from '../editing/edits.ts';
import { pointsIn } from '../language/rename.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { type Formalization, type Keypoint, type Literal, pointNames } from '../problem/formalization.ts';
import { type CleaningCase, type Correction, WEIGHTS } from './case.ts';
import { Evidence } from './evidence.ts';
import { inOurNames, nameCorrections, shiftCorrections } from './names.ts';
import { LABELS, type Reference, referencesOf } from './references.ts';
/** Some corrections that may lead to a proof. */
export interface Candidate {
  /** Of the reference that they follow. */
  family: string;
  corrections: Correction[];
  /** That reference, from which they take the points that the labels lack. */
  source: Formalization;
}

/** The ways in which the labels can follow each reference. */
export class Candidates {
  /** What is corrected in every candidate: mechanical fixes, and the keypoints' names and places. */
  readonly first: Correction[];
  /** The labels after `first`. */
  readonly ours: Formalization;
  readonly references: Reference[];
  readonly #problem: CleaningCase;
  readonly #outright: string[];
  readonly #evidence: Evidence;

  constructor(problem: CleaningCase) {
    const { text, formalization } = problem;
    this.#problem = problem;
    this.#outright = parseText(text);
    const asked = [...new Set(this.#outright.flatMap(pointsIn))];
    const references = referencesOf(problem);
    this.first = [...mechanicalCorrections(formalization), ...shiftCorrections(formalization, problem)];
    this.first.push(...nameCorrections(applyChanges(formalization, this.first), references, asked));
    this.ours = applyChanges(formalization, this.first);
    this.references = references.map((reference) => inOurNames(this.ours, reference, asked));
    this.#evidence = new Evidence(this.ours, this.references);
  }

  /** From the candidate that keeps most of the labels to the one that keeps none. */
  following(reference: Reference): Candidate[] {
    const source = preformalize(this.#problem.text, { ...reference.figure, tints: this.#problem.reading?.tints });
    const all = this.#evidence.towards(reference);
    // What a reference merely lacks may still be there, so it is kept at first.
    const adding = all.filter(
      ({ edits, margin }) =>
        margin > 0 || edits.some(({ kind }) => ['add', 'replace', 'line', 'circle'].includes(kind)),
    );
    const support = `The labels are too far from ${reference.name} to be mended one by one, so they are replaced whole.`;
    const whole = { edits: editsToCopy(this.ours, source), support, margin: -WEIGHTS.labels };
    const { name, family, figure } = reference;
    const asked = figure.literals.some(({ origin }) => origin === 'text')
      ? this.#evidence.towardsQuestion(figure.literals, [], this.#problem.text, name)
      : [];
    const withItsQuestion = asked.length > 0 ? [{ family, source: figure, corrections: [...all, ...asked] }] : [];
    return [
      ...this.#withQuestion(family, source, [adding, all]),
      ...withItsQuestion,
      { family, source, corrections: [whole] },
    ];
  }

  /** With no evidence but the keypoints and the question. */
  own(): Candidate[] {
    return this.#withQuestion(LABELS, preformalize(this.#problem.text, this.ours), [this.#evidence.refuted(), []]);
  }

  /** The candidate's corrections after `first`, with the points that they need. */
  completed({ corrections, source }: Candidate): Correction[] {
    const edits = corrections.flatMap((each) => each.edits);
    const placedIn = (own: Edit[]): Keypoint[] => own.flatMap((edit) => (edit.kind === 'place' ? edit.place : []));
    const needed = neededEdits(edits, [...this.ours.points, ...placedIn(edits)], source);
    if (needed.length === 0) return corrections;
    const made = new Set(edits.map((edit) => describeEdit(edit.kind === 'replace' ? { ...edit, kind: 'add' } : edit)));
    const isNew = (name: string): boolean => placedIn(needed).some((point) => point.name === name);
    const needing = corrections.filter((each) => each.edits.flatMap(pointsAddedBy).some(isNew));
    const points = {
      edits: needed.filter((edit) => !made.has(describeEdit(edit))),
      support: 'The other changes need it.',
      margin: Math.max(...needing.map(({ margin }) => margin)),
    };
    return [points, ...corrections];
  }

  /** With the question as the text parser reads it, with only what that adds, and as the labels have it. */
  #withQuestion(family: string, source: Formalization, diagrams: Correction[][]): Candidate[] {
    const question = this.#evidence.towardsQuestion(source.literals, this.#outright, this.#problem.text);
    const additions = question.filter(({ edits: [edit] }) => edit?.kind === 'add' && !edit.add.text.startsWith('Find'));
    return diagrams.flatMap((diagram) =>
      [question, additions, []].map((asked) => ({ family, source, corrections: [...diagram, ...asked] })),
    );
  }
}

export function mechanicalCorrections(formalization: Formalization): Correction[] {
  return fixMechanically(formalization).changes.map(({ fix, edit }) => ({
    edits: [edit],
    support: MECHANICAL_FIXES[fix].support,
    margin: 1,
  }));
}

/** Makes ours a copy of theirs. Literals are compared as written, so that none stays for saying nearly the same. */
function editsToCopy(ours: Formalization, theirs: Formalization): Edit[] {
  const written = ({ text, origin }: Literal): string => `${origin} ${text.replace(/\s/g, '')}`;
  const lacking = ({ literals }: Formalization, other: Formalization): Literal[] =>
    literals.filter((literal) => !other.literals.some((each) => written(each) === written(literal)));
  const names = pointNames(theirs);
  // A deleted keypoint takes its lines with it, and a circle that we have keeps its radius.
  const isNeeded = ({ edit, ours: own }: FigureDifference): boolean =>
    edit.kind === 'erase' ? edit.erase.every((end) => names.has(end)) : edit.kind !== 'circle' || !own;
  return [
    ...lacking(ours, theirs).map((literal) => literalEdit(literal, undefined)),
    ...figureDifferences(ours, theirs).flatMap((difference) => (isNeeded(difference) ? difference.edit : [])),
    ...lacking(theirs, ours).map((literal) => literalEdit(undefined, literal)),
  ];
}
