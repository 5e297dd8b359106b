import { pointsIn } from '../language/rename.ts';
import type { Call } from '../language/term.ts';
import { pairPoints } from '../similarity/align.ts';
import { quoted } from '../solver/reading/entries.ts';
import { DOUBTFUL_BELOW, type Rated } from '../vision/reading.ts';
import { type AuditCase, statedIn } from './case.ts';
import { type Finding, finding } from './finding.ts';
import type { Severity } from './kinds.ts';
import { numbersIn, type ParserEvidence } from './parser-evidence.ts';

/** The parser errs too, so only what it is this sure of is a warning. */
export const SURE = 0.9;
const SURE_OF_OWNER = 0.97;

/** The numbers, names and marks that the diagram parser reads, against the labels. */
export function letteringFindings(problem: AuditCase, evidence: ParserEvidence): Finding[] {
  return [...literalDifferences(problem, evidence), ...nameDifferences(problem)];
}

function literalDifferences({ formalization }: AuditCase, { unsaid, numbers }: ParserEvidence): Finding[] {
  const ours = new Set(statedIn(formalization.literals).flatMap(({ term }) => numbersIn(term)));
  // A right angle may also be written as 90.
  const isNewMark = ({ name }: Call): boolean => name === 'Parallel' || (name === 'Perpendicular' && !ours.has(90));
  return unsaid
    .filter(({ confidence }) => confidence >= DOUBTFUL_BELOW)
    .map(({ text, term, confidence, variants: [variant] }) => {
      const read = `${quoted(text)} (${sureness(confidence)})`;
      const hasNewNumber = numbersIn(term).some((number) => !ours.has(number));
      if (!variant) {
        const more = {
          points: pointsIn(text),
          evidence: text,
          severity: severityAt(confidence, hasNewNumber || isNewMark(term)),
        };
        return finding('left-out', `The diagram parser reads ${read}, and no literal says so.`, more);
      }
      const hasUnseenNumber = numbersIn(variant.term).some((number) => !numbers.has(number));
      return finding('read-differently', `${quoted(variant.text)}, but the diagram parser reads ${read}.`, {
        literals: [variant.text],
        evidence: `${variant.text}\n${text}`,
        severity: severityAt(confidence, hasNewNumber && hasUnseenNumber),
      });
    });
}

function nameDifferences(problem: AuditCase): Finding[] {
  return misnamedPoints(problem).map(({ ours, printed, confidence }) => {
    const message = `The diagram parser reads the name ${printed} at the keypoint ${ours} (${sureness(confidence)}).`;
    const more = { points: [ours], evidence: `${ours} ${printed}`, severity: severityAt(confidence, true) };
    return finding('read-differently', message, more);
  });
}

/** Keypoints beside which another name is printed. */
export function misnamedPoints({ reading, formalization }: AuditCase): (Rated & { ours: string; printed: string })[] {
  const read = reading?.points ?? [];
  const partners = pairPoints(read, formalization.points);
  const placed = new Set(formalization.points.map(({ name }) => name));
  return read.flatMap(({ name, printed }) => {
    const ours = partners.get(name) ?? '';
    const differs = printed && printed.confidence >= DOUBTFUL_BELOW && placed.has(ours) && ours !== printed.name;
    return differs ? [{ ours, printed: printed.name, confidence: printed.confidence }] : [];
  });
}

/** The parser sees numbers, names and marks more reliably than it tells what a number belongs to. */
function severityAt(confidence: number, isSeen: boolean): Severity {
  return confidence >= (isSeen ? SURE : SURE_OF_OWNER) ? 'warning' : 'note';
}

export function sureness(confidence: number): string {
  return `${Math.floor(confidence * 100)}% sure`;
}
