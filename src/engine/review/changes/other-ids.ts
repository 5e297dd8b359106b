import { setImmediate } from 'node:timers/promises';
import { chunks, only } from '../../../core/common/lists.ts';
import type { Review } from '../../../core/problem/review.ts';
import { isMadeUpId } from '../../datasets/import/content-id.ts';
import type { Dataset } from '../../problems/datasets.ts';
import { problemKeys, sourceFields } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { findProblem } from './added-problems.ts';
import type { ProblemChanges } from './changes-file.ts';
import { earlierMark } from './earlier-formats.ts';
import { type SourceMarks, sourceMarks, sourceMisfit } from './source-marks.ts';

const PROBLEMS_AT_ONCE = 200;

const textOf = (marks: SourceMarks | string): string =>
  typeof marks === 'string' ? marks : [marks.question, marks.key, marks.formalization, marks.image].join();

/**
 * Two workspaces can have one row of a table under different ids: one may have numbered its rows, or have imported the
 * row before a correction. Such an entry is given the id of the one problem here that has its source.
 */
export function withOwnIds(workspace: Workspace, dataset: Dataset): (entry: ProblemChanges) => Promise<ProblemChanges> {
  const indexes = new Map<string, Map<string, number[]>>();
  const indexOf = async (source: SourceMarks | string): Promise<Map<string, number[]>> => {
    const known = indexes.get(typeof source);
    if (known) return known;
    const markOf = typeof source === 'string' ? earlierMark : sourceMarks;
    const index = new Map<string, number[]>();
    for (const keys of chunks(problemKeys(workspace, dataset), PROBLEMS_AT_ONCE)) {
      for (const key of keys) {
        const mark = textOf(markOf(workspace, key));
        if (!index.get(mark)?.push(key)) index.set(mark, [key]);
      }
      await setImmediate();
    }
    indexes.set(typeof source, index);
    return index;
  };
  return async (entry) => {
    if (!isMadeUpId(entry)) return entry;
    const namesake = findProblem(workspace, dataset, entry);
    if (namesake !== undefined && !sourceMisfit(workspace, namesake, entry.source)) return entry;
    const alike = ((await indexOf(entry.source)).get(textOf(entry.source)) ?? []).map((key) =>
      sourceFields(workspace, key),
    );
    const own = only(alike.filter(({ split }) => split === entry.split));
    return own && own.id !== entry.id ? renamed(entry, own.id) : entry;
  };
}

/** The id is also a field of the question, where it must not pass for a rename. */
function renamed(entry: ProblemChanges, id: string): ProblemChanges {
  const withId = (fields: unknown): unknown =>
    typeof fields === 'object' && fields !== null && 'id' in fields && fields.id === entry.id
      ? { ...fields, id }
      : fields;
  const inContent = (content: unknown): unknown => {
    const seen = (content as Review | undefined)?.seen;
    return seen ? { ...(content as Review), seen: { ...seen, fields: withId(seen.fields) } } : withId(content);
  };
  const versions = entry.versions.map((version) => ({
    ...version,
    content: inContent(version.content),
    source: withId(version.source),
  }));
  return { ...entry, id, versions };
}
