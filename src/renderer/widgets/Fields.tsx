import { type ReactNode, useId, useState } from 'react';

interface TextProps {
  label: string;
  value: string | undefined;
  placeholder?: string;
  required?: boolean;
  /** Offered as the user types. */
  suggestions?: readonly string[];
  onChange(value: string): void;
}

export function TextField({ label, value = '', suggestions, onChange, ...rest }: TextProps): ReactNode {
  const list = useId();
  return (
    <label className="field grow">
      <span>{label}</span>
      <input
        {...rest}
        list={suggestions && list}
        value={value}
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => onChange(target.value)}
      />
      {suggestions && <Suggestions id={list} values={suggestions} />}
    </label>
  );
}

export function Suggestions({ id, values }: { id: string; values: readonly string[] }): ReactNode {
  return (
    <datalist id={id}>
      {values.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}

interface NumberProps extends Bound<number | undefined> {
  label: string;
  /** What holds while the field is empty. */
  otherwise?: string | number;
  fault?: string;
}

export function NumberField({ label, value, otherwise = '', fault, onChange }: NumberProps): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      <input
        type="number"
        min="0"
        step="any"
        value={value ?? ''}
        placeholder={String(otherwise)}
        onChange={({ target }) => onChange(target.value === '' ? undefined : target.valueAsNumber)}
      />
      {fault && (
        <span className="failure" role="alert">
          {fault}
        </span>
      )}
    </label>
  );
}

export function Check({ value, onChange, children }: Bound<boolean> & { children: ReactNode }): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}

interface ListProps<Value> {
  label: string;
  options: readonly Value[];
  value: readonly Value[];
  nameOf?(option: Value): string;
  onChange(chosen: Value[]): void;
}

export function CheckList<Value extends string>({
  label,
  options,
  value: chosen,
  nameOf = String,
  onChange,
}: ListProps<Value>): ReactNode {
  return (
    <fieldset className="field check-list">
      <legend>{label}</legend>
      {options.map((option) => (
        <Check
          key={option}
          value={chosen.includes(option)}
          onChange={(checked) =>
            onChange(options.filter((each) => (each === option ? checked : chosen.includes(each))))
          }
        >
          {nameOf(option)}
        </Check>
      ))}
    </fieldset>
  );
}

export interface Bound<Value> {
  value: Value;
  onChange(value: Value): void;
}

type ChangeValues<Values> = (changed: Partial<Values>) => void;
type Bind<Values> = <Name extends keyof Values>(name: Name) => Bound<Values[Name]>;

/** Gives the props that tie a field to one of the values. */
export function binding<Values>(values: Values, change: ChangeValues<Values>): Bind<Values> {
  return (name) => ({
    value: values[name],
    onChange: (value) => change({ [name]: value } as unknown as Partial<Values>),
  });
}

/** A form's values, a way to change some, and their binding. */
export function useForm<Values extends object>(first: Values): [Values, ChangeValues<Values>, Bind<Values>] {
  const [values, setValues] = useState(first);
  const change: ChangeValues<Values> = (changed) => setValues((before) => ({ ...before, ...changed }));
  return [values, change, binding(values, change)];
}
