import { lacksSupport } from '../audit/account/entries.ts';
import { MERE_MENTIONS } from '../audit/account/question.ts';
import { DrawnFigure } from '../audit/drawn-figure.ts';
import { refutationOf } from '../audit/picture.ts';
import { uniqueBy } from '../common/lists.ts';
import { figureDifferences, type LiteralDifference, literalDifferences, neededEdits } from '../compare/differences.ts';
import { areInConflict, areRivals, type Fact, Facts, Incidences } from '../compare/facts.ts';
import { isMalformed } from '../compare/stated.ts';
import { describeEdit, type Edit, literalEdit } from '../editing/edits.ts';
import { hasOpening, isGoal } from '../language/term.ts';
import { namesAskedIn, parseText } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import type { Correction } from './case.ts';
import type { Mending } from './mending.ts';
import { inOurNames, type Reference } from './references.ts';
import { isArcTakenForAngle } from './trust.ts';

/** Corrections that may lead to a proof. */
export interface Candidate {
  /** Of the reference that they follow. */
  family: string;
  corrections: Correction[];
  /** That reference in our names, from which they take the points that the labels lack. */
  source: Formalization;
}

/**
 * The ways in which the labels can follow a reference, from the one that keeps most of them. A literal that a person
 * wrote and the page supports is kept in all.
 */
export function waysToFollow(mending: Mending, reference: Reference): Candidate[] {
  const { problem, figure: ours, account } = mending;
  const { name, family } = reference;
  const theirs = inOurNames(ours, reference, namesAskedIn(problem.text));
  const parsed = preformalize(problem.text, { ...theirs, tints: problem.reading?.tints });
  const drafted = new Set(mending.drafted);
  const mayGo = ({ index, text, term }: Fact): boolean =>
    lacksSupport(account.supports[index]) || drafted.has(text) || hasOpening(term);
  // The account lets a value label any part near it, and lets vague words mean any figure.
  const outright = parseText(problem.text);
  const isVague = outright.some((text) => text.includes('$'));
  const mayGiveWay = ({ origin, value }: Fact): boolean =>
    origin === 'text' ? isVague && !value : value !== undefined;
  const points = uniqueBy([...ours.points, ...parsed.points], (point) => point.name);
  const drawn = new DrawnFigure({ formalization: { ...ours, points, lines: [...ours.lines, ...theirs.lines] } });
  // Circles are not pooled, so that an arc differs from an angle at a point that only the labels take for its centre.
  const incidences = new Incidences(
    [...ours.literals, ...theirs.literals],
    (term) => term.name === 'PointLiesOnLine' && !refutationOf(drawn, term),
  );
  const facts = new Facts(ours.literals, incidences);
  const differences = ({ literals }: Formalization, origin: Literal['origin']): LiteralDifference[] =>
    literalDifferences(facts, new Facts(literals, incidences), {
      ours: (fact) => fact.origin === origin && (mayGo(fact) || mayGiveWay(fact)) && !MERE_MENTIONS.has(fact.term.name),
      theirs: (fact) => fact.origin === origin && (!hasOpening(fact.term) || isGoal(fact.term)),
      canReplace: (old, fresh) =>
        areRivals(old, fresh) && !isArcTakenForAngle(old.term, fresh.term) && (mayGo(old) || old.value === fresh.value),
    }).filter(({ ours: old, theirs: fresh }) =>
      fresh ? old || !facts.all.some((own) => areInConflict(own, fresh)) : mayGo(old as Fact),
    );
  const worded = (own: LiteralDifference[], reader: string): Correction[] =>
    own.map(({ edit, theirs: fresh }) => correction(edit, `${fresh ? 'Read so' : 'Not read'} by ${reader}`));

  const malformed = ours.literals
    .filter(isMalformed)
    .map((old) => correction(literalEdit(old, undefined), 'It does not parse'));
  const diagram = differences(theirs, 'diagram');
  const strokes = strokesOf(ours, theirs, incidences).map((edit) => correction(edit, `Seen by ${name}`));
  const adding = [
    ...worded(
      diagram.filter((each) => each.theirs),
      name,
    ),
    ...strokes,
  ];
  const all = [...worded(diagram, name), ...strokes, ...malformed];
  const question = worded(differences(parsed, 'text'), 'the text parser');
  const ways = [adding, all]
    .flatMap((own) => [[...own, ...question], own])
    .map((corrections) => ({ family, corrections, source: parsed }));
  if (!theirs.literals.some(({ origin }) => origin === 'text')) return ways;
  return [...ways, { family, source: theirs, corrections: [...all, ...worded(differences(theirs, 'text'), name)] }];
}

function correction(edit: Edit, evidence: string): Correction {
  return { edits: [edit], support: `${evidence}, and the proof needs the change.`, isSure: false };
}

/** A line counts as drawn where a longer one covers it. */
function strokesOf(ours: Formalization, theirs: Formalization, { collinear }: Incidences): Edit[] {
  const isCovered = (ends: readonly string[]): boolean =>
    ours.lines.some(([a, b]) => ends.every((end) => end === a || end === b || collinear.isBetween(end, a, b)));
  return figureDifferences(ours, theirs)
    .filter(({ edit, ours: own }) => (edit.kind === 'line' ? !isCovered(edit.line) : edit.kind === 'circle' && !own))
    .map(({ edit }) => edit);
}

/** The labels after the candidate's corrections, with the points that those need. */
export function followed(mending: Mending, { corrections, source }: Candidate): Mending {
  const edits = corrections.flatMap((each) => each.edits);
  const made = new Set(edits.map((edit) => describeEdit(edit.kind === 'replace' ? { ...edit, kind: 'add' } : edit)));
  const needed = neededEdits(edits, mending.figure.points, source).filter((edit) => !made.has(describeEdit(edit)));
  const points = needed.length > 0 ? [{ edits: needed, support: 'The other changes need it.', isSure: false }] : [];
  return mending.with([...points, ...corrections]);
}
