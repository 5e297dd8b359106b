import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { plainText, textRuns } from '../../core/language/typeset.ts';
import { typesetFormula } from '../state/formulas.ts';

export const Formula = memo(({ latex, text }: { latex: string; text?: string }): ReactNode => {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(typesetFormula(latex).cloneNode(true)), [latex]);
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
