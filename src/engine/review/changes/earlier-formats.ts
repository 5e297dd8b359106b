import { z } from 'zod';
import { InputError } from '../../../core/common/errors.ts';
import { literalTexts, SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import { type ContentOf, FIELDS_PART, REVIEW_PART, readContent } from '../../../core/problem/parts.ts';
import { reviewOf } from '../../../core/problem/review.ts';
import { digest } from '../../curation/inputs.ts';
import { SOURCE_AUTHOR } from '../../problems/conflicts.ts';
import { hasRevisionBy } from '../../problems/history.ts';
import { readPart, sourcePart } from '../../problems/parts.ts';
import { findAdded, findBySource, sourceFields } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import { type EntryFormat, entrySchema, type ProblemChanges } from './changes-file.ts';
import { sourceMarks } from './source-marks.ts';

// All that is known of versions 1 and 2 of the file of changes.

const earlierSchema = entrySchema.extend({ source: z.string() });
type EarlierEntry = z.infer<typeof earlierSchema>;

/** They fit no problem. */
const NO_MARKS = { question: '', key: '', formalization: '', image: '' };

export function earlierFormat(version: number): EntryFormat<EarlierEntry> {
  return {
    schema: earlierSchema,
    sourceOf: earlierMark,
    convert(entry, workspace, dataset) {
      const added = entry.added && findAdded(workspace, dataset.key, entry.added.as);
      const problem = added ?? findBySource(workspace, dataset.key, entry);
      const misfit = problem !== undefined && misfitOf(workspace, problem, entry.source);
      // A problem that was added there may merely share its id with another one here.
      if (misfit && (added || !entry.added)) throw new InputError(`Problem ${entry.id} ${misfit}`);
      if (problem === undefined || misfit) return { ...entry, source: NO_MARKS };
      const versions = version === 1 ? fromVersion1(workspace, problem, entry) : entry.versions;
      return { ...entry, source: sourceMarks(workspace, problem), versions };
    },
  };
}

function earlierMark(workspace: Workspace, problem: number): string {
  const { text, choices, answer } = sourceFields(workspace, problem);
  return digest([text, choices, answer, literalTexts(readPart(workspace, problem, SOURCE)).sort()]);
}

/** Their one hash leaves out the key's value, the keypoints and the image, so it cannot tell whether the sender has an update. */
function misfitOf(workspace: Workspace, problem: number, mark: string): string | undefined {
  if (mark !== earlierMark(workspace, problem))
    return 'was imported from another source there. Its changes fit once both have the same version.';
  if (!hasRevisionBy(workspace, problem, SOURCE_AUTHOR)) return undefined;
  return 'was updated here, and a file from an earlier Geoform Studio does not say whether its sender has that update. Have it exported again with this version.';
}

/** In version 1 the fields have no id, and an approval does not say what its reviewer saw: the problem as the file has it. */
function fromVersion1(workspace: Workspace, problem: number, entry: EarlierEntry): ProblemChanges['versions'] {
  const { id } = sourceFields(workspace, problem);
  const versions = entry.versions.map((version) =>
    version.part === FIELDS_PART ? { ...version, content: Object.assign({ id }, version.content) } : version,
  );
  const sent = <Name extends string>(name: Name): ContentOf<Name> =>
    readContent(name, versions.findLast(({ part }) => part === name)?.content ?? sourcePart(workspace, problem, name));
  const reviewed = { formalization: sent(WORKING), fields: sent(FIELDS_PART) };
  return versions.map((version) =>
    version.part === REVIEW_PART
      ? { ...version, content: reviewOf(readContent(REVIEW_PART, version.content), version.author, reviewed) }
      : version,
  );
}
