import type { Formalization } from '../problem/formalization.ts';
import { faultOfProgram } from '../programs/run.ts';
import { solverInput } from '../solver/input.ts';
import { solve } from '../solver/solve.ts';
import type { Verdict } from '../solver/verdict.ts';
import { accountOf } from './account/account.ts';
import type { Gap } from './account/entries.ts';
import { withProof } from './account/standing.ts';
import { answerFindings, keyFindings } from './answers.ts';
import type { AuditCase } from './case.ts';
import { doubtfulKey } from './doubtful-key.ts';
import { DrawnFigure } from './drawn-figure.ts';
import { type Finding, finding, gravestFirst } from './finding.ts';
import { letteringFindings } from './lettering.ts';
import { literalFindings } from './literals.ts';
import { diagramEvidence, questionEvidence } from './parser-evidence.ts';
import { pictureFindings } from './picture.ts';
import { questionFindings } from './question.ts';

/** Far above any real figure. Comparing with the picture takes time by the square of these. */
const MOST = { points: 80, lines: 300, literals: 500 };

/** Everything that one problem shows by itself, the gravest first. Duplicates take the whole workspace to find. */
export function auditProblem(problem: AuditCase): Finding[] {
  return checkProblem(problem).findings;
}

/** The findings, with the gaps in the problem's account. */
export function checkProblem(problem: AuditCase): { findings: Finding[]; gaps: Gap[] } {
  const verdict = solve(solverInput(problem.formalization));
  return { findings: findingsOf(problem, verdict), gaps: withProof(accountOf(problem), verdict).gaps };
}

function findingsOf(problem: AuditCase, verdict: Verdict): Finding[] {
  const { formalization, key } = problem;
  if (formalization.literals.every(({ text }) => text.trim() === '')) {
    return [
      ...keyFindings(key),
      ...programFindings(problem),
      finding('unformalized', 'The problem has no literals, so little of it can be checked.'),
    ];
  }
  return [
    ...literalFindings(formalization, verdict, key),
    ...keyFindings(key),
    ...answerFindings(problem, verdict),
    ...programFindings(problem),
    ...(isTooLarge(formalization) ? [TOO_LARGE] : comparisons(problem, verdict)),
  ].sort(gravestFirst);
}

function programFindings({ program, key }: AuditCase): Finding[] {
  const fault = program && faultOfProgram(program, key);
  return fault ? [finding('program', fault)] : [];
}

export function isTooLarge({ points, lines, literals }: Formalization): boolean {
  return points.length > MOST.points || lines.length > MOST.lines || literals.length > MOST.literals;
}

const TOO_LARGE = finding(
  'unchecked',
  `Labels are compared with the picture and the question up to ${MOST.points} keypoints, ${MOST.lines} lines and ${MOST.literals} literals.`,
);

function comparisons(problem: AuditCase, verdict: Verdict): Finding[] {
  const diagram = diagramEvidence(problem);
  const marked = diagram?.differences.flatMap(({ ours, theirs }) => (theirs && !ours ? theirs : [])) ?? [];
  return [
    ...[doubtfulKey(problem, verdict, marked) ?? []].flat(),
    ...pictureFindings(problem, new DrawnFigure(problem)),
    ...questionFindings(problem, questionEvidence(problem)),
    ...(diagram ? letteringFindings(problem, diagram) : []),
  ];
}
