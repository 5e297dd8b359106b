import type { ReactNode } from 'react';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { Button } from './Buttons.tsx';

interface Props<Value extends string> {
  label: string;
  value: Value | undefined;
  options: readonly Value[];
  nameOf?: (option: Value) => string;
  onChange(value: NoInfer<Value>): void;
}

/** A drop-down list. With `any`, its first entry stands for no choice. */
export function Choose<Value extends string>(
  props: Props<Value> & { any?: { name: string; onChoose(): void }; showLabel?: boolean },
): ReactNode {
  const { label, value, options, nameOf = String, onChange, any, showLabel } = props;
  return (
    <label className={showLabel ? 'field' : 'bare-field'}>
      {showLabel && <span>{label}</span>}
      <select
        aria-label={label}
        value={value ?? ''}
        className={any && value !== undefined ? 'chosen' : undefined}
        onChange={({ target }) =>
          any && target.selectedIndex === 0 ? any.onChoose() : onChange(target.value as Value)
        }
      >
        {any && <option value="">{any.name}</option>}
        {options.map((option) => (
          <option key={option} value={option}>
            {nameOf(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A few options, all in view. */
export function Segmented<Value extends string>({
  label,
  value,
  options,
  nameOf = String,
  onChange,
}: Props<Value>): ReactNode {
  return (
    <fieldset className="segmented" aria-label={label}>
      {options.map((option) => (
        <Button key={option} aria-pressed={option === value} onClick={() => onChange(option)}>
          {nameOf(option)}
        </Button>
      ))}
    </fieldset>
  );
}

interface SplitProps {
  dataset: DatasetOverview;
  value: string | undefined;
  label?: string;
  showLabel?: boolean;
  onChange(split: string | undefined): void;
}

export function ChooseSplit({ dataset, onChange, ...rest }: SplitProps): ReactNode {
  const any = { name: 'All splits', onChoose: () => onChange(undefined) };
  return (
    <Choose label="Split" {...rest} options={dataset.splits.map((split) => split.name)} any={any} onChange={onChange} />
  );
}
