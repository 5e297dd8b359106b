import type { ReactNode } from 'react';
import type { Role } from '../../core/models/profile.ts';
import { useModels } from '../state/models.ts';
import { Choose } from '../widgets/Choose.tsx';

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
  const label = task.replace(/^./, (letter) => letter.toUpperCase());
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
