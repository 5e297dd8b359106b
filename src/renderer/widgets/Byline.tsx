import type { ReactNode } from 'react';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Byline({ author, createdAt }: { author: string; createdAt: string }): ReactNode {
  return <span className="muted byline">{`${author}, ${TIME.format(new Date(createdAt))}`}</span>;
}
