import katex from 'katex';
import { plainText, textRuns } from '../../core/language/typeset.ts';

const CACHE_SIZE = 2000;

/** Commands that the data sets use and KaTeX lacks. */
const MACROS = { '\\parallelogram': '\\text{▱}', '\\arc': '\\overset{\\frown}{#1}' };

const typeset = new Map<string, HTMLElement>();

/** What KaTeX cannot read is shown as plain text. It is never trusted with links or HTML. */
export function typesetFormula(latex: string): HTMLElement {
  let element = typeset.get(latex);
  if (!element) {
    element = document.createElement('span');
    try {
      katex.render(latex, element, {
        output: 'html',
        strict: 'ignore',
        macros: { ...MACROS },
        maxSize: 10,
        maxExpand: 200,
      });
    } catch {
      element.textContent = plainText(latex);
    }
    if (typeset.size >= CACHE_SIZE) typeset.clear();
    typeset.set(latex, element);
  }
  return element;
}

export function typesetAhead(texts: string[]): void {
  for (const run of texts.flatMap(textRuns)) if (run.kind === 'math') typesetFormula(run.text);
}
