import type { ReactNode } from 'react';
import type { Role } from '../../core/chat/profile.ts';
import { capitalized } from '../../core/common/wording.ts';
import { useModels } from '../state/models.ts';
import { Choose } from '../widgets/Choose.tsx';
import { Check } from '../widgets/Fields.tsx';

/** On unless it is switched off. */
export function CacheCheck({ value = true, onChange }: { value?: boolean; onChange(cache: boolean): void }): ReactNode {
  return (
    <Check value={value} onChange={onChange}>
      Reuse replies that the same server gave earlier
    </Check>
  );
}

/** Shows the role's own profile until another is chosen. */
export function ChooseEndpoint({
  task,
  value,
  onChange,
}: {
  task: Role;
  value?: string;
  onChange(profile: string): void;
}): ReactNode {
  const models = useModels().data;
  const label = capitalized(task);
  return (
    <Choose
      showLabel
      label={label}
      value={value ?? models?.roles[task]}
      options={models?.profiles.map(({ name }) => name) ?? []}
      onChange={onChange}
    />
  );
}
