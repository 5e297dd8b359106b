import type { ReactNode } from 'react';
import type { DatasetOverview } from '../../engine/catalog/datasets.ts';
import { Choose } from './Choose.tsx';

interface Props {
  dataset: DatasetOverview;
  value: string | undefined;
  showLabel?: boolean;
  onChange(split: string | undefined): void;
}

export function ChooseSplit({ dataset, onChange, ...rest }: Props): ReactNode {
  const any = { name: 'All splits', onChoose: () => onChange(undefined) };
  return (
    <Choose {...rest} label="Split" options={dataset.splits.map((split) => split.name)} any={any} onChange={onChange} />
  );
}
