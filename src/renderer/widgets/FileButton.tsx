import { type ReactNode, useRef } from 'react';
import { Button } from './Buttons.tsx';

interface Props {
  accept?: string;
  isFolder?: true;
  disabled?: boolean;
  onChoose(files: [File, ...File[]]): void;
  children: string;
}

/** Opens the browser's file chooser. */
export function FileButton({ accept, isFolder, disabled, onChoose, children }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button disabled={disabled} onClick={() => picker.current?.click()}>
        {children}
      </Button>
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        {...(isFolder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          const [first, ...others] = target.files ?? [];
          // Cleared, because choosing the same file again would otherwise fire no event.
          target.value = '';
          if (first) onChoose([first, ...others]);
        }}
      />
    </>
  );
}
