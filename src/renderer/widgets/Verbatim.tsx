import type { ReactNode } from 'react';

/** A prompt, a reply or a policy, exactly as it is. A long one scrolls. */
export function Verbatim({ kind = '', children }: { kind?: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <pre className={`text ${kind}`} tabIndex={0}>
      {children}
    </pre>
  );
}
