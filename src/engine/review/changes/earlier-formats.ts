import { literalTexts, SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import { FIELDS_PART, type PartContent, readContent } from '../../../core/problem/parts.ts';
import { type Reviewed, reviewOf } from '../../../core/problem/review.ts';
import { digest } from '../../curation/inputs.ts';
import { SOURCE_AUTHOR } from '../../problems/conflicts.ts';
import { hasRevisionBy } from '../../problems/history.ts';
import { readPart, sourcePart } from '../../problems/parts.ts';
import { sourceFields } from '../../problems/problems.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { ProblemChanges } from './changes-file.ts';

// All that is known of versions 1 and 2 of the file of changes.

export function earlierMark(workspace: Workspace, problem: number): string {
  const { text, choices, answer } = sourceFields(workspace, problem);
  return digest([text, choices, answer, literalTexts(readPart(workspace, problem, SOURCE)).sort()]);
}

/** Their one hash leaves out the key's value, the keypoints and the image, so it cannot tell whether the sender has an update. */
export function misfitOfEarlierMark(workspace: Workspace, problem: number, mark: string): string | undefined {
  if (mark !== earlierMark(workspace, problem))
    return 'was imported from another source there. Its changes fit once both have the same version.';
  if (!hasRevisionBy(workspace, problem, SOURCE_AUTHOR)) return undefined;
  return 'was updated here, and a file from an earlier Geoform Studio does not say whether its sender has that update. Have it exported again with this version.';
}

/** In version 1 the fields have no id, and an approval does not say what its reviewer saw: the problem as the file has it. */
export function fromVersion1(workspace: Workspace, problem: number, entry: ProblemChanges): ProblemChanges {
  const { id } = sourceFields(workspace, problem);
  const versions = entry.versions.map(({ part, content, ...version }) => ({
    ...version,
    part,
    content: readContent(part, part === FIELDS_PART ? Object.assign({ id }, content) : content),
  }));
  const sent = (name: string): PartContent =>
    versions.findLast(({ part }) => part === name)?.content ?? sourcePart(workspace, problem, name);
  const reviewed = { formalization: sent(WORKING), fields: sent(FIELDS_PART) } as Reviewed;
  return {
    ...entry,
    versions: versions.map(({ content, ...version }) => ({
      ...version,
      content: 'state' in content ? reviewOf(content, version.author, reviewed) : content,
    })),
  };
}
