import * as Dialog from '@radix-ui/react-dialog';
import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { closeDialog } from '../state/overlays.ts';

interface Props {
  title: string;
  size?: 'medium' | 'wide' | 'full' | 'palette';
  onKey?(key: string): void;
  children: ReactNode;
}

export function Modal({ title, size, onKey, children }: Props): ReactNode {
  const [opener] = useState(document.activeElement);
  const returnFocus = (event: Event): void => {
    event.preventDefault();
    // The focus goes back to the opener, unless a command has sent it elsewhere.
    if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
  };
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="scrim" />
        <Dialog.Content
          className={`modal ${size ?? ''}`}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
          onKeyDown={({ key }) => onKey?.(key)}
        >
          <Dialog.Title>{title}</Dialog.Title>
          {children}
          <Dialog.Close className="icon close" aria-label="Close">
            <X />
          </Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
