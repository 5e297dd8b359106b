import katex from 'katex';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { plainText, textRuns } from '../../core/text/typeset.ts';

const CACHE_SIZE = 2000;

/** Commands that the data sets use and KaTeX lacks. */
const MACROS = { '\\parallelogram': '\\text{▱}', '\\arc': '\\overset{\\frown}{#1}' };

const typeset = new Map<string, HTMLElement>();

/** What KaTeX cannot read is shown as plain text. It is never trusted with links or HTML. */
function render(latex: string): HTMLElement {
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

export const Formula = memo(({ latex, text }: { latex: string; text?: string }): ReactNode => {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(render(latex).cloneNode(true)), [latex]);
  return <span ref={host} role="math" aria-label={text ?? plainText(latex)} />;
});

/** Prose with mathematics in it. */
export const Prose = memo(({ text }: { text: string }): ReactNode => {
  let offset = 0;
  return textRuns(text).map((run) => {
    offset += run.text.length;
    return run.kind === 'math' ? <Formula key={offset} latex={run.text} /> : run.text;
  });
});
