import { pointsIn } from '../language/rename.ts';
import { matchPoints } from '../similarity/align.ts';
import { quoted } from '../solver/reading/entries.ts';
import { DOUBTFUL_BELOW } from '../vision/reading.ts';
import { type AuditCase, statedIn } from './case.ts';
import { type Finding, finding } from './finding.ts';
import type { Severity } from './kinds.ts';
import { numbersIn, type Testimony } from './witness.ts';

/** The parser errs too, so only what it is this sure of is a warning. */
export const SURE = 0.9;

/** The numbers, names and marks that the diagram parser reads, against the labels. */
export function letteringFindings(problem: AuditCase, testimony: Testimony): Finding[] {
  return [...literalDifferences(problem, testimony), ...nameDifferences(problem)];
}

function literalDifferences({ formalization }: AuditCase, { unsaid, numbers }: Testimony): Finding[] {
  const ours = new Set(statedIn(formalization.literals).flatMap(({ term }) => numbersIn(term)));
  return unsaid
    .filter(({ confidence }) => confidence >= DOUBTFUL_BELOW)
    .map(({ text, term, confidence, variants: [variant] }) => {
      const read = `${quoted(text)} (${sureness(confidence)})`;
      const hasNewNumber = numbersIn(term).some((number) => !ours.has(number));
      if (!variant) {
        const more = { points: pointsIn(text), evidence: text, severity: severityAt(confidence, hasNewNumber) };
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

function nameDifferences({ reading, formalization }: AuditCase): Finding[] {
  const read = reading?.points ?? [];
  const partners = matchPoints(read, formalization.points);
  const placed = new Set(formalization.points.map(({ name }) => name));
  return read.flatMap(({ name, printed }) => {
    const ours = partners.get(name);
    if (!printed || printed.confidence < DOUBTFUL_BELOW || !ours || !placed.has(ours) || ours === printed.name)
      return [];
    const message = `The diagram parser reads the name ${printed.name} at the keypoint ${ours} (${sureness(printed.confidence)}).`;
    const more = {
      points: [ours],
      evidence: `${ours} ${printed.name}`,
      severity: severityAt(printed.confidence, true),
    };
    return [finding('read-differently', message, more)];
  });
}

/** The parser reads lettering more reliably than it tells what a number or mark belongs to. */
function severityAt(confidence: number, isLettering: boolean): Severity {
  return isLettering && confidence >= SURE ? 'warning' : 'note';
}

export function sureness(confidence: number): string {
  return `${Math.floor(confidence * 100)}% sure`;
}
