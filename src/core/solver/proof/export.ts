import { bothForms, decimal } from '../../common/numbers.ts';
import { escapeLatex, escapeMarkdown } from '../../common/table.ts';
import { plainText } from '../../language/typeset.ts';
import type { Premise, Verdict } from '../verdict.ts';

export interface ProvedProblem {
  id: string;
  text: string;
  literals: readonly string[];
  verdict: Verdict;
}

export const PROOF_FORMATS = {
  markdown: { label: 'Markdown', extension: 'md', write: asMarkdown },
  latex: { label: 'LaTeX', extension: 'tex', write: asLatex },
  json: { label: 'JSON', extension: 'json', write: asJson },
};
export type ProofFormat = keyof typeof PROOF_FORMATS;

function premiseSource({ step, literal }: Premise): string {
  return step !== undefined ? `step ${step}` : literal !== undefined ? 'given' : 'figure';
}

function premiseList(premises: Premise[]): string {
  return premises.map((premise) => `$${premise.latex.trim()}$ (${premiseSource(premise)})`).join(', ');
}

/** With its decimal, since choices are written either way. */
function answerOf({ answer, exact, value }: Verdict): string {
  const isPlain = value === null || !bothForms(exact, value).includes('≈');
  return `${answer?.latex.trim()}${isPlain ? '' : ` \\approx ${decimal(value)}`}`;
}

export function describeDoubt(doubt: string): string {
  return `In doubt. ${doubt}`;
}

/** What a reader must know beside the answer. */
export function caveatsOf({ range, assumptions, intended, doubts }: Verdict): string[] {
  return [
    ...doubts.map(describeDoubt),
    ...(range ? [`The givens are rounded, so it lies between ${range.map(decimal).join(' and ')}.`] : []),
    ...assumptions.map((assumption) => `Assumed. ${assumption}.`),
    ...(intended === null ? [] : [`Without that fault, the schoolbook route gives ${decimal(intended)}.`]),
  ];
}

function asMarkdown({ id, text, verdict }: ProvedProblem): string {
  const steps = verdict.proof.map(({ number, theorem, premises, conclusion }) => {
    const from = premises.length > 0 ? `From ${premiseList(premises)}: ` : '';
    return `${number}. **${escapeMarkdown(theorem)}.** ${from}$${conclusion.latex.trim()}$`;
  });
  const caveats = caveatsOf(verdict).map(escapeMarkdown);
  const ending = verdict.answer ? `**Answer:** $${answerOf(verdict)}$` : escapeMarkdown(verdict.message);
  return `${[`# Problem ${escapeMarkdown(id)}`, escapeMarkdown(plainText(text)), steps.join('\n'), ending, ...caveats].filter(Boolean).join('\n\n')}\n`;
}

function asLatex({ id, text, verdict }: ProvedProblem): string {
  const steps = verdict.proof.map(({ theorem, premises, conclusion }) => {
    const from = premises.length > 0 ? `From ${premiseList(premises)}:` : '';
    return `  \\item \\textbf{${escapeLatex(theorem)}.} ${from}\n    \\[ ${conclusion.latex} \\]`;
  });
  return [
    '\\documentclass{article}',
    '\\usepackage[T1]{fontenc}',
    '\\usepackage{amsmath,amssymb}',
    '\\begin{document}',
    `\\section*{Problem ${escapeLatex(id)}}`,
    escapeLatex(plainText(text)),
    ...(steps.length > 0 ? ['\\begin{enumerate}', ...steps, '\\end{enumerate}'] : ['']),
    verdict.answer ? `\\textbf{Answer:} $${answerOf(verdict)}$` : escapeLatex(verdict.message),
    ...caveatsOf(verdict).map((caveat) => `\n${escapeLatex(caveat)}`),
    '\\end{document}',
    '',
  ].join('\n');
}

function asJson({ verdict, ...problem }: ProvedProblem): string {
  return `${JSON.stringify({ ...problem, ...verdict }, null, 2)}\n`;
}
