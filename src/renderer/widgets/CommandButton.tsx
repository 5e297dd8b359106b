import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { commandNamed, keyLabel } from '../state/commands.ts';
import { usePreferences } from '../state/preferences.ts';
import { Button } from './Buttons.tsx';

interface Props {
  name: string;
  icon?: LucideIcon;
  pressed?: boolean;
  disabled?: boolean;
  className?: string;
  /** A word under the icon. The button's name stays the command's title. */
  caption?: string;
  children?: ReactNode;
}

/** Runs a command, and names it and its key in the tooltip. */
export function CommandButton({ name, icon: Icon, pressed, disabled, className, caption, children }: Props): ReactNode {
  const command = commandNamed(name);
  if (usePreferences((state) => state.blind) && !command.worksWhenBlind) return null;
  const { title, keys, run } = command;
  return (
    <Button
      className={className ?? (children ? undefined : 'icon')}
      title={keys?.[0] ? `${title} (${keyLabel(keys[0])})` : title}
      aria-label={children ? undefined : title}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => run()}
    >
      {Icon && <Icon />}
      {caption && <small>{caption}</small>}
      {children}
    </Button>
  );
}
