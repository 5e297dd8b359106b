import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ExportFormat } from '../../engine/datasets/formats/export-formats.ts';
import { api } from '../state/api.ts';
import { Choose } from '../widgets/Choose.tsx';

export function ChooseFormat(props: { value: ExportFormat; onChange(format: ExportFormat): void }): ReactNode {
  const { data: labels = {} } = useQuery({ queryKey: ['formats'], queryFn: () => api.transfer.exportFormats.query() });
  return (
    <Choose
      showLabel
      label="Format"
      options={Object.keys(labels) as ExportFormat[]}
      nameOf={(format) => labels[format] ?? format}
      {...props}
    />
  );
}
