import { type Dataset, formalizationNames } from '../problems/problems.ts';
import { distinctValues } from '../store/key-lists.ts';
import type { Workspace } from '../store/workspace.ts';
import type { ExportFormat } from './formats/export-formats.ts';
import { EXPORT_FORMATS } from './formats/export-formats.ts';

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
}

/** True for a problem `p` that differs from its source; an edit that was undone does not count. */
export const IS_EDITED = 'p.differs';

/** Puts rows `c` of `problem_counts` in the order in which the source has their splits. */
export const SPLIT_ORDER = '(SELECT min(position) FROM problems WHERE dataset = c.dataset AND split = c.split)';

export function listDatasets(workspace: Workspace): DatasetOverview[] {
  return workspace.all<Dataset>('SELECT key, name, format FROM whole_datasets ORDER BY key').map((dataset) => {
    const splits = workspace.all<{ name: string; problems: number; edited: number }>(
      `SELECT split AS name, sum(problems) AS problems, sum(differs * problems) AS edited FROM problem_counts c
       WHERE dataset = ? GROUP BY split ORDER BY ${SPLIT_ORDER}`,
      dataset.key,
    );
    const categories = (column: 'shapes' | 'goals'): string[] =>
      workspace
        .all<{ name: string }>(
          `SELECT DISTINCT each.value AS name FROM problem_counts, json_each(${column}) each WHERE dataset = ? ORDER BY name`,
          dataset.key,
        )
        .map((row) => row.name);
    return {
      ...dataset,
      usualFormat: EXPORT_FORMATS.find((format) => format === dataset.format) ?? 'jsonl',
      problems: splits.reduce((total, split) => total + split.problems, 0),
      edited: splits.reduce((total, split) => total + split.edited, 0),
      splits: splits.map(({ name, problems }) => ({ name, problems })),
      formalizations: formalizationNames(workspace, dataset),
      shapes: categories('shapes'),
      goals: categories('goals'),
      assignees: distinctValues(workspace, 'assignments', 'person', dataset.key),
    };
  });
}
