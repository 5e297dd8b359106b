import { isDeepStrictEqual } from 'node:util';
import { completedFrom } from '../../../core/editing/take-over.ts';
import { withFields } from '../../../core/problem/fields.ts';
import type { Formalization } from '../../../core/problem/formalization.ts';
import { emptyFormalization, SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import { ORIGINS, sharedOrigins } from '../../../core/similarity/coverage.ts';
import type { StoredFormalization } from '../../problems/problems.ts';
import { readFormalization, readProblem, sourceFields } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { ProblemVersions } from '../formats/writer.ts';

/** A problem as it stands and as it was imported. `isLacking` if it has no formalization of this name. */
export function readVersions(workspace: Workspace, key: number, forms = WORKING): ProblemVersions {
  const problem = readProblem(workspace, key);
  const source = readFormalization(workspace, key, SOURCE)?.content ?? emptyFormalization();
  const chosen = readFormalization(workspace, key, forms);
  const content = chosen ? wholeContent(workspace, key, chosen) : emptyFormalization();
  return {
    problem,
    imported: withFields(problem, sourceFields(workspace, key)),
    // Only the annotator corrects the offset; a prediction lies on the same image as the source.
    formalization: forms === WORKING ? content : { ...content, offset: source.offset },
    source,
    isLacking: !chosen,
    isCompleted: chosen !== undefined && content !== chosen.content,
  };
}

/** A problem without its goal, or without its diagram, is of no use to whoever reads the export. */
function wholeContent(workspace: Workspace, key: number, chosen: StoredFormalization): Formalization {
  const origins = sharedOrigins(chosen);
  const working = origins.length < ORIGINS.length && readFormalization(workspace, key, WORKING);
  return working ? completedFrom(working.content, chosen.content, origins) : chosen.content;
}

export function isEdited({ problem, imported, formalization, source }: ProblemVersions): boolean {
  return !isDeepStrictEqual(formalization, source) || !isDeepStrictEqual(problem, imported);
}
