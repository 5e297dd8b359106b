import { z } from 'zod';
import { listed } from '../../../core/audit/finding.ts';
import { emptyFormalization, SOURCE } from '../../../core/problem/formalization.ts';
import { describeDifference, fieldItems } from '../../../core/problem/items.ts';
import { digest } from '../../curation/inputs.ts';
import { readPart } from '../../problems/parts.ts';
import { pictureOf, sourceFields } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';

/** A hash for each part of a problem's source. Changes can be merged only between workspaces that have the same. */
export const sourceMarksSchema = z.object({
  question: z.string(),
  key: z.string(),
  formalization: z.string(),
  image: z.string(),
});
export type SourceMarks = z.infer<typeof sourceMarksSchema>;

export function sourceMarks(workspace: Workspace, problem: number): SourceMarks {
  const items = fieldItems(sourceFields(workspace, problem));
  const others = [...items].filter(([name]) => !['id', 'split', 'key'].includes(name));
  const { choiceValues } = sourceFields(workspace, problem);
  return {
    // A field that a later version adds changes no mark while it is empty.
    question: digest(Object.assign({}, ...others.map(([, { piece }]) => piece))),
    key: digest([items.get('key')?.text, choiceValues]),
    formalization: digest(describeDifference(emptyFormalization(), readPart(workspace, problem, SOURCE)).sort()),
    image: digest(pictureOf(workspace, problem)?.pixelHash ?? null),
  };
}

/** Why changes that were made on `theirs` do not fit the problem here. Undefined if they do. */
export function sourceMisfit(workspace: Workspace, problem: number, theirs: SourceMarks): string | undefined {
  const ours = sourceMarks(workspace, problem);
  const different = sourceMarksSchema.keyof().options.filter((name) => ours[name] !== theirs[name]);
  if (different.length === 0) return undefined;
  return `was imported from another source there, which has another ${listed(different)}. Its changes fit once both have the same version: update the older workspace, and export them again.`;
}
