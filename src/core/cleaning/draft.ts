import { lacksSupport } from '../audit/account/entries.ts';
import { DrawnFigure } from '../audit/drawn-figure.ts';
import { refutationOf } from '../audit/picture.ts';
import { figureDifferences, type LiteralDifference, literalDifferences } from '../compare/differences.ts';
import { type Fact, Facts, Incidences, isIncidence } from '../compare/facts.ts';
import { isMalformed } from '../compare/stated.ts';
import { literalEdit } from '../editing/edits.ts';
import { hasOpening, pointNamesIn } from '../language/term.ts';
import { namesAskedIn } from '../parsers/text/parse-text.ts';
import { preformalize } from '../parsers/text/preformalize.ts';
import { type Formalization, type Keypoint, type Literal, pointNames } from '../problem/formalization.ts';
import { withDetected } from '../vision/fill.ts';
import type { Mending } from './mending.ts';
import { inOurNames, type Reference } from './references.ts';

/** Labels without keypoints start from what Detect would fill in: places for their points, or a whole draft. */
export function withDraft(mending: Mending): Mending {
  const { figure, problem } = mending;
  if (!problem.reading || problem.reading.points.length === 0 || figure.points.length > 0) return mending;
  const draft = withDetected({ figure, reading: problem.reading, question: problem.text });
  const lacking = ({ literals }: Formalization, other: Formalization): Literal[] =>
    literals.filter((literal) => !other.literals.includes(literal));
  const edits = [
    ...figureDifferences(figure, draft).map(({ edit }) => edit),
    ...lacking(figure, draft).map((literal) => literalEdit(literal, undefined)),
    ...lacking(draft, figure).map((literal) => literalEdit(undefined, literal)),
  ];
  return mending.with(edits.length > 0 ? [{ edits, support: 'The parsers read it so.', isSure: false }] : []);
}

/**
 * Labels with many stray keypoints cannot be mended one gap at a time. This makes them say what the `parser` reads,
 * provided that fewer gaps are left, and that no given which the page supported is lost. Labels that prove their key
 * change only in their incidences, and get no new point.
 */
export function redrawn(mending: Mending, parser: Reference, isProven: boolean): Mending | undefined {
  const { figure, problem, account } = mending;
  const theirs = inOurNames(figure, parser, namesAskedIn(problem.text));
  const draft = preformalize(problem.text, { ...theirs, tints: problem.reading?.tints });
  const incidences = new Incidences(draft.literals);
  const differences = literalDifferences(new Facts(figure.literals, incidences), new Facts(draft.literals, incidences));
  const adrift = new Set(account.gaps.flatMap(({ kind, points }) => (kind === 'keypoint' ? points : [])));
  const mayGo = (fact: Fact): boolean =>
    lacksSupport(account.supports[fact.index]) ||
    mending.isOwn(fact) ||
    isIncidence(fact.term) ||
    hasOpening(fact.term) ||
    pointNamesIn(fact.term).some((name) => adrift.has(name));
  const isAllowed = ({ ours, theirs: read }: LiteralDifference): boolean =>
    isProven ? [ours, read].every((fact) => !fact || isIncidence(fact.term)) : !ours || mayGo(ours);
  // The parser may miss an incidence, so one stays if its points do and they bear it out.
  const [kept, picture] = [pointNames(draft), new DrawnFigure({ formalization: draft })];
  const isMissed = ({ ours }: LiteralDifference): boolean =>
    ours !== undefined &&
    isIncidence(ours.term) &&
    pointNamesIn(ours.term).every((name) => kept.has(name)) &&
    !refutationOf(picture, ours.term);
  if (!differences.every(isAllowed) || differences.some(isMissed)) return undefined;
  const isNew = ({ name }: Keypoint): boolean => !pointNames(figure).has(name);
  if (isProven && draft.points.some(isNew)) return undefined;
  const [gone, drawn] = [figure.literals.filter(isMalformed), figureDifferences(figure, draft).map(({ edit }) => edit)];
  const edits = [
    ...drawn.filter(({ kind }) => kind !== 'unplace'),
    ...gone.map((literal) => literalEdit(literal, undefined)),
    ...differences.map(({ edit }) => edit),
    ...drawn.filter(({ kind }) => kind === 'unplace'),
  ];
  const support = 'The parsers read it so, and their reading accounts for more of the page.';
  const whole = mending.with(edits.length > 0 ? [{ edits, support, isSure: false }] : []);
  return whole.account.gaps.length < account.gaps.length ? whole : undefined;
}
