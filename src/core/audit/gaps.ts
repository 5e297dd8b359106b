import { statedIn } from '../compare/stated.ts';
import { addedBy } from '../editing/edits.ts';
import { hasOpening, isGoal, numbersIn } from '../language/term.ts';
import type { Literal } from '../problem/formalization.ts';
import type { Gap } from './account/entries.ts';
import type { AuditCase } from './case.ts';
import { type Finding, finding } from './finding.ts';
import { FINDING_KINDS, type Severity } from './kinds.ts';
import { numbersOnPage } from './numbers.ts';

/** A gap with less confidence may as well be the parsers' own failing. */
export const LIKELY_FAULT = 0.7;
/** The parser errs too, so only what it is this sure of is a warning. */
const SURE = 0.9;
/** It sees numbers, names and marks more reliably than it tells what a number belongs to. */
const SURE_OF_OWNER = 0.97;

/**
 * The gaps that are likely faults of the labels, as findings. The rest may as well be the parsers' own failings, and only
 * keep a problem from being verified. A literal or a point that one of the `others` is about gets no weaker second one.
 */
export function gapFindings(problem: AuditCase, gaps: readonly Gap[], others: readonly Finding[]): Finding[] {
  const grave = others.filter(({ kind }) => FINDING_KINDS[kind].group !== 'answers');
  const isReported = ({ kind, literals, points }: Finding): boolean =>
    kind === 'misplaced'
      ? grave.some((other) => other.points.some((name) => points.includes(name)))
      : kind === 'unsupported' && grave.some((other) => other.literals.some((text) => literals.includes(text)));
  return gaps
    .filter(({ confidence }) => confidence >= LIKELY_FAULT)
    .flatMap((gap) => findingOf(problem, gap) ?? [])
    .filter((each) => !isReported(each));
}

/** The givens that the diagram prints or marks, and that no literal has a rival for. */
export function missingGivens(gaps: readonly Gap[]): Literal[] {
  return gaps
    .filter(({ kind, confidence }) => (kind === 'text' || kind === 'mark') && confidence >= LIKELY_FAULT)
    .flatMap(({ edits }) => edits.flatMap((edit) => (edit.kind === 'add' ? edit.add : [])));
}

function findingOf(problem: AuditCase, gap: Gap): Finding | undefined {
  const { kind, message, points, confidence } = gap;
  const all = problem.formalization.literals;
  const [ours] = statedIn(all.slice(gap.literal ?? all.length).slice(0, 1));
  const [theirs] = statedIn(gap.edits.flatMap((edit) => addedBy(edit) ?? []));
  const place = ours ? { literals: [ours.text] } : { points };
  const from = (least: number): Severity => (confidence >= least ? 'warning' : 'note');
  const hasUnseenNumber = (): boolean => {
    const seen = numbersOnPage(problem);
    return ours !== undefined && numbersIn(ours.term).some((number) => !seen.has(number));
  };
  // A `$` and a missing goal have findings of their own.
  if (ours ? hasOpening(ours.term) : theirs && isGoal(theirs.term)) return undefined;
  switch (kind) {
    case 'clause':
      return theirs && finding(ours ? 'not-in-question' : 'left-out', message, { ...place, severity: from(SURE) });
    case 'text':
    case 'mark': {
      if (!theirs) return finding('unexplained', message, { evidence: JSON.stringify(gap.boxes) });
      const used = new Set(statedIn(all).flatMap(({ term }) => numbersIn(term)));
      const isNew = numbersIn(theirs.term).some((number) => !used.has(number)) || theirs.term.name !== 'Equals';
      const severity = from(isNew && (!ours || hasUnseenNumber()) ? SURE : SURE_OF_OWNER);
      const evidence = ours ? `${ours.text}\n${theirs.text}` : theirs.text;
      return finding(ours ? 'read-differently' : 'left-out', message, { ...place, evidence, severity });
    }
    case 'name': {
      const [renamed] = gap.edits.flatMap((edit) => (edit.kind === 'rename' ? edit.rename.names : []));
      const more = { points, evidence: renamed?.join(' '), severity: from(SURE) };
      return finding(points.length > 0 ? 'read-differently' : 'left-out', message, more);
    }
    case 'unsupported': {
      const isOfQuestion = ours?.origin === 'text';
      if (!ours || (isOfQuestion ? problem.text.trim() === '' : !problem.reading)) return undefined;
      const severity = hasUnseenNumber() ? 'warning' : 'note';
      return finding(isOfQuestion ? 'not-in-question' : 'unsupported', message, { ...place, severity });
    }
    case 'keypoint':
      return finding('misplaced', message, { points });
    case 'undrawn':
      return finding('not-as-drawn', message, { points, severity: 'note' });
    case 'stroke':
    case 'tint':
      return finding('unexplained', message, place);
    default:
      return undefined;
  }
}
