import { escapeLatex, escapeMarkdown } from '../common/table.ts';
import { literalTexts } from '../problem/formalization.ts';
import type { Verdict } from '../solver/verdict.ts';
import { caveatsOf } from './caveats.ts';
import { closingOf } from './closing.ts';
import { stepLines } from './lines.ts';
import type { ProblemPage } from './page.ts';
import { asLatexText, asMarkdownText, type Prose } from './prose.ts';
import { questionProse } from './question.ts';
import { type ToldProof, tell } from './tell.ts';

export interface ProvedProblem extends ProblemPage {
  id: string;
  verdict: Verdict;
}

export const PROOF_FORMATS = {
  markdown: { label: 'Markdown', extension: 'md', write: asMarkdown },
  latex: { label: 'LaTeX', extension: 'tex', write: asLatex },
  json: { label: 'JSON', extension: 'json', write: asJson },
};
export type ProofFormat = keyof typeof PROOF_FORMATS;

/** The paragraphs that go before the steps and after them. */
function surroundings(proved: ProvedProblem, { opening, undescribed }: ToldProof): { before: Prose[]; after: Prose[] } {
  const { text, verdict } = proved;
  const unnamed =
    undescribed.length > 0 ? [[`The picture does not print the keypoints' names ${undescribed.join(', ')}.`]] : [];
  const ending = verdict.answer ? closingOf(verdict, proved) : [verdict.message];
  return {
    before: [questionProse(text), ...unnamed, ...opening].filter(({ length }) => length > 0),
    after: [ending, ...caveatsOf(verdict).map((caveat) => [caveat])],
  };
}

function asMarkdown(proved: ProvedProblem): string {
  const told = tell(proved.verdict, proved);
  const { before, after } = surroundings(proved, told);
  const paragraphs = [
    `# Problem ${escapeMarkdown(proved.id)}`,
    ...before.map(asMarkdownText),
    ...told.steps.flatMap(stepLines).map(asMarkdownText),
    ...after.map(asMarkdownText),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

function asLatex(proved: ProvedProblem): string {
  const told = tell(proved.verdict, proved);
  const { before, after } = surroundings(proved, told);
  const steps = told.steps.flatMap(({ sentences, working, remark }) => [
    `  \\item ${asLatexText(sentences)}`,
    ...(working.length > 0
      ? [`    \\begin{gather*} ${working.map(({ latex }) => latex).join(' \\\\ ')} \\end{gather*}`]
      : []),
    ...(remark.length > 0 ? [`    ${asLatexText(remark)}`] : []),
  ]);
  const paragraph = (prose: Prose): string => `${asLatexText(prose)}\n`;
  return [
    '\\documentclass{article}',
    '\\usepackage[T1]{fontenc}',
    '\\usepackage{amsmath,amssymb}',
    '\\begin{document}',
    `\\section*{Problem ${escapeLatex(proved.id)}}`,
    ...before.map(paragraph),
    ...(steps.length > 0 ? ['\\begin{enumerate}', ...steps, '\\end{enumerate}'] : []),
    ...after.map(paragraph),
    '\\end{document}',
    '',
  ].join('\n');
}

function asJson({ id, text, formalization, verdict }: ProvedProblem): string {
  return `${JSON.stringify({ id, text, literals: literalTexts(formalization), ...verdict }, null, 2)}\n`;
}
