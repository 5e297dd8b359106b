import { choiceIndex, type ProblemFields } from '../../../core/problem/fields.ts';
import { DEFAULT_SPLIT } from '../../../core/problem/problem.ts';
import type { Content } from '../../../core/problem/same-problem.ts';
import { plainText } from '../../../core/problem/wording.ts';
import { pictureOf, sourceFields } from '../../problems/problems.ts';
import { readSourceRecord, type SourceRecord } from '../../problems/source-records.ts';
import type { Workspace } from '../../store/workspace.ts';
import { parseJson } from '../formats/json.ts';
import { imagePathIn } from '../formats/table/kept.ts';
import { shortHash } from './content-id.ts';
import type { PreparedProblem } from './prepare.ts';

/** A stored problem as its source had it. */
export interface StoredContent extends Content {
  problem: number;
  id: string;
}

/** A record of the import, by its place among them. */
export interface RowContent extends Content, Pick<PreparedProblem, 'file' | 'idKind'> {
  place: number;
  id: string;
  statesSplit: boolean;
  /** Of the image's file. */
  imageHash?: string;
}

export function statesSplit({ problem, stated }: PreparedProblem): boolean {
  return problem.split !== DEFAULT_SPLIT || (stated?.includes('split') ?? false);
}

export function rowContent(prepared: PreparedProblem, place: number): RowContent {
  const { file, idKind, problem, image, record } = prepared;
  return {
    ...contentOf(problem, image?.pixelHash, record),
    ...{ file, idKind, place, id: problem.id, statesSplit: statesSplit(prepared), imageHash: image?.hash },
  };
}

export function storedContent(workspace: Workspace, problem: number): StoredContent {
  const fields = sourceFields(workspace, problem);
  const pixels = pictureOf(workspace, problem)?.pixelHash;
  return { ...contentOf(fields, pixels, readSourceRecord(workspace, problem)), problem, id: fields.id };
}

function contentOf(fields: ProblemFields, pixels: string | null | undefined, record?: SourceRecord): Content {
  const choices = fields.choices.map(plainText);
  return {
    split: fields.split,
    text: plainText(fields.text),
    choices,
    key: choices[choiceIndex(fields.answer)] ?? String(fields.value ?? ''),
    pixels: pixels ?? '',
    imageName: imagePathIn(parseJson(record?.json.record ?? '{}')) ?? '',
    record: shortHash(record?.json.record ?? record?.json ?? null),
  };
}
