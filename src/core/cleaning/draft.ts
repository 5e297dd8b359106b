import { figureDifferences } from '../compare/differences.ts';
import { literalEdit } from '../editing/edits.ts';
import type { Formalization, Literal } from '../problem/formalization.ts';
import { withDetected } from '../vision/fill.ts';
import type { Mending } from './mending.ts';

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
