import { SOURCE, WORKING } from '../../core/model/formalization.ts';
import { type Dataset, formalizationNames } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';

export interface DatasetOverview extends Dataset {
  problems: number;
  edited: number;
  splits: { name: string; problems: number }[];
  formalizations: string[];
  shapes: string[];
  goals: string[];
  assignees: string[];
}

/** True for a problem `p` that differs from its source; an edit that was undone does not count. */
export const IS_EDITED = `(p.source_fields IS NOT NULL OR EXISTS (
  SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = '${SOURCE}'
  WHERE w.problem = p.key AND w.name = '${WORKING}' AND NOT same_json(w.content, s.content)))`;

export function listDatasets(workspace: Workspace): DatasetOverview[] {
  return workspace.all<Dataset>('SELECT key, name, format FROM whole_datasets ORDER BY key').map((dataset) => {
    const splits = workspace.all<{ name: string; problems: number; edited: number }>(
      `SELECT split AS name, count(*) AS problems, sum(${IS_EDITED}) AS edited FROM problems p
       WHERE dataset = ? GROUP BY split ORDER BY min(position)`,
      dataset.key,
    );
    const categories = (column: 'shapes' | 'goals'): string[] =>
      workspace
        .all<{ name: string }>(
          `SELECT DISTINCT each.value AS name FROM (SELECT DISTINCT ${column} AS list FROM problems WHERE dataset = ?),
           json_each(list) each ORDER BY name`,
          dataset.key,
        )
        .map((row) => row.name);
    return {
      ...dataset,
      problems: splits.reduce((total, split) => total + split.problems, 0),
      edited: splits.reduce((total, split) => total + split.edited, 0),
      splits: splits.map(({ name, problems }) => ({ name, problems })),
      formalizations: formalizationNames(workspace, dataset),
      shapes: categories('shapes'),
      goals: categories('goals'),
      assignees: workspace
        .all<{ person: string }>(
          'SELECT DISTINCT person FROM assignments a CROSS JOIN problems p ON p.key = a.problem WHERE dataset = ? ORDER BY person',
          dataset.key,
        )
        .map((row) => row.person),
    };
  });
}
