import type { ReactNode } from 'react';
import { useMemo } from 'react';
import type { z } from 'zod';
import type { RunOption } from '../../core/runs/options.ts';
import { faultOfNumber, optionsOf } from '../../core/runs/options.ts';
import { Choose } from '../widgets/Choose.tsx';
import { Check, CheckList, NumberField, TextField, useForm } from '../widgets/Fields.tsx';

type Form<Request> = ReturnType<typeof useForm<Request & object>>;

interface OptionForm<Request> {
  form: Request;
  change: Form<Request>[1];
  bind: Form<Request>[2];
  /** The option's usual field. `otherwise` is what holds while it is empty, where that depends on other options. */
  field(name: keyof Request & string, otherwise?: unknown): ReactNode;
  /** The fields of all options that the dialog does not place itself, so that a new option needs no change there. */
  others(placed: (keyof Request)[], otherwise?: object): ReactNode;
}

/** A number starts empty, with its default shown in grey. Every other option starts at its default. */
export function useOptions<Schema extends z.ZodObject>(
  schema: Schema,
  first: Partial<z.output<Schema>>,
): OptionForm<z.output<Schema>> {
  type Request = z.output<Schema>;
  const options = useMemo(() => optionsOf(schema), [schema]);
  const defaults = options.filter((option) => !isNumber(option)).map((option) => [option.name, option.default]);
  const [form, change, bind] = useForm<Request>({ ...Object.fromEntries(defaults), ...first });
  const field = (name: string, otherwise?: unknown): ReactNode => (
    <OptionField
      key={name}
      option={options.find((option) => option.name === name) as RunOption}
      value={form[name]}
      otherwise={otherwise}
      onChange={(value) => change({ [name]: value } as Partial<Request>)}
    />
  );
  const others = (placed: (keyof Request)[], otherwise: object = {}): ReactNode => {
    const rest = options.filter(({ name }) => name !== 'dataset' && !placed.includes(name));
    const fields = (areSwitches: boolean): ReactNode[] =>
      rest
        .filter(({ type }) => (type === 'boolean') === areSwitches)
        .map(({ name }) => field(name, (otherwise as Record<string, unknown>)[name]));
    return (
      rest.length > 0 && (
        <details>
          <summary>More options</summary>
          <div className="form">
            <div className="triples">{fields(false)}</div>
            {fields(true)}
          </div>
        </details>
      )
    );
  };
  return { form, change, bind, field, others };
}

function isNumber({ type }: RunOption): boolean {
  return type === 'number' || type === 'integer';
}

function OptionField({
  option,
  value,
  otherwise,
  onChange,
}: {
  option: RunOption;
  value: unknown;
  otherwise: unknown;
  onChange(value: unknown): void;
}): ReactNode {
  const { type, title: label, choices, names } = option;
  const nameOf = (choice: string): string => names?.[choice] ?? choice;
  const usual = String(otherwise ?? option.default ?? option.otherwise ?? '');
  if (type === 'boolean')
    return (
      <Check value={Boolean(value ?? otherwise)} onChange={onChange}>
        {label}
      </Check>
    );
  if (isNumber(option)) {
    const number = value as number | undefined;
    return (
      <NumberField
        label={label}
        otherwise={usual}
        value={number}
        fault={number === undefined ? undefined : faultOfNumber(option, number)}
        onChange={onChange}
      />
    );
  }
  if (!choices)
    return (
      <TextField
        label={label}
        placeholder={usual}
        value={value as string | undefined}
        onChange={(text) => onChange(text || undefined)}
      />
    );
  if (type === 'array')
    return <CheckList label={label} options={choices} nameOf={nameOf} value={value as string[]} onChange={onChange} />;
  const any =
    (otherwise ?? option.default) === undefined ? { name: usual, onChoose: () => onChange(undefined) } : undefined;
  return (
    <Choose
      showLabel
      label={label}
      options={choices}
      nameOf={nameOf}
      any={any}
      value={(value ?? otherwise) as string | undefined}
      onChange={onChange}
    />
  );
}
