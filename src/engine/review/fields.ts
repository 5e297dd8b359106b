import { InputError } from '../../core/errors.ts';
import {
  changeFields,
  type FieldChange,
  faultOfFields,
  fieldDifferences,
  fieldsOf,
  type ProblemFields,
} from '../../core/review/fields.ts';
import { FIELDS_PART } from '../../core/review/parts.ts';
import { readProblem, type StoredProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { partRevision, type Stamp, savePart } from './part-revisions.ts';

/** The split that a problem `p` was imported in, which with its id names it in every workspace. */
export const SOURCE_SPLIT = `coalesce(p.source_fields ->> 'split', p.split)`;

/** The fields as imported. */
export function sourceFields(workspace: Workspace, problem: number): ProblemFields {
  const kept = workspace.get<{ kept: string | null }>(
    'SELECT source_fields AS kept FROM problems WHERE key = ?',
    problem,
  );
  return kept?.kept ? JSON.parse(kept.kept) : fieldsOf(readProblem(workspace, problem));
}

/** The problem with the question and key that it had at that time, so that a run is not changed by later edits. */
export function problemAsOf(workspace: Workspace, key: number, time: string): StoredProblem {
  const problem = readProblem(workspace, key);
  const sql = 'SELECT created_at AS at, content FROM part_revisions WHERE problem = ? AND part = ? ORDER BY key';
  const versions = workspace.all<{ at: string; content: string }>(sql, key, FIELDS_PART);
  const later = versions.findIndex(({ at }) => at > time);
  if (later < 0) return problem;
  const then = versions[later - 1];
  return { ...problem, ...(then ? JSON.parse(then.content) : sourceFields(workspace, key)) };
}

/** Changes some fields and keeps the numbers consistent with them. Returns the fields' revision. */
export function editFields(workspace: Workspace, problem: number, change: FieldChange, stamp: Stamp): number {
  return workspace.transaction(() => {
    const before = readProblem(workspace, problem);
    const after = changeFields(before, change);
    if (fieldDifferences(before, after).length === 0) return partRevision(workspace, problem, FIELDS_PART);
    return saveFields(workspace, problem, after, stamp);
  });
}

/** Stores the fields as given. A fault that the source has too may stay. */
export function saveFields(workspace: Workspace, problem: number, fields: ProblemFields, stamp: Stamp): number {
  const before = readProblem(workspace, problem);
  const changed = fieldDifferences(before, fields).map(({ field }) => field);
  const label = `Edit the ${changed.join(', ') || 'question'}`;
  return savePart(workspace, { problem, part: FIELDS_PART, label, content: fieldsOf(fields) }, stamp, () => {
    const rival = workspace.get(
      'SELECT 1 FROM problems WHERE dataset = ? AND split = ? AND id = ? AND key <> ?',
      ...[before.dataset, fields.split, before.id, problem],
    );
    if (rival) throw new InputError(`The split "${fields.split}" already has a problem ${before.id}.`);
    const source = sourceFields(workspace, problem);
    const fault = faultOfFields(fields);
    if (fault && fault !== faultOfFields(source)) throw new InputError(`Problem ${before.id}: ${fault}`);
    workspace.run(
      `UPDATE problems SET text = @text, choices = @choices, choice_values = @choiceValues, answer = @answer,
         value = @value, value_text = @valueText, split = @split, source_fields = @source WHERE key = @problem`,
      {
        ...fields,
        problem,
        choices: JSON.stringify(fields.choices),
        choiceValues: JSON.stringify(fields.choiceValues),
        valueText: fields.valueText ?? null,
        source: fieldDifferences(source, fields).length > 0 ? JSON.stringify(source) : null,
      },
    );
  });
}
