import { pairByPlace } from '../compare/align.ts';
import { inTheirOrder } from '../compare/differences.ts';
import { statedIn } from '../compare/stated.ts';
import { pointsIn } from '../language/rename.ts';
import type { Call } from '../language/term.ts';
import { numbersIn } from '../language/term.ts';
import { quoted } from '../solver/reading/entries.ts';
import { DOUBTFUL_BELOW } from '../vision/reading.ts';
import type { AuditCase } from './case.ts';
import { type Finding, finding } from './finding.ts';
import type { Severity } from './kinds.ts';
import type { ParserEvidence } from './parser-evidence.ts';

/** The parser errs too, so only what it is this sure of is a warning. */
const SURE = 0.9;
const SURE_OF_OWNER = 0.97;

/** The numbers, names and marks that the diagram parser reads, against the labels. */
export function letteringFindings(problem: AuditCase, evidence: ParserEvidence): Finding[] {
  return [...literalFindings(problem, evidence), ...nameFindings(problem)];
}

function literalFindings(
  { formalization }: AuditCase,
  { differences, confidenceIn, numbers }: ParserEvidence,
): Finding[] {
  const ours = new Set(statedIn(formalization.literals).flatMap(({ term }) => numbersIn(term)));
  // A right angle may also be written as 90.
  const isNewMark = ({ name }: Call): boolean => name === 'Parallel' || (name === 'Perpendicular' && !ours.has(90));
  return inTheirOrder(differences).map(({ ours: rival, theirs }) => {
    const { text, term } = theirs;
    const confidence = confidenceIn(theirs);
    const read = `${quoted(text)} (${sureness(confidence)})`;
    const hasNewNumber = numbersIn(term).some((number) => !ours.has(number));
    if (!rival) {
      const more = {
        points: pointsIn(text),
        evidence: text,
        severity: severityAt(confidence, hasNewNumber || isNewMark(term)),
      };
      return finding('left-out', `The diagram parser reads ${read}, and no literal says so.`, more);
    }
    const hasUnseenNumber = numbersIn(rival.term).some((number) => !numbers.has(number));
    return finding('read-differently', `${quoted(rival.text)}, but the diagram parser reads ${read}.`, {
      literals: [rival.text],
      evidence: `${rival.text}\n${text}`,
      severity: severityAt(confidence, hasNewNumber && hasUnseenNumber),
    });
  });
}

/** Keypoints beside which another name is printed. */
function nameFindings({ reading, formalization }: AuditCase): Finding[] {
  const read = reading?.points ?? [];
  const partners = pairByPlace(read, formalization.points);
  return read.flatMap(({ name, printed }) => {
    const ours = partners.get(name);
    if (!ours || !printed || printed.confidence < DOUBTFUL_BELOW || ours === printed.name) return [];
    const message = `The diagram parser reads the name ${printed.name} at the keypoint ${ours} (${sureness(printed.confidence)}).`;
    const more = {
      points: [ours],
      evidence: `${ours} ${printed.name}`,
      severity: severityAt(printed.confidence, true),
    };
    return [finding('read-differently', message, more)];
  });
}

/** The parser sees numbers, names and marks more reliably than it tells what a number belongs to. */
function severityAt(confidence: number, isSeen: boolean): Severity {
  return confidence >= (isSeen ? SURE : SURE_OF_OWNER) ? 'warning' : 'note';
}

/** In words, since the parser's confidences rank its readings and are no probabilities. */
export function sureness(confidence: number): string {
  return confidence >= SURE ? 'clearly' : confidence >= DOUBTFUL_BELOW ? 'less clearly' : 'doubtfully';
}
