import type { ReactNode } from 'react';
import { errorMessage } from '../state/api.ts';

export function Failure({ error }: { error: unknown }): ReactNode {
  if (!error) return null;
  return (
    <p className="failure" role="alert">
      {typeof error === 'string' ? error : errorMessage(error)}
    </p>
  );
}
