import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../../../core/common/errors.ts';
import { DEFAULT_SPLIT } from '../../../core/problem/problem.ts';
import type { JobContext } from '../../jobs/context.ts';
import { createDataset, findDataset } from '../../problems/datasets.ts';
import { problemsWithId } from '../../problems/problems.ts';
import * as field from '../formats/fields.ts';
import { bareProblem, IMAGES_FORMAT } from '../formats/images/read.ts';
import { LIMITS, requireWithin } from '../formats/limits.ts';
import { insertProblem } from './rows.ts';

export interface NewProblem {
  /** Made if there is none of this name. */
  dataset: string;
  image: Uint8Array;
  text?: string;
  /** Such as the image file's name. It gets a number if the data set has it already. */
  id?: string;
  split?: string;
}

const requestSchema = z.object({
  text: field.question,
  dataset: field.requiredName,
  id: field.requiredName,
  split: field.requiredName,
});

/** Adds one problem without a formalization, at the end of a data set of any format, and returns its key. */
export async function addProblem(
  request: NewProblem,
  { workspace, pool }: Pick<JobContext, 'workspace' | 'pool'>,
): Promise<number> {
  const { text, ...names } = field.readFields(requestSchema, {
    text: request.text?.trim(),
    dataset: request.dataset,
    id: request.id?.trim() || 'problem',
    split: request.split?.trim() || DEFAULT_SPLIT,
  });
  requireWithin(request.image.length, LIMITS.imageBytes, 'The image');
  const result = await pool.run('ingestImage', { bytes: request.image, blobs: workspace.blobs.folder });
  if ('fault' in result) throw new InputError(`Cannot use the image. ${result.fault}`);

  return workspace.transaction(() => {
    if (!existsSync(workspace.blobs.pathOf(result.image.hash)))
      throw new InputError('Unused images were cleared just now, and this one with them. Add it again.');
    const dataset =
      findDataset(workspace, names.dataset)?.key ?? createDataset(workspace, names.dataset, IMAGES_FORMAT);
    const isTaken = (id: string): boolean => problemsWithId(workspace, dataset, id).length > 0;
    let id = names.id;
    for (let number = 2; isTaken(id); number++) id = `${names.id}-${number}`;
    const { json, ...content } = bareProblem(id, names.split, text);
    const prepared = { ...content, file: id, record: { json, files: {} }, image: result.image, flags: [] };
    const origin = { format: IMAGES_FORMAT, originName: names.id, addedAs: randomUUID() };
    return insertProblem(workspace, dataset, prepared, origin);
  });
}
