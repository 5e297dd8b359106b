import { Fragment, type ReactNode, useMemo } from 'react';
import type { Span } from '../../core/language/term.ts';
import { readQuestion } from '../../core/parsers/text/parse-text.ts';
import { restedOn, supportOf, useAccount } from '../state/account.ts';
import { useEditor } from '../state/editor.ts';
import { Prose } from '../widgets/Formula.tsx';

interface Mark extends Span {
  className: string;
  title?: string;
}

const UNREAD = { className: 'unread', title: 'The text parser did not read this. Check that the literals say it.' };

/** The question, with marks on its gaps, on what the text parser passed over, and on the words behind a literal. */
export function MarkedText({ text }: { text: string }): ReactNode {
  const unread = useMemo(() => readQuestion(text).unread, [text]);
  const account = useAccount();
  const literal = useEditor(restedOn);
  const { gaps, current } = account.result?.text === text ? account : { gaps: [], current: 0 };
  const source = account.result?.text === text ? supportOf(literal, account)?.span : undefined;
  const marks: Mark[] = [
    ...gaps.flatMap(({ span, message: title }, index) =>
      span ? { ...span, title, className: index === current ? 'gap current' : 'gap' } : [],
    ),
    ...unread.map(({ from, to }) => ({ from, to, ...UNREAD })),
    ...(source ? [{ ...source, className: 'source' }] : []),
  ].map((mark) => ({ ...mark, ...aroundFormulas(text, mark) }));

  const cuts = [...new Set([0, text.length, ...marks.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const start = cuts[index] as number;
    const part = text.slice(start, end);
    const own = marks.filter(({ from, to }) => from <= start && end <= to);
    const words = (
      <>
        {/^\s/.test(part) && ' '}
        <Prose text={part.trim()} />
        {/\S\s+$/.test(part) && ' '}
      </>
    );
    return own[0] ? (
      <mark key={start} className={own.map(({ className }) => className).join(' ')} title={own[0].title}>
        {words}
      </mark>
    ) : (
      <Fragment key={start}>{words}</Fragment>
    );
  });
}

/** A formula between dollar signs is typeset whole. */
function aroundFormulas(text: string, { from, to }: Span): Span {
  const isInFormula = (place: number): boolean => text.slice(0, place).split('$').length % 2 === 0;
  return {
    from: isInFormula(from) ? text.lastIndexOf('$', from - 1) : from,
    to: isInFormula(to) ? text.indexOf('$', to) + 1 || text.length : to,
  };
}
