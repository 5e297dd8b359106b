import { isDeepStrictEqual } from 'node:util';
import { goldChoice, hasKey, judgeValue } from '../../../core/grading/value.ts';
import { numericValue } from '../../../core/grading/written-number.ts';
import { withFields } from '../../../core/problem/fields.ts';
import { emptyFormalization, type Formalization, SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import type { Problem } from '../../../core/problem/problem.ts';
import { ORIGINS, sharedOrigins } from '../../../core/similarity/coverage.ts';
import { completedFrom } from '../../../core/similarity/take-over.ts';
import { readFormalization, type StoredFormalization } from '../../problems/formalizations.ts';
import { readProblem, sourceFields } from '../../problems/problems.ts';
import { readSourceRecord } from '../../problems/source-records.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { ReleaseFormat } from '../formats/export-formats.ts';
import { screened } from '../formats/other-columns.ts';
import { programOf } from '../formats/pgps9k/program.ts';
import { keptOf } from '../formats/table/kept.ts';
import type { ExportJob, OutgoingProblem, ProblemVersions } from '../formats/writer.ts';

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

/** All that a writer learns of a problem's source passes through here, so no format can release a private column. */
export function outgoingOf(
  versions: ProblemVersions,
  format: ReleaseFormat,
  splitName: string,
  { context: { workspace }, release }: ExportJob,
): OutgoingProblem {
  const { problem, formalization } = versions;
  let stored = readSourceRecord(workspace, problem.key);
  let kept = keptOf(stored);
  if (release && stored) {
    const { record, named, others } = screened(stored, release.keepColumns);
    for (const name of others) release.otherColumns.add(name);
    stored = record;
    kept = {
      // A column of this name may hold something else, such as notes, while another has the key.
      answer: kept.answer !== undefined && statesKey(kept.answer, versions.imported) ? kept.answer : undefined,
      imagePath: kept.imagePath?.split(/[/\\]/).at(-1),
      otherColumns: Object.keys(named).length > 0 ? named : undefined,
    };
  }
  // PGPS9K's writer numbers a program by the clauses that it writes.
  const isRenumbered = problem.program && format !== 'pgps9k';
  return {
    ...versions,
    problem: isRenumbered
      ? { ...problem, program: programOf(workspace, problem, formalization, true).expression }
      : problem,
    record: stored?.format === format ? stored : undefined,
    splitName,
    kept,
  };
}

function statesKey(written: string, problem: Problem): boolean {
  const value = numericValue(written);
  if (!hasKey(problem) || (value !== null && judgeValue(value, problem))) return true;
  return [problem.answer, problem.choices[goldChoice(problem)]].includes(written.trim());
}

export function isEdited({ problem, imported, formalization, source }: ProblemVersions): boolean {
  return !isDeepStrictEqual(formalization, source) || !isDeepStrictEqual(problem, imported);
}
