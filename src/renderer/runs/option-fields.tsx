import { type ReactNode, useMemo } from 'react';
import type { z } from 'zod';
import { ROLES } from '../../core/chat/profile.ts';
import { faultOfNumber, optionsOf, type RunOption } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { ChooseEndpoint } from '../models/ModelFields.tsx';
import { Choose, ChooseSplit } from '../widgets/Choose.tsx';
import { Check, CheckList, NumberField, TextField, useForm } from '../widgets/Fields.tsx';

type Form<Request> = ReturnType<typeof useForm<Request & object>>;

/** What only the dialog knows of a field. */
interface FieldHints {
  /** What holds while it is empty, where that depends on other options. */
  otherwise?: unknown;
  /** Where they come from the workspace. */
  choices?: string[];
}

interface OptionForm<Request> {
  form: Request;
  change: Form<Request>[1];
  field(name: keyof Request & string, hints?: FieldHints): ReactNode;
  /**
   * The fields that `field` has not made so far, so that a new option needs no change to its dialog. `skipped` are the
   * options that the dialog hides, or has fields of its own for.
   */
  others(skipped?: (keyof Request)[], otherwise?: object): ReactNode;
}

/** A number starts empty, with its default shown in grey. Every other option starts at its default. */
export function useOptions<Schema extends z.ZodObject>(
  schema: Schema,
  dataset: DatasetOverview,
  first: Partial<z.output<Schema>>,
): OptionForm<z.output<Schema>> {
  type Request = z.output<Schema>;
  const options = useMemo(() => optionsOf(schema), [schema]);
  const defaults = options.filter((option) => !isNumber(option)).map((option) => [option.name, option.default]);
  const [form, change] = useForm<Request>({
    ...Object.fromEntries(defaults),
    dataset: dataset.name,
    ...first,
  } as never);
  const placed = new Set(['dataset']);
  const field = (name: string, { otherwise, choices }: FieldHints = {}): ReactNode => {
    placed.add(name);
    const option = options.find((each) => each.name === name) as RunOption;
    const onChange = (value: unknown): void => change({ [name]: value } as Partial<Request>);
    const bound = { value: form[name] as string | undefined, onChange };
    const role = ROLES.find((each) => each === name);
    if (role && option.type === 'string') return <ChooseEndpoint key={name} task={role} {...bound} />;
    if (name === 'split') return <ChooseSplit key={name} showLabel dataset={dataset} {...bound} />;
    const offered = choices ?? (name === 'forms' ? dataset.formalizations : option.choices);
    return <OptionField key={name} option={{ ...option, choices: offered }} otherwise={otherwise} {...bound} />;
  };
  const others = (skipped: (keyof Request)[] = [], otherwise: object = {}): ReactNode => {
    const rest = options.filter(({ name }) => !placed.has(name) && !skipped.includes(name));
    const fields = (areSwitches: boolean): ReactNode[] =>
      rest
        .filter(({ type }) => (type === 'boolean') === areSwitches)
        .map(({ name }) => field(name, { otherwise: (otherwise as Record<string, unknown>)[name] }));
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
  return { form, change, field, others };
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
  const { type, choices, names } = option;
  // What follows a colon explains the flag's values, which a field lists.
  const [label = ''] = option.title.split(':');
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
    return (
      <CheckList
        label={label}
        options={choices}
        nameOf={nameOf}
        value={(value ?? otherwise) as string[]}
        onChange={onChange}
      />
    );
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
