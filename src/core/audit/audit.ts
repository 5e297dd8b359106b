import { namesAskedIn } from '../parsers/text/parse-text.ts';
import { faultOfProgram } from '../programs/run.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { Verdict } from '../solver/verdict.ts';
import { accountOf, isTooLarge, TOO_LARGE } from './account/account.ts';
import type { Gap } from './account/entries.ts';
import { withProof } from './account/standing.ts';
import { answerFindings, doubtFindings, keyFindings } from './answers.ts';
import type { AuditCase } from './case.ts';
import { doubtfulKey } from './doubtful-key.ts';
import { DrawnFigure } from './drawn-figure.ts';
import { type Finding, finding, gravestFirst } from './finding.ts';
import { gapFindings, missingGivens } from './gaps.ts';
import { literalFindings } from './literals.ts';
import { pictureFindings } from './picture.ts';

/** Everything that one problem shows by itself, the gravest first. Duplicates take the whole workspace to find. */
export function auditProblem(problem: AuditCase): Finding[] {
  return checkProblem(problem).findings;
}

/** The findings, with the gaps in the problem's account. */
export function checkProblem(problem: AuditCase): { findings: Finding[]; gaps: Gap[] } {
  const verdict = solve(solverInput(problem.formalization));
  const account = accountOf(problem);
  const { gaps } = withProof(account, verdict);
  const findings = [...findingsOf(problem, verdict, gaps), ...doubtFindings(problem, verdict, account)];
  return { findings: findings.sort(gravestFirst), gaps };
}

/** For labels whose verdict and gaps are at hand. */
export function findingsOf(problem: AuditCase, verdict: Verdict, gaps: readonly Gap[]): Finding[] {
  const { formalization, key } = problem;
  if (formalization.literals.every(({ text }) => text.trim() === '')) {
    return [
      ...keyFindings(key),
      ...programFindings(problem),
      finding('unformalized', 'The problem has no literals, so little of it can be checked.'),
    ];
  }
  const ofLiterals = literalFindings(formalization, verdict, key).map((each) =>
    isOfUndrawnPoints(each, problem, gaps) ? { ...each, severity: 'note' as const } : each,
  );
  return [
    ...ofLiterals,
    ...keyFindings(key),
    ...answerFindings(problem, verdict),
    ...programFindings(problem),
    ...comparisons(problem, verdict, gaps, ofLiterals),
  ].sort(gravestFirst);
}

/** A question may speak of a point that its picture does not show, as of a foot that the reader is to draw. */
function isOfUndrawnPoints({ kind, points }: Finding, { text, reading }: AuditCase, gaps: readonly Gap[]): boolean {
  if (kind !== 'unknown-point' || !reading || gaps.some((gap) => gap.kind === 'name' || gap.kind === 'keypoint'))
    return false;
  const asked = namesAskedIn(text);
  return points.every((name) => asked.includes(name) && !reading.texts.some((printed) => printed.text === name));
}

function programFindings({ program, key }: AuditCase): Finding[] {
  const fault = program && faultOfProgram(program, key);
  return fault ? [finding('program', fault)] : [];
}

function comparisons(
  problem: AuditCase,
  verdict: Verdict,
  gaps: readonly Gap[],
  others: readonly Finding[],
): Finding[] {
  if (isTooLarge(problem.formalization)) return [finding('unchecked', TOO_LARGE)];
  const ofPicture = pictureFindings(problem, new DrawnFigure(problem), gaps);
  return [
    ...[doubtfulKey(problem, verdict, missingGivens(gaps)) ?? []].flat(),
    ...ofPicture,
    ...gapFindings(problem, gaps, [...others, ...ofPicture]),
  ];
}
