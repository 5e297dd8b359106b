import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import type { PickKind } from '../../core/common/desktop.ts';
import { api, desktop, useRoute } from '../state/api.ts';
import { Button } from './Buttons.tsx';
import { Suggestions } from './Fields.tsx';

interface Props {
  label: string;
  value: string;
  /** The native pickers to offer, each with its button's text. */
  pickers: [PickKind, string][];
  onChange(path: string): void;
  children?: ReactNode;
}

/** A path on the machine that the engine runs on, with completion. */
export function PathField({ label, value, pickers, onChange, children }: Props): ReactNode {
  const id = useId();
  const { data: completions = [] } = useRoute('paths', api.transfer.completePath, value, {
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <div className="row">
        <input
          id={id}
          className="grow"
          list={`${id}-paths`}
          value={value}
          required
          spellCheck={false}
          autoComplete="off"
          placeholder={desktop ? 'Type a path, or browse' : 'A path on the machine that serves the studio'}
          onChange={({ target }) => onChange(target.value)}
        />
        {desktop &&
          pickers.map(([kind, text]) => (
            <Button key={kind} onClick={() => desktop?.pick(kind).then((path) => path && onChange(path))}>
              {text}
            </Button>
          ))}
        {children}
      </div>
      <Suggestions id={`${id}-paths`} values={completions} />
    </div>
  );
}
