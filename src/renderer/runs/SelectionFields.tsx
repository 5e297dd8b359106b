import type { ReactNode } from 'react';
import { DEFAULT_SEED } from '../../core/runs/evaluation/settings.ts';
import type { DatasetOverview } from '../../engine/datasets/overview.ts';
import { ChooseSplit } from '../widgets/Choose.tsx';
import { NumberField } from '../widgets/Fields.tsx';

export interface RunSelection {
  split?: string;
  sample?: number;
  seed?: number;
}

export function SelectionFields({
  dataset,
  value,
  onChange,
}: {
  dataset: DatasetOverview;
  value: RunSelection;
  onChange(changed: RunSelection): void;
}): ReactNode {
  return (
    <div className="triples">
      <ChooseSplit showLabel dataset={dataset} value={value.split} onChange={(split) => onChange({ split })} />
      <NumberField
        label="Sample of problems"
        otherwise="All"
        value={value.sample}
        onChange={(sample) => onChange({ sample })}
      />
      <NumberField label="Seed" otherwise={DEFAULT_SEED} value={value.seed} onChange={(seed) => onChange({ seed })} />
    </div>
  );
}
