import { assignedPeople } from '../problems/assignments.ts';
import { categoryNames, type SplitCount, splitCounts } from '../problems/counts.ts';
import { allDatasets, type Dataset } from '../problems/datasets.ts';
import { formalizationNames } from '../problems/formalizations.ts';
import { hasVariants } from '../problems/variants.ts';
import type { Workspace } from '../store/workspace.ts';
import { EXPORT_FORMATS, type ExportFormat } from './formats/export-formats.ts';

export interface DatasetOverview extends Dataset {
  problems: number;
  edited: number;
  /** The format that it came in, if that can be written. */
  usualFormat: ExportFormat;
  splits: { name: string; problems: number }[];
  formalizations: string[];
  shapes: string[];
  goals: string[];
  assignees: string[];
  hasVariants: boolean;
}

export function listDatasets(workspace: Workspace): DatasetOverview[] {
  return allDatasets(workspace).map((dataset) => {
    const counts = splitCounts(workspace, dataset.key);
    const sum = (some: SplitCount[], of: 'problems' | 'edited'): number =>
      some.reduce((total, each) => total + each[of], 0);
    const splits = [...Map.groupBy(counts, ({ split }) => split)];
    return {
      ...dataset,
      usualFormat: EXPORT_FORMATS.find((format) => format === dataset.format) ?? 'jsonl',
      problems: sum(counts, 'problems'),
      edited: sum(counts, 'edited'),
      splits: splits.map(([name, own]) => ({ name, problems: sum(own, 'problems') })),
      formalizations: formalizationNames(workspace, dataset),
      shapes: categoryNames(workspace, dataset.key, 'shapes'),
      goals: categoryNames(workspace, dataset.key, 'goals'),
      assignees: assignedPeople(workspace, dataset.key),
      hasVariants: hasVariants(workspace, dataset.key),
    };
  });
}
