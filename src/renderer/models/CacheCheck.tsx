import type { ReactNode } from 'react';
import { Check } from '../widgets/Fields.tsx';

/** On unless it is switched off. */
export function CacheCheck({ value = true, onChange }: { value?: boolean; onChange(cache: boolean): void }): ReactNode {
  return (
    <Check checked={value} onChange={onChange}>
      Reuse replies that the same server gave earlier
    </Check>
  );
}
