import type { ReactNode } from 'react';
import { CHANGE_NAMES, VARIANT_CHANGES, type VariantChange } from '../../core/problem/variant.ts';
import { MOST_VARIANTS, VARY_DEFAULTS } from '../../core/review/varying.ts';
import { faultOfNumber } from '../../core/runs/options.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import type { Recipe, VaryRequest } from '../../engine/variants/config.ts';
import { Filters } from '../editor/Filters.tsx';
import type { Navigation } from '../state/navigation.ts';
import { binding, Check, NumberField, TextField } from '../widgets/Fields.tsx';

export interface Values extends Omit<VaryRequest, 'originals'> {
  filter: Navigation['filter'];
  changes: VariantChange[];
}

interface Props {
  dataset: DatasetOverview;
  values: Values;
  change(changed: Partial<Values>): void;
  isDisabled: boolean;
}

const countFault = ({ count = VARY_DEFAULTS.count }: Values): string | undefined =>
  faultOfNumber({ type: 'integer', minimum: 1, maximum: MOST_VARIANTS }, count);
const seedFault = ({ seed = VARY_DEFAULTS.seed }: Values): string | undefined =>
  faultOfNumber({ type: 'integer', minimum: 0 }, seed);

/** Undefined while a field is at fault. */
export function recipeOf(values: Values): Recipe | undefined {
  const { count = VARY_DEFAULTS.count, seed = VARY_DEFAULTS.seed, changes, separately = false } = values;
  return countFault(values) || seedFault(values) || changes.length === 0
    ? undefined
    : { count, seed, changes, separately };
}

export function Options({ dataset, values, change, isDisabled }: Props): ReactNode {
  const { filter, changes, separately = false } = values;
  const bind = binding(values, change);
  return (
    <fieldset className="vary-options" disabled={isDisabled}>
      <div className="form">
        <div className="triples">
          <TextField label="New data set" required {...bind('dataset')} />
          <NumberField
            label="Variants of each problem"
            otherwise={VARY_DEFAULTS.count}
            fault={countFault(values)}
            {...bind('count')}
          />
          <NumberField label="Seed" otherwise={VARY_DEFAULTS.seed} fault={seedFault(values)} {...bind('seed')} />
        </div>
        <TextField
          label="Credit and licence of the originals, for a release's card"
          placeholder="By their format, if it is a published one"
          value={values.credit}
          onChange={(credit) => change({ credit: credit || undefined })}
        />
        <fieldset className="row wrapping" aria-label="Changes">
          {VARIANT_CHANGES.map((kind) => (
            <Check
              key={kind}
              value={changes.includes(kind)}
              onChange={(isOn) =>
                change({ changes: isOn ? [...changes, kind] : changes.filter((each) => each !== kind) })
              }
            >
              {CHANGE_NAMES[kind]}
            </Check>
          ))}
          <Check value={separately} onChange={(isOn) => change({ separately: isOn })}>
            One in each variant
          </Check>
        </fieldset>
      </div>
      <div className="field">
        <span>Originals</span>
        <Filters
          dataset={dataset}
          filter={filter}
          onChange={(changed) => change({ filter: { ...filter, ...changed } })}
        />
      </div>
    </fieldset>
  );
}
