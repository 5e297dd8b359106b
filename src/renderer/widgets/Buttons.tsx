import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

type Props = Omit<ComponentProps<'button'>, 'type'>;

/** Unlike a bare `button`, it does not submit the form around it. */
export function Button(props: Props): ReactNode {
  return <button type="button" {...props} />;
}

/** A minor action, which looks like a link. */
export function LinkButton(props: Props): ReactNode {
  return <Button className="link" {...props} />;
}

/** A row of a list, which can be clicked along its whole width. */
export function ItemButton(props: Props): ReactNode {
  return <Button className="item" {...props} />;
}

/** It shows no text, so `label` names it for screen readers and in its tooltip. */
export function IconButton({ icon: Icon, label, ...props }: Props & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button className="icon" aria-label={label} title={label} {...props}>
      <Icon />
    </Button>
  );
}
