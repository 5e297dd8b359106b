import { isSameJson } from '../../../core/common/lists.ts';
import { fieldDifferences, fieldsOf } from '../../../core/problem/fields.ts';
import { SOURCE, WORKING } from '../../../core/problem/formalization.ts';
import { mergeCleanly, mergeWith, type Versions } from '../../../core/problem/merge.ts';
import { onNewSource } from '../../../core/problem/new-source.ts';
import { FIELDS_PART, type PartContent, partNamed, REVIEW_PART } from '../../../core/problem/parts.ts';
import { APPROVED_STATES, type Review, UNCHECKED } from '../../../core/problem/review.ts';
import { SOURCE_AUTHOR, sourceConflict, storeSourceConflict } from '../../problems/conflicts.ts';
import { readPart, sourcePart, storeSourceFields } from '../../problems/parts.ts';
import { readProblem, sourceFields } from '../../problems/problems.ts';
import { writePart } from '../../problems/revisions.ts';
import { readSourceRecord } from '../../problems/source-records.ts';
import { storeDetails } from '../../problems/storing.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { PreparedProblem } from './prepare.ts';
import { attachSource, type Origin } from './rows.ts';
import { isSameRecord } from './source-record.ts';
import { withUnstated } from './unstated.ts';

export const GONE: Review = { state: 'excluded', reason: 'No longer in the source' };

interface PartUpdate extends Versions {
  /** Where the two conflict, it has our side. */
  content: PartContent;
  hasConflict: boolean;
}

/** What a new version of its source does to one problem. */
export interface ProblemUpdate {
  outcome: 'updated' | 'merged' | 'conflict';
  /** Between the old source and the new. */
  differences: string[];
  apply(origin: Origin): void;
}

/** Undefined if the source has not changed. */
export function planUpdate(workspace: Workspace, key: number, incoming: PreparedProblem): ProblemUpdate | undefined {
  const stored = readProblem(workspace, key);
  const prepared = withUnstated(workspace, key, incoming);
  const record = readSourceRecord(workspace, key);
  const hasNewImage = prepared.image?.hash !== stored.image?.hash;
  const parts = [
    planPart(workspace, key, FIELDS_PART, fieldsOf(prepared.problem)),
    planPart(workspace, key, WORKING, prepared.formalization),
  ];
  const isBack = isSameJson(readPart(workspace, key, REVIEW_PART), GONE);
  const isSame =
    record &&
    isSameRecord(record, prepared.record) &&
    isSameJson(record.files, prepared.record.files) &&
    fieldDifferences(sourceFields(workspace, key), prepared.problem).length === 0;
  if (isSame && !hasNewImage && !isBack) return undefined;

  const differences = [
    ...(isBack ? ['It is in the source again.'] : []),
    ...(hasNewImage ? ['It has a new image.'] : []),
    ...parts.flatMap(({ part, base, theirs }) => partNamed(part).differences(base, theirs)),
  ];
  const isEdited = parts.some(({ base, ours }) => !isSameJson(base, ours));
  return {
    outcome: parts.some(({ hasConflict }) => hasConflict) ? 'conflict' : isEdited ? 'merged' : 'updated',
    differences: differences.length > 0 ? differences : ['Only other details of its record differ.'],
    apply(origin) {
      const write = (part: string, content: PartContent): void => {
        if (isSameJson(readPart(workspace, key, part), content)) return;
        writePart(
          workspace,
          { problem: key, part, content, kind: 'update', label: `Update from ${origin.originName}`, isUnseen: true },
          SOURCE_AUTHOR,
        );
      };
      storeSourceFields(workspace, key, prepared.problem);
      // `working` comes before `source`, which it reads as until it has a revision of its own.
      for (const { part, content } of parts) write(part, content);
      write(SOURCE, prepared.formalization);
      for (const update of parts) noteConflict(workspace, key, update);
      const isApproved = APPROVED_STATES.includes(readPart(workspace, key, REVIEW_PART).state);
      if (isBack) write(REVIEW_PART, UNCHECKED);
      else if (hasNewImage && isApproved)
        write(REVIEW_PART, { state: 'unchecked', reason: 'The source has a new image' });
      storeDetails(workspace, key, prepared.problem);
      attachSource(workspace, key, prepared, origin);
    },
  };
}

function planPart(workspace: Workspace, key: number, part: string, theirs: PartContent): PartUpdate {
  const versions = { part, base: sourcePart(workspace, key, part), ours: readPart(workspace, key, part), theirs };
  return { ...versions, content: mergeWith(versions, 'ours'), hasConflict: mergeCleanly(versions) === undefined };
}

/** A conflict with an earlier version that nobody has settled becomes one with this version. */
function noteConflict(workspace: Workspace, key: number, { part, base, content, theirs }: PartUpdate): void {
  const source = sourceConflict(workspace, key, part)?.base ?? base;
  storeSourceConflict(workspace, key, part, onNewSource(part, { content, source }, theirs).source, theirs);
}
