import { readFileSync } from 'node:fs';
import { InputError } from '../../../core/common/errors.ts';
import { SOURCE } from '../../../core/problem/formalization.ts';
import { FIELDS_PART } from '../../../core/problem/parts.ts';
import { digest } from '../../curation/inputs.ts';
import type { PreparedProblem } from '../../datasets/import/prepare.ts';
import { insertProblem } from '../../datasets/import/rows.ts';
import type { JobContext } from '../../jobs/context.ts';
import type { Dataset } from '../../problems/datasets.ts';
import { readPart, storeSourceFields } from '../../problems/parts.ts';
import {
  addedName,
  findAdded,
  findBySource,
  findProblemKey,
  readProblem,
  sourceFields,
} from '../../problems/problems.ts';
import { writePart } from '../../problems/revisions.ts';
import { readSourceRecord } from '../../problems/source-records.ts';
import { hashOf } from '../../store/blobs.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { AddedProblem, ProblemChanges } from './changes-file.ts';
import { sourceMisfit } from './source-marks.ts';

/** Undefined for a problem that every workspace has from the source. */
export function packAdded(workspace: Workspace, key: number): AddedProblem | undefined {
  const as = addedName(workspace, key);
  const record = as ? readSourceRecord(workspace, key) : undefined;
  if (!as || !record) return undefined;
  const { shapes, goals, variant, image } = readProblem(workspace, key);
  const encoded = (hash: string): string => readFileSync(workspace.blobs.pathOf(hash), 'base64');
  return {
    ...{ as, format: record.format, json: record.json },
    problem: { ...sourceFields(workspace, key), shapes, goals, variant },
    formalization: readPart(workspace, key, SOURCE),
    image: image && encoded(image.hash),
    files: Object.fromEntries(Object.entries(record.files).map(([name, hash]) => [name, encoded(hash)])),
  };
}

/** The problem that an entry is about. One that was added may be here from an import of its own. */
export function findProblem(
  workspace: Workspace,
  dataset: Dataset,
  { added, ...entry }: ProblemChanges,
): number | undefined {
  const namesake = findBySource(workspace, dataset.key, entry);
  if (!added) return namesake;
  const known = findAdded(workspace, dataset.key, added.as);
  if (known !== undefined || namesake === undefined) return known;
  const image = added.image ? hashOf(Buffer.from(added.image, 'base64')) : undefined;
  return !sourceMisfit(workspace, namesake, entry.source) && readProblem(workspace, namesake).image?.hash === image
    ? namesake
    : undefined;
}

/** Stores its files, which comes before the transaction that adds it. */
export async function unpackAdded(
  { workspace, pool }: JobContext,
  { problem, formalization, json, ...added }: AddedProblem,
): Promise<PreparedProblem> {
  const ingested =
    added.image === null
      ? undefined
      : await pool.run('ingestImage', { bytes: Buffer.from(added.image, 'base64'), blobs: workspace.blobs.folder });
  if (ingested && 'fault' in ingested)
    throw new InputError(`Cannot use the image of problem ${problem.id}. ${ingested.fault}`);
  const files: [string, string][] = [];
  for (const [name, bytes] of Object.entries(added.files))
    files.push([name, await workspace.blobs.put(Buffer.from(bytes, 'base64'))]);
  return {
    file: problem.id,
    problem,
    formalization,
    record: { json, files: Object.fromEntries(files) },
    image: ingested?.image ?? null,
    flags: [],
  };
}

/** If another problem has its id, it gets a longer one, which is the same in every workspace. */
export function insertAdded(
  workspace: Workspace,
  dataset: Dataset,
  { as, format }: AddedProblem,
  prepared: PreparedProblem,
): number {
  const { problem } = prepared;
  const isTaken = findProblemKey(workspace, dataset.key, problem) !== undefined;
  const id = isTaken ? `${problem.id}-${digest(as, 6)}` : problem.id;
  const origin = { format, originName: 'a file of changes', addedAs: as };
  const key = insertProblem(workspace, dataset.key, { ...prepared, problem: { ...problem, id } }, origin);
  storeSourceFields(workspace, key, problem);
  const content = readPart(workspace, key, FIELDS_PART);
  if (isTaken)
    writePart(
      workspace,
      { problem: key, part: FIELDS_PART, kind: 'update', label: 'Rename, since the id is taken', content },
      'the merge',
    );
  return key;
}
