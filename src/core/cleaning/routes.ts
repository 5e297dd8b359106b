import { fixMechanically, MECHANICAL_FIXES } from '../audit/mechanical.ts';
import { uniqueBy } from '../common/lists.ts';
import { describeEdit, type Edit } from '../editing/edits.ts';
import { distance } from '../geometry/plane.ts';
import { pointsIn } from '../language/rename.ts';
import { parseText } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { type Formalization, type Keypoint, type Literal, pointNames } from '../problem/formalization.ts';
import { type CleaningCase, type Correction, corrected, WEIGHTS } from './case.ts';
import { Evidence } from './evidence.ts';
import { inOurNames, nameCorrections, shiftCorrections } from './names.ts';
import { LABELS, type Witness, witnessesOf } from './witnesses.ts';
/** Some corrections that may lead to a proof. */
export interface Route {
  /** Of the reading that they follow. */
  family: string;
  corrections: Correction[];
  /** That reading, from which they take the points that the labels lack. */
  source: Formalization;
}

/** The ways in which the labels can follow each other reading of a problem. */
export class Routes {
  /** What is corrected on every route: mechanical fixes, and the keypoints' names and places. */
  readonly first: Correction[];
  /** The labels after `first`. */
  readonly ours: Formalization;
  readonly witnesses: Witness[];
  readonly #problem: CleaningCase;
  readonly #outright: string[];
  readonly #evidence: Evidence;

  constructor(problem: CleaningCase) {
    const { text, formalization } = problem;
    this.#problem = problem;
    this.#outright = parseText(text);
    const asked = [...new Set(this.#outright.flatMap(pointsIn))];
    const witnesses = witnessesOf(problem);
    this.first = [...mechanicalCorrections(formalization), ...shiftCorrections(formalization, problem)];
    this.first.push(...nameCorrections(corrected(formalization, this.first), witnesses, asked));
    this.ours = corrected(formalization, this.first);
    this.witnesses = witnesses.map((witness) => inOurNames(this.ours, witness, asked));
    this.#evidence = new Evidence(this.ours, this.witnesses);
  }

  /** From the route that keeps most of the labels to the one that keeps none. */
  following(witness: Witness): Route[] {
    const source = preformalize(this.#problem.text, { ...witness.figure, tints: this.#problem.reading?.tints });
    const all = this.#evidence.towards(witness);
    // What a reading merely lacks may still be there, so it is kept at first.
    const adding = all.filter(
      ({ edits, margin }) => margin > 0 || edits.some(({ add, line, circle }) => add ?? line ?? circle),
    );
    const support = `The labels are too far from ${witness.name} to be mended one by one, so its reading takes their place.`;
    const whole = { edits: editsBetween(this.ours, source), support, margin: -WEIGHTS.labels };
    const { name, family, figure } = witness;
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
  own(): Route[] {
    return this.#withQuestion(LABELS, preformalize(this.#problem.text, this.ours), [this.#evidence.refuted(), []]);
  }

  /** The route's corrections after `first`, with the points that they need. */
  completed({ corrections, source }: Route): Correction[] {
    return withNeededPoints(this.ours, corrections, source);
  }

  /** With the question as the text parser reads it, with only what that adds, and as the labels have it. */
  #withQuestion(family: string, source: Formalization, diagrams: Correction[][]): Route[] {
    const question = this.#evidence.towardsQuestion(source.literals, this.#outright, this.#problem.text);
    const additions = question.filter(
      ({ edits: [edit] }) => edit?.add && !edit.remove && !edit.add.text.startsWith('Find'),
    );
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

/** Makes one formalization say just what another says, in the same names. */
function editsBetween(from: Formalization, to: Formalization): Edit[] {
  const lacking = <Item>(items: Item[], others: Item[], keyOf: (item: Item) => unknown): Item[] => {
    const keys = new Set(others.map(keyOf));
    return items.filter((item) => !keys.has(keyOf(item)));
  };
  const [ofLine, ofLiteral] = [
    (ends: string[]): string => `${ends.toSorted()}`,
    ({ text, origin }: Literal): string => `${origin} ${text.replace(/\s/g, '')}`,
  ];
  const isMoved = (point: Keypoint): boolean =>
    !from.points.some((old) => old.name === point.name && distance(old, point) < 3);
  return [
    ...lacking(from.literals, to.literals, ofLiteral).map((remove) => ({ remove })),
    ...lacking(from.lines, to.lines, ofLine)
      .filter((ends) => ends.every((end) => pointNames(to).has(end)))
      .map((erase) => ({ erase })),
    ...[...pointNames({ ...from, literals: [] })]
      .filter((name) => !pointNames(to).has(name))
      .map((unplace) => ({ unplace })),
    ...to.points.filter(isMoved).map((place) => ({ place })),
    ...lacking(to.lines, from.lines, ofLine).map((line) => ({ line })),
    ...lacking(to.circles, from.circles, ({ center }) => center).map((circle) => ({ circle })),
    ...lacking(to.literals, from.literals, ofLiteral).map((add) => ({ add })),
  ];
}

/** A point that a correction names and we lack comes along, with its strokes and incidences. */
function withNeededPoints(ours: Formalization, corrections: Correction[], source: Formalization): Correction[] {
  const namesIn = ({ add, line, circle }: Edit): string[] => [
    ...(add ? pointsIn(add.text) : []),
    ...(line ?? []),
    ...(circle ? [circle.center] : []),
  ];
  const edits = corrections.flatMap((each) => each.edits);
  const named = new Set(edits.flatMap(namesIn));
  const placed = new Set([...ours.points, ...edits.flatMap(({ place }) => place ?? [])].map(({ name }) => name));
  const needed = uniqueBy(source.points, ({ name }) => name).filter(({ name }) => !placed.has(name) && named.has(name));
  if (needed.length === 0) return corrections;
  const made = new Set(edits.map((edit) => describeEdit({ ...edit, remove: undefined })));
  const isNew = (name: string): boolean => needed.some((point) => point.name === name);
  const along = [
    ...source.lines.map((line): Edit => ({ line })),
    ...source.circles.map((circle): Edit => ({ circle })),
    ...source.literals.filter(({ text }) => text.startsWith('PointLiesOn')).map((add): Edit => ({ add })),
  ].filter(
    (edit) =>
      namesIn(edit).some(isNew) &&
      namesIn(edit).every((name) => isNew(name) || placed.has(name)) &&
      !made.has(describeEdit(edit)),
  );
  const margin = Math.max(
    ...corrections.filter((each) => each.edits.flatMap(namesIn).some(isNew)).map((each) => each.margin),
  );
  return [
    { edits: [...needed.map((place) => ({ place })), ...along], support: 'The other changes need it.', margin },
    ...corrections,
  ];
}
