import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ReleaseFormat } from '../../engine/datasets/formats/export-formats.ts';
import { api } from '../state/api.ts';
import { Choose } from '../widgets/Choose.tsx';

export function ChooseFormat<Format extends ReleaseFormat>({
  of,
  ...props
}: {
  of: 'export' | 'release';
  value: Format;
  onChange(format: Format): void;
}): ReactNode {
  const { data: labels = {} } = useQuery({ queryKey: ['formats', of], queryFn: () => api.transfer.formats.query(of) });
  return (
    <Choose
      showLabel
      label="Format"
      options={Object.keys(labels) as Format[]}
      nameOf={(format) => labels[format] ?? format}
      {...props}
    />
  );
}
