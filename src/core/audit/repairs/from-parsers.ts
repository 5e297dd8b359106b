import { applyPatches, replacing } from '../../language/fault.ts';
import type { Formalization } from '../../problem/formalization.ts';
import { unplacedNames } from '../../problem/formalization.ts';
import { DOUBTFUL_BELOW } from '../../vision/reading.ts';
import { type AuditCase, atomsOf, isGoal, isMalformed, statedIn } from '../case.ts';
import { misnamedPoints, SURE, sureness } from '../lettering.ts';
import { fixMechanically } from '../mechanical.ts';
import { atomsApart, numbersIn, type ParserEvidence } from '../parser-evidence.ts';
import { type RepairCandidate, replacement, STRONG } from './repair.ts';

/** Less than this is a guess. */
const LEAST_CONFIDENCE = 0.3;

export function syntaxCandidates(formalization: Formalization): RepairCandidate[] {
  return fixMechanically(formalization, ['syntax', 'capitals']).changes.flatMap(({ fix, before, after }) => {
    const old = formalization.literals.find(({ text }) => text === before);
    if (!old || after === null) return [];
    const support =
      fix === 'syntax' ? 'This is the nearest literal that parses.' : 'The figure has this name as a capital.';
    return [{ edit: replacement(old, after), source: 'syntax', support, strength: 1 }];
  });
}

/** What the question or the diagram says in a literal's place, or beside the literals. */
export function parserCandidates({ formalization }: AuditCase, evidence: ParserEvidence): RepairCandidate[] {
  const { origin, unsaid, unconfirmed, numbers } = evidence;
  const source = origin === 'text' ? 'question' : 'diagram';
  const says = (what: string, confidence: number): string =>
    origin === 'text'
      ? `${confidence < 1 ? 'With the figure, the' : 'The'} question says ${what}.`
      : `The diagram parser reads ${what} (${sureness(confidence)}).`;
  const trust = (confidence: number): number =>
    confidence >= SURE ? (origin === 'text' ? 0.95 : 0.85) * confidence : (STRONG * confidence) / SURE;
  const malformed = formalization.literals.filter((literal) => literal.origin === origin && isMalformed(literal));
  const whole = unsaid
    .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
    .flatMap(({ text, term, confidence, variants }): RepairCandidate[] => {
      const reason = { source, support: says(text, confidence) } as const;
      const strength = trust(confidence);
      const replaced = variants.map((old) => ({
        ...reason,
        edit: replacement(old, text),
        strength: strength - 0.01 * Math.min(atomsApart(old.term, term), 4),
      }));
      const rewritten = malformed
        .filter((old) => old.text.includes(term.name))
        .map((old) => ({
          ...reason,
          edit: replacement(old, text),
          strength: strength - 0.05,
        }));
      const added = { ...reason, edit: { add: { text, origin } }, strength: strength - 0.06 };
      return [...replaced, ...rewritten, ...(isGoal(term) && variants.length > 0 ? [] : [added])];
    });

  // A parser can see a number without knowing what it measures.
  const ours = new Set(statedIn(formalization.literals).flatMap(({ term }) => numbersIn(term)));
  const spare = [...numbers].filter(([number, confidence]) => !ours.has(number) && confidence >= LEAST_CONFIDENCE);
  const digits = unconfirmed.flatMap((old) =>
    atomsOf(old.term, 'number')
      .filter(({ name }) => !numbers.has(Number(name)))
      .flatMap(({ name, span }) =>
        spare.map(
          ([number, confidence]): RepairCandidate => ({
            edit: replacement(old, applyPatches(old.text, [replacing(span, String(number))])),
            source,
            support: says(`${number}, and nowhere ${name}`, confidence),
            strength: Math.min(trust(confidence), STRONG) - 0.02,
          }),
        ),
      ),
  );
  return [...whole, ...digits];
}

/** A printed name that no keypoint has: for the keypoint at its place, or else for a new one. */
export function namingCandidates(problem: AuditCase): RepairCandidate[] {
  const unplaced = unplacedNames(problem.formalization);
  const misnamed = misnamedPoints(problem);
  return (problem.reading?.points ?? []).flatMap(({ printed, x, y }): RepairCandidate[] => {
    if (!printed || !unplaced.includes(printed.name) || printed.confidence < DOUBTFUL_BELOW) return [];
    const { name, confidence } = printed;
    const ours = misnamed.find((point) => point.printed === name)?.ours;
    const edit = ours ? { rename: { from: ours, to: name } } : { place: { name, x, y } };
    const support = `The diagram parser reads the name ${name} there (${sureness(confidence)}).`;
    return [{ edit, source: 'diagram', support, strength: 0.8 * confidence }];
  });
}
