import { inTheirOrder } from '../compare/differences.ts';
import type { Fact } from '../compare/facts.ts';
import { isMalformed, statedIn } from '../compare/stated.ts';
import { PREDICATES } from '../language/predicates.ts';
import { pointsIn } from '../language/rename.ts';
import { atomsOf, type Call, hasOpening, isCall, isGoal, numbersIn, walk } from '../language/term.ts';
import { quoted } from '../solver/reading/entries.ts';
import type { AuditCase } from './case.ts';
import { type Finding, finding, listed } from './finding.ts';
import type { ParserEvidence } from './parser-evidence.ts';

/** Formalizers write these or not as they please: the lines and incidences say as much. */
export const MERE_MENTIONS = new Set([
  'Point',
  'Line',
  'Angle',
  'Arc',
  'Circle',
  'Triangle',
  'Quadrilateral',
  'Polygon',
  'Shape',
  'UseTheorem',
  'IntersectAt',
]);

/** The text's literals against what the text parser reads in the question. */
export function questionFindings(
  { text, formalization }: AuditCase,
  { differences, confidenceIn, numbers, hasGaps }: ParserEvidence,
): Finding[] {
  if (text.trim() === '') return [];
  const predicates = new Set(
    statedIn(formalization.literals).flatMap(({ term }) => [...walk(term)].map(({ name }) => name)),
  );
  const hasMalformed = formalization.literals.some((each) => each.origin === 'text' && isMalformed(each));
  const unsaid = inTheirOrder(differences);
  const explained = new Set<Fact>();
  const unread = unsaid.flatMap(({ ours: rival, theirs }): Finding[] => {
    const { text: read, term } = theirs;
    // Where the question does not name the points, it is evidence only that some such literal is due.
    if (confidenceIn(theirs) < 1 && (predicates.has(term.name) || isGoal(term))) return [];
    if (rival) {
      explained.add(rival);
      if (hasOpening(rival.term)) return [];
      const message = `${quoted(rival.text)}, but the question reads as ${quoted(read)}.`;
      if (
        !isPlain(term) &&
        atomsOf(term, 'point').every(({ name }) => pointsIn(rival.text).includes(name)) &&
        isGoal(term)
      )
        return [];
      const severity = isPlain(term) && isPlain(rival.term) ? 'warning' : 'note';
      return [finding('not-in-question', message, { literals: [rival.text], severity })];
    }
    // A line that the question calls m may be named by its points in the literals.
    const mayBeRenamed = predicates.has(term.name) && term.name !== 'Equals' && atomsOf(term, 'label').length > 0;
    if (isGoal(term) || MERE_MENTIONS.has(term.name) || mayBeRenamed || hasMalformed) return [];
    return [
      finding('left-out', `The question says ${quoted(read)}, and no literal does.`, {
        points: pointsIn(read),
        severity: isPlain(term) ? 'warning' : 'note',
      }),
    ];
  });
  const unfounded = differences
    .flatMap(({ ours }) => (ours?.origin === 'text' && !explained.has(ours) ? [ours] : []))
    .flatMap(({ text: literal, term }) => {
      const strangers = numbersIn(term).filter((number) => !numbers.has(number));
      if (strangers.length > 0) {
        const message = `${quoted(literal)}, but the question has no ${listed(strangers.map(String))}.`;
        return [finding('not-in-question', message, { literals: [literal] })];
      }
      if (isGoal(term) || hasOpening(term) || MERE_MENTIONS.has(term.name) || hasGaps || unsaid.length > 0) return [];
      const message = `${quoted(literal)} was not found in the question.`;
      return [finding('not-in-question', message, { literals: [literal], severity: 'note' })];
    });
  return [...unread, ...unfounded];
}

/** A shape or a part of one can be named in several ways that all mean the same; a segment or a number cannot. */
export function isPlain(literal: Call): boolean {
  const isLoose = (term: Call): boolean =>
    term.name === 'Shape' ||
    (term.name === 'Angle' && term.args.length === 1 && term.args[0]?.kind === 'point') ||
    (PREDICATES[term.name].yields.includes('line') && term.name !== 'Line');
  return ![...walk(literal)].some((term) => isCall(term) && isLoose(term));
}
