import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { splitColumns } from '../../core/tables/mapping.ts';
import { Button } from '../widgets/Buttons.tsx';
import { Choose } from '../widgets/Choose.tsx';

interface Props {
  label: string;
  /** As in a mapping: empty for none, and several joined by `+`. */
  value: string;
  options: readonly string[];
  onChange(value: string): void;
}

/** Stands in the list for a field that is nested too deep to be listed. No column has this name. */
const TYPED = ' ';

export function OneColumn({ label, value, options, onChange }: Props): ReactNode {
  const [isTyping, setTyping] = useState(false);
  const accept = (typed: string): void => {
    setTyping(false);
    if (typed.trim() !== '') onChange(typed.trim());
  };
  if (isTyping)
    return (
      <label className="field">
        <span>{label}</span>
        <input
          // biome-ignore lint/a11y/noAutofocus: it takes the place of the list that had the focus
          autoFocus
          placeholder="extra_info.images.0"
          onBlur={({ target }) => accept(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            event.currentTarget.blur();
          }}
        />
      </label>
    );
  return (
    <Choose
      showLabel
      label={label}
      value={value}
      options={[...new Set(['', ...options, value]), TYPED]}
      nameOf={(column) => (column === TYPED ? 'A nested field…' : column || '(none)')}
      onChange={(column) => (column === TYPED ? setTyping(true) : onChange(column))}
    />
  );
}

/** Several names, in the order in which they are picked. */
export function SeveralColumns({ label, value, options, onChange }: Props): ReactNode {
  const chosen = value === '' ? [] : splitColumns(value, options);
  const [first = '', ...further] = chosen;
  const change = (names: string[]): void => onChange([...new Set(names)].filter(Boolean).join('+'));
  const rest = options.filter((name) => !chosen.includes(name));
  return (
    <div className="chips several-columns">
      <OneColumn
        label={label}
        value={first}
        options={options}
        onChange={(name) => change(name ? [name, ...further] : [])}
      />
      {further.map((name) => (
        <Button key={name} aria-label={`Remove ${name}`} onClick={() => change(chosen.filter((each) => each !== name))}>
          {name} <X size={12} />
        </Button>
      ))}
      {first !== '' && rest.length > 0 && (
        <Choose
          label={`Add to the ${label.toLowerCase()}`}
          value={undefined}
          options={rest}
          any={{ name: 'Add…', onChoose() {} }}
          onChange={(name) => change([...chosen, name])}
        />
      )}
    </div>
  );
}
