import { type ReactNode, useState } from 'react';

interface Props {
  label: string;
  value: string;
  className?: string;
  placeholder?: string;
  id?: string;
  onCommit(text: string): void;
}

/** Takes effect on Enter or on leaving; Escape discards. It then shows `value` again, so a refused entry is gone. */
export function CommitField({ label, value, onCommit, ...rest }: Props): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const finish = (keep: boolean): void => {
    setDraft(null);
    if (keep && draft !== null && draft !== value) onCommit(draft.trim());
  };
  return (
    <input
      {...rest}
      aria-label={label}
      value={draft ?? value}
      spellCheck={false}
      autoComplete="off"
      onChange={({ target }) => setDraft(target.value)}
      onFocus={({ target }) => target.select()}
      onBlur={() => finish(true)}
      onKeyDown={({ key, currentTarget }) => {
        if (key !== 'Enter' && key !== 'Escape') return;
        finish(key === 'Enter');
        // The field is left only after the draft is gone, or leaving would commit it.
        queueMicrotask(() => currentTarget.blur());
      }}
    />
  );
}
