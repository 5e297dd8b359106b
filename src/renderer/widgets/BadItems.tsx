import type { ReactNode } from 'react';
import type { BadItem } from '../../core/common/bad-item.ts';
import { count } from '../../core/common/numbers.ts';

/** Names every problem that a batch left, grouped by cause. `title` is what was not done, such as "Not cleaned". */
export function BadItems({ title, items = [] }: { title: string; items: BadItem[] | undefined }): ReactNode {
  if (items.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard has to be able to scroll it.
    <section className="bad-items" aria-label={title} tabIndex={0}>
      <p className="warning" role="alert">
        {title}: {count(items.length, 'problem')}
      </p>
      <ul>
        {[...Map.groupBy(items, ({ message }) => message)].map(([message, alike]) => (
          <li key={message}>
            {message} <b>{alike.map(({ split, id }) => `${split}/${id}`).join(', ')}</b>
          </li>
        ))}
      </ul>
    </section>
  );
}
