import { type ReactNode, useRef } from 'react';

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
      <button type="button" disabled={disabled} onClick={() => picker.current?.click()}>
        {children}
      </button>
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
