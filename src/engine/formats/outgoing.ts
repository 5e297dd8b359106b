import { isDeepStrictEqual } from 'node:util';
import { emptyFormalization, SOURCE, WORKING } from '../../core/model/formalization.ts';
import { sourceFields } from '../review/fields.ts';
import { readFormalization, readProblem } from '../workspace/problems.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { ProblemVersions } from './writer.ts';

/** A problem as it stands and as it was imported. `isLacking` if it has no formalization of this name. */
export function readVersions(workspace: Workspace, key: number, forms = WORKING): ProblemVersions {
  const problem = readProblem(workspace, key);
  const source = readFormalization(workspace, key, SOURCE)?.content ?? emptyFormalization();
  const chosen = readFormalization(workspace, key, forms)?.content;
  const content = chosen ?? emptyFormalization();
  return {
    problem,
    imported: { ...problem, ...sourceFields(workspace, key) },
    // Only the annotator corrects the offset; a prediction lies on the same image as the source.
    formalization: forms === WORKING ? content : { ...content, offset: source.offset },
    source,
    isLacking: !chosen,
  };
}

export function isEdited({ problem, imported, formalization, source }: ProblemVersions): boolean {
  return !isDeepStrictEqual(formalization, source) || !isDeepStrictEqual(problem, imported);
}
