import type { ReactNode } from 'react';
import { errorMessage } from '../state/api.ts';

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Failure({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <p className="failure" role="alert">
      {typeof error === 'string' ? error : errorMessage(error)}
    </p>
  );
}

/** One box for each distinct text. `kind` is the classes that style them, such as `flush warning`. */
export function Remarks({ kind, texts = [] }: { kind: string; texts: readonly string[] | undefined }): ReactNode {
  return [...new Set(texts)].map((text) => (
    <p key={text} className={`remark ${kind}`}>
      {text}
    </p>
  ));
}
