import { only } from '../../../core/common/lists.ts';
import { FIELDS_PART, REVIEW_PART } from '../../../core/problem/parts.ts';
import { isObject } from '../../datasets/formats/json.ts';
import { isMadeUpId } from '../../datasets/import/content-id.ts';
import { groupInSlices } from '../../jobs/slices.ts';
import type { Dataset } from '../../problems/datasets.ts';
import { findAdded, findBySource, problemKeys, sourceFields } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { AnyEntry, EntryFormat } from './changes-file.ts';

/**
 * Two workspaces can have one row of a table under different ids: one may have numbered its rows, or have imported the
 * row before a correction. Such an entry is given the id of the one problem here that has its source.
 */
export function withOwnIds(
  workspace: Workspace,
  dataset: Dataset,
  format: EntryFormat,
): (entry: AnyEntry) => Promise<AnyEntry> {
  const sourceOf = (problem: number): unknown => format.sourceOf(workspace, problem);
  let bySource: Map<string, number[]> | undefined;
  return async (entry) => {
    if (!isMadeUpId(entry)) return entry;
    const source = JSON.stringify(entry.source);
    const namesake =
      (entry.added && findAdded(workspace, dataset.key, entry.added.as)) ?? findBySource(workspace, dataset.key, entry);
    if (namesake !== undefined && JSON.stringify(sourceOf(namesake)) === source) return entry;
    bySource ??= await groupInSlices(problemKeys(workspace, dataset), sourceOf);
    const alike = (bySource.get(source) ?? []).map((key) => sourceFields(workspace, key));
    const own = only(alike.filter(({ split }) => split === entry.split));
    return own && own.id !== entry.id ? renamed(entry, own.id) : entry;
  };
}

/** The id is also a field of the question, where it must not pass for a rename. The contents are not validated yet. */
function renamed(entry: AnyEntry, id: string): AnyEntry {
  const withId = (fields: unknown): unknown =>
    isObject(fields) && fields.id === entry.id ? { ...fields, id } : fields;
  const versions = entry.versions.map((version) => {
    const { part, content, source } = version;
    if (part === FIELDS_PART) return { ...version, content: withId(content), source: withId(source) };
    if (part !== REVIEW_PART || !isObject(content) || !isObject(content.seen)) return version;
    return { ...version, content: { ...content, seen: { ...content.seen, fields: withId(content.seen.fields) } } };
  });
  return { ...entry, id, versions };
}
