import { keysAmong, type Stated, statedIn } from '../compare/stated.ts';
import type { AnswerKey } from '../grading/value.ts';
import { judgeValue } from '../grading/value.ts';
import { impossibleRepeat, pointNamedTwice } from '../language/collapse.ts';
import { pointsIn } from '../language/rename.ts';
import { hasOpening } from '../language/term.ts';
import type { Formalization } from '../problem/formalization.ts';
import { quoted } from '../solver/reading/entries.ts';
import type { SolverNote, Verdict } from '../solver/verdict.ts';
import { type Finding, finding, listed } from './finding.ts';

/** What is wrong with the literals by themselves. */
export function literalFindings(formalization: Formalization, verdict: Verdict, key: AnswerKey): Finding[] {
  const { literals } = formalization;
  const stated = statedIn(literals);
  const textsAt = (indices: (number | undefined)[]): string[] =>
    indices.flatMap((index) => literals[index ?? -1]?.text ?? []);
  const notes = (kind: SolverNote['kind']): SolverNote[] => verdict.notes.filter((note) => note.kind === kind);
  const goalNotes = notes('goal');
  const clash = textsAt(verdict.clashingLiterals);
  const onClash = { literals: clash, evidence: clash.toSorted().join('\n') };
  return [
    ...notes('malformed')
      .filter(
        ({ literal }) => !stated.some(({ text, term }) => text === textsAt([literal])[0] && impossibleRepeat(term)),
      )
      .map(({ message, literal }) => finding('malformed', message, { literals: textsAt([literal]) })),
    ...goalNotes
      .slice(0, 1)
      .map(({ message }) =>
        finding('no-goal', message, { literals: textsAt(goalNotes.map(({ literal }) => literal)) }),
      ),
    ...(verdict.status === 'inconsistent' ? [clashFinding(verdict, key, onClash)] : []),
    ...(['no-figure', 'rounded-whole-numbers'] as const).flatMap((kind) =>
      notes(kind).map(({ message }) => finding(kind, message)),
    ),
    ...assumptionFindings(verdict),

    ...stated
      .filter(({ term }) => hasOpening(term))
      .map(({ text }) => finding('unresolved', `${quoted(text)} leaves a $ to be named.`, { literals: [text] })),
    ...unknownPoints(formalization, stated),
    ...stated.flatMap(({ text, term }) => {
      const point = pointNamedTwice(term);
      const more = {
        literals: [text],
        points: [point ?? ''],
        severity: impossibleRepeat(term) ? ('error' as const) : undefined,
      };
      return point ? [finding('degenerate', `${quoted(text)} has ${point} where another point must stand.`, more)] : [];
    }),
    ...notes('unused').map(({ message, literal }) => finding('unused', message, { literals: textsAt([literal]) })),
    ...repeats(stated).map(([first, again]) =>
      finding('repeated', `${quoted(again.text)} says again what ${quoted(first.text)} says.`, {
        literals: [...new Set([first.text, again.text])],
      }),
    ),
  ];
}

/** The names that the figure has. Empty where there are no keypoints, and any name will do. */
export function knownPoints({ points, lines, circles }: Formalization): Set<string> {
  if (points.length === 0) return new Set();
  return new Set([...points.map(({ name }) => name), ...lines.flat(), ...circles.map(({ center }) => center)]);
}

function unknownPoints(formalization: Formalization, stated: Stated[]): Finding[] {
  const known = knownPoints(formalization);
  if (known.size === 0) return [];
  const strangersIn = ({ text }: Stated): string[] => pointsIn(text).filter((name) => !known.has(name));
  const points = [...new Set(stated.flatMap(strangersIn))];
  if (points.length === 0) return [];
  const literals = stated.filter((literal) => strangersIn(literal).length > 0).map(({ text }) => text);
  const message = `The figure lacks ${listed(points, 8)}, named in ${listed(literals.map(quoted), 2)}.`;
  return [finding('unknown-point', message, { literals, points, evidence: literals.join('\n') })];
}

/** Each repeat with the literal that it repeats. The question may well say what the diagram also shows. */
export function repeats<Each extends Stated>(stated: readonly Each[]): [first: Each, again: Each][] {
  const keyOf = keysAmong(stated.filter(({ term }) => term.name === 'PointLiesOnCircle'));
  return [...Map.groupBy(stated, ({ origin, term }) => `${origin} ${keyOf(term)}`).values()].flatMap(
    ([first, ...others]) =>
      others.filter(({ term }) => !hasOpening(term)).map((again): [Each, Each] => [first as Each, again]),
  );
}

/** A clash is less grave if the schoolbook route still gives the key: the labels may well follow the book. */
function clashFinding({ message, intended, checked, notes }: Verdict, key: AnswerKey, more: Partial<Finding>): Finding {
  if (intended === null || !judgeValue(intended, key))
    return finding('contradiction', message, { ...more, severity: checked ? 'error' : 'warning' });
  const kind = notes.some((note) => note.kind === 'impossible-figure') ? 'impossible-figure' : 'contradiction';
  return finding(kind, `${message} The schoolbook route gives the key all the same.`, { ...more, severity: 'warning' });
}

function assumptionFindings({ assumptions, assumedLiterals, determined }: Verdict): Finding[] {
  if (assumptions.length === 0 || determined) return [];
  const offer = assumedLiterals.length > 0 ? ` To state it, add ${listed(assumedLiterals)}.` : '';
  return [finding('assumption', `The answer rests on what no literal says. ${assumptions.join('. ')}.${offer}`)];
}
