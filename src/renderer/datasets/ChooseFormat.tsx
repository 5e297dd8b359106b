import type { ReactNode } from 'react';
import type { ExportFormat } from '../../engine/datasets/formats/export-formats.ts';
import { Choose } from '../widgets/Choose.tsx';

const LABELS: Record<ExportFormat, string> = {
  geometry3k: 'Geometry3K',
  pgps9k: 'PGPS9K',
  jsonl: 'Exchange format (JSON Lines)',
  parquet: 'Parquet (Hugging Face)',
};
const FORMATS = Object.keys(LABELS) as ExportFormat[];

/** The format that a data set came in, if that can be written. */
export function usualFormat(dataset: { format: string }): ExportFormat {
  return FORMATS.find((format) => format === dataset.format) ?? 'jsonl';
}

export function ChooseFormat(props: { value: ExportFormat; onChange(format: ExportFormat): void }): ReactNode {
  return <Choose showLabel label="Format" options={FORMATS} nameOf={(format) => LABELS[format]} {...props} />;
}
