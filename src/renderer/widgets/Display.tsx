import type { ReactNode } from 'react';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Byline({ author, createdAt }: { author: string; createdAt: string }): ReactNode {
  return <span className="muted byline">{`${author}, ${TIME.format(new Date(createdAt))}`}</span>;
}

export function Statistic({ name, value, detail }: { name: string; value: string; detail?: string }): ReactNode {
  return (
    <div className="statistic" data-testid={name}>
      <small>{name}</small>
      <strong>{value}</strong>
      {detail && <small>{detail}</small>}
    </div>
  );
}

/** A prompt, a reply or a policy, exactly as it is. A long one scrolls. */
export function Verbatim({ kind = '', children }: { kind?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <pre className={`text ${kind}`} tabIndex={0}>
      {children}
    </pre>
  );
}
